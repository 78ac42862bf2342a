import { execFile } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { columns, fakeBigQuery } from "./fake-bigquery.ts";

const file = (name) => fileURLToPath(new URL(name, import.meta.url));

test("the command resumes a job into BigQuery, and replays each failure of its table once", async () => {
  const fake = await fakeBigQuery(columns("n:INTEGER"));
  const cwd = mkdtempSync(join(tmpdir(), "spillway-bigquery-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const append = (...numbers) =>
    appendFileSync(join(cwd, "numbers.jsonl"), numbers.map((n) => `{"n":${n}}\n`).join(""));
  const numbers = () => fake.stored.rows.map(({ n }) => Number(n));
  async function spillway(command, largest) {
    const env = {
      METADATA_SERVER_DETECTION: "none",
      PORTS: JSON.stringify(fake.ports),
      LARGEST: String(largest),
    };
    const words = [file("../../cli/bin/spillway.js"), command, file("job.mjs")];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, words, { cwd, env });
    return stdout + stderr;
  }

  append(1, 20, 300);
  expect(await spillway("run", 9)).toContain("Outputs reach bigquery:shop.t at least once");
  append(2, 3);
  fake.write.faults.push({ code: 16, message: "The key has expired" });
  await expect(spillway("run", 9)).rejects.toThrow("The key has expired");
  await spillway("run", 9);
  expect(numbers()).toEqual([1, 2, 3]);

  await spillway("replay", 99);
  expect(numbers()).toEqual([1, 2, 3, 20]);
  await spillway("replay", 999);
  expect(numbers()).toEqual([1, 2, 3, 20, 300]);
  await spillway("replay", 999);
  expect(numbers()).toHaveLength(5);
  expect(fake.tables.get("acme.shop.failures")!.rows.map(({ attempts }) => attempts)).toEqual([1n, 1n, 2n]);
}, 180_000);
