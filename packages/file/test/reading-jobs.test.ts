import { appendFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { CollectionComposer, defineJob, type JobRunOptions } from "@spillway/core";
import { expect, onTestFinished, test } from "vitest";
import { type CsvRow, fileDeadLetters, jsonLinesSink, readRecords } from "../src/index.ts";
import { collect, scratchPath } from "./helpers.ts";

/** Jobs whose input, output and queue share a folder. */
function workplace() {
  const folder = dirname(scratchPath());
  const path = (name: string) => join(folder, name);
  function job({ name = "orders", step = (row: CsvRow): unknown => row } = {}) {
    const made = defineJob({
      name,
      source: readRecords<CsvRow>(folder),
      pipeline: CollectionComposer.create<CsvRow>().map("Step", step),
      outputs: jsonLinesSink(path("out.jsonl")),
      deadLetters: fileDeadLetters(path("dead.jsonl")),
    });
    onTestFinished(() => made.close());
    return made;
  }
  return {
    path,
    job,
    run: async (options: JobRunOptions = {}, parts: Parameters<typeof job>[0] = {}) => {
      const notices: string[] = [];
      return {
        ...(await job(parts).run({ ...options, onNotice: (notice) => notices.push(notice) })),
        notices,
      };
    },
    outputs: () =>
      readFileSync(path("out.jsonl"), "utf8")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    letters: () => collect(fileDeadLetters(path("dead.jsonl")).read()),
  };
}

const ORDERS = "name,size\nnail,5\nbolt,6,7\nnut,8\n";

test("a finished job does nothing, and then only what is new, also with edited code", async () => {
  const { path, run, outputs } = workplace();
  writeFileSync(path("a.csv"), ORDERS);
  expect(await run()).toMatchObject({ outputs: 2, failures: 1 });
  expect(await run()).toMatchObject({
    elements: 0,
    resumed: 3,
    notices: [expect.stringContaining("--again")],
  });
  appendFileSync(path("a.csv"), "pin,9\n");
  await run({}, { step: ({ name }) => name });
  expect(outputs().slice(2)).toEqual(["pin"]);
});

test("a renamed file is announced once", async () => {
  const { path, run } = workplace();
  writeFileSync(path("a.csv"), ORDERS);
  await run();
  renameSync(path("a.csv"), path("b.csv"));
  expect((await run()).notices.join()).toContain("was read before as");
  expect((await run()).notices.join()).not.toContain("was read before as");
});

test("a job whose output is gone, or whose name has changed, stops and names both cures", async () => {
  const { path, run } = workplace();
  writeFileSync(path("a.csv"), ORDERS);
  await run();
  await expect(run({}, { name: "renamed" })).rejects.toThrow(/--continue.*--again/);
  expect(await run({ continue: true }, { name: "renamed" })).toMatchObject({ elements: 0, resumed: 3 });
  rmSync(path("out.jsonl"));
  await expect(run()).rejects.toThrow(/--again.*--continue/);
});

test("a mended file that is read again takes its old dead letter away", async () => {
  const { path, run, letters } = workplace();
  writeFileSync(path("a.csv"), ORDERS);
  await run();
  writeFileSync(path("a.csv"), ORDERS.replace("6,7", "6.7"));
  await expect(run()).rejects.toThrow("has changed since it was read");
  expect(await run({ again: [path("a.csv")] })).toMatchObject({ outputs: 3 });
  expect(await letters()).toEqual([]);
});

test("a malformed row is a dead letter with its line and text, and replays once edited", async () => {
  const { path, run, job, letters, outputs } = workplace();
  writeFileSync(path("a.csv"), ORDERS);
  await run();
  const [letter] = await letters();
  expect(letter).toMatchObject({ pipelineStep: "(source)", inputElement: "bolt,6,7", context: { line: 3 } });
  rmSync(path("a.csv"));
  await expect(job().edit(letter!.id, "bolt")).rejects.toThrow("too few cells");
  await job().edit(letter!.id, 'bolt,"6,7"');
  await job().replay();
  expect(outputs().at(-1)).toEqual({ name: "bolt", size: "6,7" });
});

test("a password stays out of the queue, and a replay reads it from the file", async () => {
  const { path, run, job, outputs } = workplace();
  writeFileSync(path("a.csv.gz"), gzipSync("user,password\nann,hunter2\nbob,swordfish,x\n"));
  await run({}, { step: () => Promise.reject(new Error("down")) });
  const stored = readFileSync(path("dead.jsonl"), "utf8");
  const decoded = stored.replace(/[\w+/]{12,}=*/g, (word) => Buffer.from(word, "base64").toString("latin1"));
  expect(stored + decoded).not.toMatch(/hunter2|swordfish/);
  await job().replay();
  expect(outputs()).toEqual([{ user: "ann", password: "hunter2" }]);
});

test("what was read of a truncated gzip file is committed, and the whole file goes on from there", async () => {
  const { path, run, outputs } = workplace();
  const names = Array.from({ length: 5000 }, (_, n) => `n${n * 7}`);
  const packed = gzipSync(`name\n${names.join("\n")}\n`);
  writeFileSync(path("a.csv.gz"), packed.subarray(0, packed.length / 2));
  await expect(run()).rejects.toThrow("cut short");
  expect(outputs().length).toBeGreaterThan(2000);
  writeFileSync(path("a.csv.gz"), packed);
  await run();
  expect(outputs().map(({ name }) => name)).toEqual(names);
});

test("a JSON array that is saved again with more elements gives only those", async () => {
  const { path, run, outputs } = workplace();
  for (const elements of [
    [1, 2],
    [1, 2, 3],
  ]) {
    writeFileSync(path("a.json"), JSON.stringify(elements, null, 2));
    await run();
  }
  expect(outputs()).toEqual([1, 2, 3]);
});

test("a record that is left because its file is being written is reported", async () => {
  const { path, run } = workplace();
  writeFileSync(path("a.jsonl"), "1\n2");
  const { notices, outputs } = await run({}, { step: (row) => (appendFileSync(path("a.jsonl"), "3"), row) });
  expect({ outputs, notices }).toEqual({
    outputs: 1,
    notices: [expect.stringContaining("is being written")],
  });
});

test("hundreds of small files are each read once, across a stop", async () => {
  const { path, run, outputs } = workplace();
  for (let n = 100; n < 400; n++) writeFileSync(path(`${n}.jsonl`), `${n}\n`);
  const stop = new AbortController();
  await run({ stop: stop.signal }, { step: (n) => (Number(n) === 250 && stop.abort(), n) });
  await run();
  expect(outputs()).toEqual(Array.from({ length: 300 }, (_, n) => n + 100));
});
