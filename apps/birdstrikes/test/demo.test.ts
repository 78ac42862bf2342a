import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";

describeWithPostgres("the Postgres demo", (newUrl) => {
  test("is killed, resumes, and replays until each report is a row", async () => {
    const script = fileURLToPath(new URL("../dist/demo.js", import.meta.url));
    const { stdout } = await promisify(execFile)(process.execPath, [script], {
      env: { DATABASE_URL: await newUrl() },
    });
    const counts = Array.from(
      stdout.replaceAll(",", "").matchAll(/(\d+) rows in the table (\d+) dead/g),
      ([, rows, dead]) => [Number(rows), Number(dead)],
    );
    expect(counts.slice(1)).toEqual([
      [9718, 282],
      [10_000, 0],
    ]);
    const [rows, dead] = counts[0];
    expect(stdout.replaceAll(",", "")).toContain(
      `after ${rows + dead} records and ran the other ${10_000 - rows - dead}.`,
    );
    expect(stdout).toMatch(/263 .*"airport".*\n +19 .*"plausible_speed"/);
  });
});
