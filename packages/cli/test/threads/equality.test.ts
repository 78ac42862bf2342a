import { gzipSync } from "node:zlib";
import { describe, expect } from "vitest";
import { test } from "../queues.ts";
import { jsonLines } from "../workspace.ts";
import { BUSY_STEPS, bothWays, ids, Trial, writeInput, writeJob } from "./jobs.ts";

const COUNT = 4000;
const note = (id: number) => `Café ${id}, "at the side door"\nor next to it`;
const json = (id: number) =>
  id % 500 === 77
    ? `{"id":${id},"note":oops}`
    : JSON.stringify({ id, note: note(id), ...(id % 2 && { password: "hunter22" }) });
const row = (id: number) => (id % 500 === 77 ? `${id},a,b` : `${id},"${note(id).replaceAll('"', '""')}"`);
const inputs = {
  jsonl: `${ids(COUNT).map(json).join("\n")}\n`,
  csv: `id,note\r\n${ids(COUNT).map(row).join("\r\n")}\r\n`,
  json: `[\n${ids(COUNT).map(json).join(",\n")}\n]\n`,
};

describe("threads leave the outputs, dead letters and counts of a run without them", () => {
  test.for([
    ["in.jsonl", inputs.jsonl, "{}"],
    ["in.csv", inputs.csv, "{}"],
    ["in.json", inputs.json, "{}"],
    ["in.txt", inputs.jsonl, '{ format: "lines" }'],
    ["in.csv.gz", gzipSync(inputs.csv), "{}"],
    ["in.jsonl.gz", gzipSync(inputs.jsonl), "{}"],
    ["latin.csv", Buffer.from(inputs.csv, "latin1"), '{ encoding: "windows-1252" }'],
  ] as const)("from %s", async ([name, content, options], { user }) => {
    user.write(name, content);
    writeJob(user, { source: `readRecords("${name}", ${options})`, steps: BUSY_STEPS });
    const { expected, actual } = await bothWays(user);
    expect(JSON.parse(expected.stdout)).toMatchObject({
      elements: COUNT,
      failures: expected.failures.length,
    });
    expect(actual).toEqual(expected);
  });

  test("from several files, of which the last is cut short", async ({ user }) => {
    user.write("in/a.csv", inputs.csv);
    user.write("in/b.jsonl", inputs.jsonl);
    user.write("in/c.jsonl.gz", gzipSync(inputs.jsonl.replaceAll("Café", "Bar")).subarray(0, -2000));
    writeJob(user, { source: 'readRecords("in")', steps: BUSY_STEPS });
    const { expected, actual } = await bothWays(user);
    expect(expected).toMatchObject({ code: 1, outputs: expect.stringContaining('"id":3998') });
    expect(actual).toEqual(expected);
  });

  const ODD = '.map("Spoil", (row) => (row.id % 89 === 1 ? { ...row, odd: Number.NaN } : row))';
  const PLAIN = `batchSink("store", (rows) => {
    const error = Object.assign(new (class StoreError extends Error {})("Full", { cause: new Error("Why") }), { code: 7, response: { status: 409 } });
    if (rows.some((row) => "odd" in row)) throw error;
    for (const row of rows) log("out", row);
  }, { refuseIf: () => true })`;
  test.for([
    ["a JSON Lines file", 'jsonLinesSink(at("out"))'],
    ["a CSV file", 'csvSink(at("out"), { columns: ["part", "id"] })'],
    ["a sink that wraps another", '{ ...jsonLinesSink(at("out")) }'],
    ["a sink of the user's own", PLAIN],
  ])("into %s, which refuses some", async ([, outputs], { user }) => {
    writeInput(user, COUNT);
    writeJob(user, { steps: BUSY_STEPS + ODD, outputs });
    const { expected, actual } = await bothWays(user);
    expect(expected.failures.filter((failure) => failure.includes('"(output)"')).length).toBeGreaterThan(20);
    expect(actual).toEqual(expected);
  });

  test("into no sink", async ({ user }) => {
    writeInput(user, COUNT);
    writeJob(user, { steps: BUSY_STEPS, outputs: "undefined" });
    const { expected, actual } = await bothWays(user);
    expect(actual).toEqual({ ...expected, code: 0 });
  });

  test("into a CSV file whose columns are those of the first output", async ({ user }) => {
    writeInput(user, COUNT);
    const steps = `.filter("Late", ({ id }) => id >= 1500)
      .map("Shape", ({ id }) => (id === 1500 ? { b: 1, id } : id % 50 ? { id } : { id, c: 2 }))`;
    writeJob(user, { steps, outputs: 'csvSink(at("out"))' });
    const { expected, actual } = await bothWays(user);
    expect(expected.outputs).toMatch(/^b,id\n1,1500\n,1501\n/);
    expect(actual).toEqual(expected);
  });

  test.for(["--output out.jsonl", "--output out.csv", "--output-format jsonl", "--output-format csv"])(
    "with flags and %s",
    async (flags, { user }) => {
      user.write("in.csv", inputs.csv);
      user.write(
        "pipeline.js",
        `import { CollectionComposer } from "@spillway/core";
class Money { toJSON() { return "5 EUR"; } }
export default CollectionComposer.create().map("Price", ({ id }) => (id.endsWith("7") ? undefined : { id, price: new Money() }));`,
      );
      const run = async (folder: string, more: string) => {
        const own = `${flags.replace("out.", `${folder}/out.`)} --dead-letters ${folder}/dead${more}`;
        user.write(`${folder}/dead`, "");
        const ended = await user.spillway(`run pipeline.js --input in.csv --format csv ${own}`.split(" "));
        const trial = new Trial(user, folder);
        const failures = (await trial.failures()).map(({ recordId, inputElement }) => [
          recordId,
          inputElement,
        ]);
        const outputs = ended.stdout + trial.text("out.jsonl") + trial.text("out.csv");
        return { code: ended.code, stderr: ended.stderr.replaceAll(folder, ""), failures, outputs };
      };
      const expected = await run("plain", "");
      expect(expected).toMatchObject({ code: 0, outputs: expect.stringContaining("5 EUR") });
      expect(await run("threaded", " --threads 3")).toEqual(expected);
    },
  );
});

describe("a sink of the user's own", () => {
  test("gets each output as it was made, or a failure names what would have changed", async ({ user }) => {
    const before = `class Money { cents = 5; }
const shared = { big: 10n, when: new Date(5), set: new Set([/a/g]), map: new Map([[1, [undefined, -0]]]) };
const VALUES = [
  { shared, bytes: Buffer.from("hi"), floats: new Float32Array([1.5]), bare: Object.create(null) },
  { lines: [{ price: new Money() }] },
  { get: () => 1 },
  Object.defineProperty({}, "secret", { value: 1 }),
  new Map([["a", new Proxy({}, {})]]),
];`;
    writeInput(user, 5);
    writeJob(user, {
      before: `import { isDeepStrictEqual } from "node:util";\n${before}`,
      steps: '.map("Make", ({ id }) => VALUES[id])',
      outputs:
        '{ async write(batch) { for (const value of batch) log("out", isDeepStrictEqual(value, VALUES[0])); } }',
    });
    const trial = new Trial(user);
    await trial.run();
    expect(trial.lines()).toEqual([true]);
    const failures = await trial.failures();
    expect(
      failures.map((failure) => [
        failure.pipelineStep,
        /sink (.*?)\. Make/.exec(failure.exceptionMessage)?.[1],
      ]),
    ).toEqual([
      ["(output)", "an instance of Money, found at output.lines.0.price"],
      ["(output)", "a function, found at output.get"],
      ["(output)", "the hidden field secret, found at output"],
      ["(output)", "a proxy, found at output.[]"],
    ]);
  });
});

describe("a run with threads", () => {
  test("sets up and tears down in each, closes each copy of the job, and prints aside", async ({ user }) => {
    writeInput(user, 50);
    const say = (what: string) => `${what}: () => console.log("${what}", isMainThread)`;
    writeJob(user, {
      steps: `.apply("Hold", { ${say("setup")}, process: (row) => [meet(row)], ${say("teardown")} })`,
      more: say("close"),
    });
    const { stdout, stderr } = await new Trial(user).run("--threads 2 --json");
    expect(jsonLines(stdout.replaceAll("\n", ""))).toMatchObject([{ outputs: 50 }]);
    const twice = ["close false", "setup false", "teardown false"].flatMap((line) => [line, line]);
    expect(stderr.trim().split("\n").sort()).toEqual([...twice, "close true"].sort());
  });

  test("replaces the old dead letters of what it runs again", async ({ user }) => {
    writeInput(user, 300);
    writeJob(user, {
      steps: '.map("Check", (row) => (row.id % Number(process.env.EVERY) ? row : fail(new Error("Bad"))))',
    });
    const trial = new Trial(user);
    await trial.run("", { EVERY: "50" });
    await trial.run("--threads auto --again", { EVERY: "100" });
    expect((await trial.failures()).map(({ context }) => context.line)).toEqual([1, 101, 201]);
  });

  test("loads TypeScript in each", async ({ user }) => {
    writeInput(user, 50);
    writeJob(user, { steps: '.map("Read", (row: unknown): unknown => meet(row))' }, "job.ts");
    const trial = new Trial(user);
    await trial.start("run job.ts --threads 2").ended;
    expect(trial.ids()).toEqual(ids(50));
  });

  test("opens a stream that a function gives only once", async ({ user }) => {
    writeInput(user, 50);
    writeJob(user, {
      before: 'import { createWriteStream } from "node:fs";',
      steps: "",
      outputs: '() => (log("opened", isMainThread), jsonLinesSink(createWriteStream(at("out"))))',
    });
    const trial = new Trial(user);
    await trial.run();
    expect([trial.lines("opened"), trial.ids()]).toEqual([[true], ids(50)]);
  });

  test("into standard output names the last line done", async ({ user }) => {
    writeInput(user, COUNT);
    const steps =
      'map("Stop", (line) => { if (line.includes(":3000}")) throw new Error("No"); return line; }, { catchIf: () => false })';
    user.write(
      "pipeline.js",
      `import { CollectionComposer } from "@spillway/core";\nexport default CollectionComposer.create().${steps};`,
    );
    const { stdout, stderr } = await user.spillway(
      "run pipeline.js --input in.jsonl --dead-letters dead --threads 2".split(" "),
    );
    expect([jsonLines(stdout).length, stderr]).toEqual([
      3000,
      expect.stringContaining("done up to line 3000."),
    ]);
  });

  test("says why it uses none for a pipe", async ({ user }) => {
    user.write(
      "pipeline.js",
      'import { CollectionComposer } from "@spillway/core";\nexport default CollectionComposer.create();',
    );
    const args = "run pipeline.js --dead-letters dead --threads 2".split(" ");
    expect(await user.spillway(args, { input: "a\n" })).toMatchObject({
      code: 0,
      stdout: '"a"\n',
      stderr: expect.stringContaining("Running without threads: only files can be split"),
    });
  });

  test.for(["0", "1.5", "many", "257"])("refuses %s of them", async (count, { user }) => {
    expect(await user.spillway(["run", "job.js", "--threads", count])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Give auto, or a whole number from 1 to 256."),
    });
  });
});
