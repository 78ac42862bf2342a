import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Position, ResumeRequest, Source } from "@spillway/core";
import { describe, expect, test } from "vitest";
import { readLines, readRecords } from "../src/index.ts";
import { collect, scratchPath } from "./helpers.ts";
import { outcome, recordsOf } from "./reading.ts";

const events = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, n) => `{"id":${from + n}}\n`).join("");
const ids = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => ({ id: from + n }));

/** A folder of input, and a stand-in for a job that keeps its position as JSON. */
function inbox(
  sourceOf: (folder: string) => Source<unknown> = (folder) => readRecords(folder, { format: "jsonl" }),
) {
  const folder = dirname(scratchPath());
  const path = (name: string) => join(folder, name);
  const self = {
    folder,
    path,
    position: undefined as Position | undefined,
    /** Saves a file that has been still for long. */
    save(name: string, content: string | Uint8Array, flag = "w") {
      fs.writeFileSync(path(name), content, { flag });
      fs.utimesSync(path(name), 1e9, 1e9);
    },
    append: (name: string, content: string) => self.save(name, content, "a"),
    resume: (request: Partial<ResumeRequest> = {}) =>
      sourceOf(folder).resume!({
        from: self.position,
        again: false,
        others: new Map(),
        adoptOthers: false,
        ownFiles: [],
        ...request,
      }),
    /** With `dieAfter`, it commits only that many records. */
    async run({ dieAfter, ...request }: Partial<ResumeRequest> & { dieAfter?: number } = {}) {
      const left = await self.resume(request);
      const records = (await collect(left.batches())).flat().slice(0, dieAfter);
      const position = dieAfter === undefined ? left.end() : (records.at(-1)?.position ?? left.start);
      self.position = JSON.parse(JSON.stringify(position));
      const { resumed, repeated, isFinished, notices, loadedBy } = left;
      const values = records.map(outcome);
      return { values, ids: records.map(({ id }) => id), resumed, repeated, isFinished, notices, loadedBy };
    },
  };
  return self;
}

describe("a later run that finds", () => {
  test("the input unchanged and finished has nothing to do", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    job.save("empty", "");
    expect(await job.run()).toMatchObject({ values: ids(0, 5), resumed: 0, isFinished: false });
    expect(await job.run()).toMatchObject({ values: [], resumed: 5, isFinished: true, notices: [] });
  });

  test("the same bytes saved again has nothing to do", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run();
    job.save("a", events(0, 5));
    expect(await job.run()).toMatchObject({ values: [], resumed: 5, isFinished: true, notices: [] });
  });

  test("new files and appended records runs only those", async () => {
    const job = inbox();
    job.save("b", events(0, 5));
    await job.run();
    job.save("a", events(5, 7));
    job.append("b", events(7, 9));
    expect(await job.run()).toMatchObject({ values: ids(5, 9), resumed: 5 });
  });

  test("a rotated file knows it by content, also gzipped, and says so", async () => {
    const job = inbox();
    job.save("log", events(0, 5));
    await job.run();
    fs.rmSync(job.path("log"));
    job.save("log.1.gz", gzipSync(events(0, 7)));
    job.save("log", events(7, 9));
    expect(await job.run()).toMatchObject({
      values: [...ids(7, 9), ...ids(5, 7)],
      notices: [expect.stringMatching(/log\.1\.gz was read before as .*log, so its first 5 records/)],
    });
    expect(await job.run()).toMatchObject({ isFinished: true, resumed: 9, notices: [] });
  });

  test("an unfinished file in another folder goes on in it, with the same ids", async () => {
    const [first, second] = [inbox(), inbox()];
    first.save("a", events(0, 5));
    const all = await first.run();
    first.position = undefined;
    await first.run({ dieAfter: 2 });
    fs.renameSync(first.path("a"), second.path("b"));
    second.position = first.position;
    expect(await second.run()).toMatchObject({ values: ids(2, 5), ids: all.ids.slice(2) });
  });

  test("a copy beside its original passes over it", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run();
    job.save("a copy", events(0, 5));
    expect(await job.run()).toMatchObject({
      values: [],
      notices: [expect.stringContaining("not read again")],
    });
  });

  test("a copy of an unfinished file reads the rest once", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run({ dieAfter: 2 });
    job.save("b", events(0, 5));
    expect((await job.run()).values).toEqual(ids(2, 5));
    expect((await job.run()).values).toEqual([]);
  });

  test("a file that was cleared away and has come back knows it", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run();
    fs.rmSync(job.path("a"));
    expect(await job.run()).toMatchObject({ isFinished: true, resumed: 0 });
    job.save("b", events(0, 5));
    expect((await job.run()).values).toEqual([]);
  });

  test("tomorrow's export under the same name runs it from its start, with other ids", async () => {
    const job = inbox();
    job.save("a", events(10, 15));
    const today = await job.run();
    job.save("a", events(20, 25));
    const tomorrow = await job.run();
    expect(tomorrow.values).toEqual(ids(20, 25));
    expect(new Set([...today.ids, ...tomorrow.ids]).size).toBe(10);
  });

  test("tomorrow's export does not stop for a run that died after its last record", async () => {
    const job = inbox();
    job.save("a", events(10, 15));
    await job.run({ dieAfter: 5 });
    job.save("a", events(20, 25));
    expect((await job.run()).values).toEqual(ids(20, 25));
  });

  test("other records in place of an unfinished file stops, until told to give it up", async () => {
    const job = inbox();
    job.save("a", events(10, 15));
    await job.run({ dieAfter: 2 });
    job.save("a", events(20, 25));
    await expect(job.run()).rejects.toThrow(/not finished: only its first 2 .*--again \S+a \(`again: /);
    expect((await job.run({ again: [job.path("a")] })).values).toEqual(ids(20, 25));
  });

  test("an unfinished file gone says so once", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run({ dieAfter: 2 });
    fs.rmSync(job.path("a"));
    expect((await job.run()).notices).toEqual([
      expect.stringContaining("only its first 2 records were read"),
    ]);
    expect((await job.run()).notices).toEqual([]);
  });

  const many = events(10_000, 30_000);
  test.each([
    ["one row mended, at the same length", many.replace("20007", "20o07")],
    ["the first row mended", many.replace("10000", "1")],
    ["the last row mended", many.replace("29999", "2")],
    ["a row taken out", many.replace('{"id":20007}\n', "")],
    ["a row put in front", `{"id":1}\n${many}`],
    ["other line ends", many.replaceAll("\n", "\r\n")],
    ["its rows in another order", many.split("\n").reverse().join("\n")],
    ["only its start", events(10_000, 10_100)],
    ["its last rows, and then others", events(29_990, 31_000)],
  ])("a file with %s stops, and names edit and --again", async (_, changed) => {
    const job = inbox();
    job.save("a", many);
    await job.run();
    job.save("a", changed);
    await expect(job.run()).rejects.toThrow(
      /has changed since.*spillway edit.*job\.edit.*--again \S+a \(`again: /,
    );
  });

  test("a mended copy under another name stops", async () => {
    const job = inbox();
    job.save("a", many);
    await job.run();
    job.save("a-fixed", many.replace("20007", "20o07"));
    await expect(job.run()).rejects.toThrow(/a-fixed is partly the same as \S+a,/);
  });

  test.each([
    ["a header", "id,name\n1,Ann\n", "id,name\n2,Bob\n"],
    ["a header and a footer", "BEGIN\nrow 1\nrow 2\nrow 3\nEND\n", "BEGIN\nrow 4\nrow 5\nrow 6\nEND\n"],
    ["common lines", "200 OK\n200 OK\nrow 1\n200 OK\n", "200 OK\nrow 2\n200 OK\n200 OK\n"],
  ])("a file that only shares %s with yesterday's runs it", async (_, today, tomorrow) => {
    for (const name of ["a", "b"]) {
      const job = inbox((folder) => readLines(folder));
      job.save("a", today);
      await job.run();
      job.save(name, tomorrow);
      expect((await job.run()).values).toEqual(tomorrow.trim().split("\n"));
    }
  });

  test.each([
    ["prices", "4.50\n7,25\n", "4.50\n7.25\n"],
    ["words", "apple\npaer\nplum\n", "apple\npear\nplum\n"],
  ])("a short list of %s with one mended stops", async (_, before, after) => {
    const job = inbox((folder) => readLines(folder));
    job.save("a", before);
    await job.run();
    job.save("a", after);
    await expect(job.run()).rejects.toThrow("has changed since it was read");
  });

  test("files that another job has loaded names that job, or takes over from it", async () => {
    const job = inbox();
    job.save("a", events(0, 5));
    await job.run({ dieAfter: 3 });
    const others = new Map([
      ["a stream's", "17-0"],
      ["old", job.position!],
    ]);
    job.position = undefined;
    expect((await job.resume({ others })).loadedBy).toBe("old");
    expect(await job.resume({ others, again: true })).toMatchObject({ loadedBy: undefined, repeated: 3 });
    expect(await job.run({ others, adoptOthers: true })).toMatchObject({ values: ids(3, 5), resumed: 3 });
    job.append("a", events(5, 6));
    expect(await job.run({ others })).toMatchObject({ values: ids(5, 6), loadedBy: undefined });
  });

  test("that another job has loaded other files goes on", async () => {
    const [old, job] = [inbox(), inbox()];
    old.save("a", events(0, 5));
    await old.run();
    job.save("a", events(5, 9));
    const others = new Map([["old", old.position!]]);
    expect(await job.run({ others })).toMatchObject({ values: ids(5, 9), loadedBy: undefined });
  });
});

describe("again", () => {
  test("reads everything, or the given files, with the same ids", async () => {
    const job = inbox();
    job.save("a", events(0, 3));
    job.save("b", events(3, 5));
    const first = await job.run();
    expect(await job.run({ again: true })).toMatchObject({ ids: first.ids, repeated: 5, resumed: 0 });
    const again = [job.path("b")];
    expect(await job.run({ again })).toMatchObject({ ids: first.ids.slice(3), repeated: 2, resumed: 3 });
  });

  test("keeps the ids of a mended file", async () => {
    const job = inbox();
    job.save("a", `{"id:0}\n${events(1, 5)}`);
    const first = await job.run();
    job.save("a", events(0, 5));
    expect(await job.run({ again: [job.path("a")] })).toMatchObject({ values: ids(0, 5), ids: first.ids });
  });

  test.each([0, 1, 3, 4, 5])("resumes when repeated after dying at record %i", async (dieAfter) => {
    const job = inbox();
    job.save("a", events(0, 3));
    job.save("b", events(3, 5));
    await job.run();
    await job.run({ again: true, dieAfter });
    expect((await job.run({ again: true, isAgainBegun: true })).values).toEqual(ids(dieAfter, 5));
    expect((await job.run({ again: true })).values).toEqual(ids(0, 5));
  });

  test("starts anew, when repeated, only a file that has been mended meanwhile", async () => {
    const job = inbox();
    job.save("a", events(0, 3));
    job.save("b", `{"id:3}\n${events(4, 8)}`);
    await job.run({ again: true, dieAfter: 7 });
    job.save("b", events(3, 8));
    expect((await job.run({ again: true, isAgainBegun: true })).values).toEqual(ids(3, 8));
  });

  test("refuses a file that is not input", async () => {
    const job = inbox();
    job.save("a", events(0, 3));
    await expect(job.run({ again: ["typo"] })).rejects.toThrow("Cannot read typo again");
  });
});

describe("a last record with no line end", () => {
  test("is read once its file has been still", async () => {
    const job = inbox();
    job.save("a", "1\n2");
    fs.utimesSync(job.path("a"), new Date(), new Date(Date.now() - 1900));
    expect((await job.run()).values).toEqual([1, 2]);
    job.append("a", "\n3\n");
    const batches = (await job.resume()).batches();
    expect((await collect(batches)).flat().map(({ context }) => context?.line)).toEqual([3]);
  });

  test("is left while its file is being written", async () => {
    const job = inbox();
    job.save("a", "1\n2");
    const left = await job.resume();
    job.append("a", "3\n");
    expect((await collect(left.batches())).flat().map(outcome)).toEqual([1]);
    expect(left.notices).toEqual([expect.stringContaining("left for the next run")]);
    job.position = left.end();
    expect((await job.run()).values).toEqual([23]);
  });

  test.each(["1\n2", "2"])("stops the run if it grows, in %j", async (text) => {
    const job = inbox();
    job.save("a", text);
    await job.run();
    job.append("a", "3\n");
    await expect(job.run()).rejects.toThrow(new RegExp(`line ${text.split("\n").length} of \\S+a has grown`));
  });
});

test("passes over the job's own files, and what is named after them", async () => {
  const job = inbox((folder) => readLines(`${folder}/*`));
  for (const name of ["in", "out", "out.spillway", "outer"]) job.save(name, `${name}\n`);
  expect((await job.run({ ownFiles: [job.path("out")] })).values).toEqual(["in", "outer"]);
});

test("refuses a first run that matches nothing", async () => {
  await expect(inbox((folder) => readLines(`${folder}/*.log`)).run()).rejects.toThrow("it matches no file");
});

test("reads two equal files of one run both, wherever it dies", async () => {
  for (let dieAfter = 0; dieAfter <= 4; dieAfter++) {
    const job = inbox();
    job.save("a", events(0, 2));
    job.save("b", events(0, 2));
    const [first, second] = [await job.run({ dieAfter }), await job.run()];
    expect(new Set([...first.ids, ...second.ids]).size).toBe(4);
  }
});

test("stops at a file that is replaced before its turn", async () => {
  const job = inbox();
  job.save("a", events(0, 2));
  const left = await job.resume();
  job.save("b", events(2, 4));
  fs.renameSync(job.path("b"), job.path("a"));
  await expect(collect(left.batches())).rejects.toThrow("replaced or changed after the run began");
});

test("seeks to where it was, and tells the share done", async () => {
  const job = inbox();
  job.save("a", events(100_000, 150_000));
  await job.run({ dieAfter: 49_998 });
  const left = await job.resume();
  expect(left.share()).toEqual({ done: 0, total: 29 });
  expect((await collect(left.batches())).flat().map(({ context }) => context?.line)).toEqual([
    49_999, 50_000,
  ]);
  expect(left.share()).toEqual({ done: 29, total: 29 });
});

test("keeps about a hundred bytes for each file", async () => {
  const job = inbox();
  for (let n = 0; n < 100; n++) job.save(`${n}.jsonl`, events(n * 100, n * 100 + 100));
  await job.run();
  expect(JSON.stringify(job.position).length).toBeLessThan(100 * 120);
});

test("outside a job, ids come from the content, and `from` goes on after a position", async () => {
  const job = inbox();
  job.save("a", events(0, 3));
  job.save("copy", events(0, 3));
  job.save("other", events(0, 2) + events(3, 4));
  const [a, copy, other] = await Promise.all(
    ["a", "copy", "other"].map((name) => recordsOf(readLines(job.path(name)))),
  );
  expect(copy!.map(({ id }) => id)).toEqual(a!.map(({ id }) => id));
  expect(new Set([...a!, ...other!].map(({ id }) => id)).size).toBe(6);
  const rest = await recordsOf(readLines(job.path("a")), { from: a![0]!.position! });
  expect(rest.map(({ id }) => id)).toEqual(a!.slice(1).map(({ id }) => id));
});

test("a pipe has no positions", async () => {
  const path = scratchPath();
  execFileSync("mkfifo", [path]);
  const source = readLines(path);
  expect("resume" in source).toBe(false);
  const [records] = await Promise.all([recordsOf(source), fs.promises.writeFile(path, "a\n")]);
  expect(records).toMatchObject([{ value: "a", id: undefined, position: undefined, locator: undefined }]);
});
