import { EventEmitter, once } from "node:events";
import {
  appendFileSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { CollectionComposer, defineJob, type JobOptions } from "@spillway/core";
import { describe, expect, test, vi } from "vitest";
import { csvSink, fileDeadLetters, jsonLinesSink, readLines } from "../src/index.ts";
import { contents, scratchPath } from "./helpers.ts";

function scene(outputName = "out.jsonl") {
  const input = scratchPath("in.txt");
  const [output, dead] = [join(dirname(input), outputName), join(dirname(input), "dead.jsonl")];
  writeFileSync(input, "a\nbad secret\nb\n");
  const step = vi.fn((word: string): unknown => {
    if (word.startsWith("bad")) throw new Error("Not a word");
    return { word };
  });
  const job = (parts: Partial<JobOptions<string, unknown>> = {}) =>
    defineJob({
      name: "words",
      source: readLines(input),
      pipeline: CollectionComposer.create<string>().map("Check", step),
      outputs: outputName.endsWith(".csv") ? csvSink(output, { columns: ["word"] }) : jsonLinesSink(output),
      deadLetters: fileDeadLetters(dead),
      ...parts,
    });
  const words = () =>
    readFileSync(output, "utf8")
      .match(/\b[a-z]\b/g)
      ?.join("");
  return { input, output, dead, step, job, words };
}

describe.each(["out.jsonl", "out.csv"])("a later run into %s", (name) => {
  const losses = {
    gone: (path: string) => rmSync(path),
    emptied: (path: string) => writeFileSync(path, ""),
  };

  test.each(Object.entries(losses))(
    "stops when the output is %s, until it is told how to go on",
    async (_, lose) => {
      const { input, output, step, job, words } = scene(name);
      await job().run();
      lose(output);
      step.mockClear();
      for (const stopped of [job(), job()]) {
        await expect(stopped.run()).rejects.toThrow(/--again.*--continue/);
        await stopped.close();
      }
      expect(step).not.toHaveBeenCalled();
      appendFileSync(input, "c\n");
      await job().run({ continue: true });
      expect(words()).toBe("c");
      lose(output);
      await job().run({ again: true });
      expect(words()).toBe("abc");
    },
  );

  test("stops when another job has loaded its files, as after renaming", async () => {
    const { input, job, words } = scene(name);
    await job().run();
    appendFileSync(input, "c\n");
    await expect(job({ name: "renamed" }).run()).rejects.toThrow(/--again.*--continue|--continue.*--again/);
    await job({ name: "renamed" }).run({ continue: true });
    expect(words()).toBe("abc");
  });

  test("goes on beside a job with other files, and keeps what someone has appended", async () => {
    const { input, output, job, words } = scene(name);
    await job().run();
    writeFileSync(`${input}2`, "x\n");
    await job({ name: "other", source: readLines(`${input}2`) }).run();
    appendFileSync(output, '"y"');
    appendFileSync(input, "c\n");
    await job().run();
    expect(words()).toBe("abxyc");
  });
});

test("with another sink the position is kept beside the queue, after the write", async () => {
  const { input, dead, job } = scene();
  const stored: unknown[] = [];
  const write = vi.fn(async (batch: readonly unknown[]) => void stored.push(...batch));
  write.mockRejectedValueOnce(new Error("down"));
  await expect(job({ outputs: { write } }).run()).rejects.toThrow("down");
  await job({ outputs: { write } }).run();
  appendFileSync(input, "c\n");
  expect(await job({ outputs: { write } }).run()).toMatchObject({ resumed: 3, elements: 1 });
  expect(stored).toEqual([{ word: "a" }, { word: "b" }, { word: "c" }]);
  expect((await contents(dead)).ids).toHaveLength(1);
});

test("into a stream, every run is a whole run", async () => {
  const { dead, job } = scene();
  const stream = new PassThrough({ encoding: "utf8" });
  for (let run = 0; run < 2; run++) await job({ outputs: csvSink(stream) }).run();
  expect(stream.read()).toBe("word\na\nb\n".repeat(2));
  expect((await contents(dead)).ids).toHaveLength(1);
});

test("a second start names the holder, and a replay waits for it", async () => {
  const { step, job, words } = scene();
  const events = new EventEmitter();
  step.mockImplementationOnce(async (word) => {
    events.emit("began");
    await once(events, "go on");
    return { word };
  });
  const running = job().run();
  await once(events, "began");
  await expect(job().run()).rejects.toThrow(`in use by process ${process.pid} on`);
  const pipeline = CollectionComposer.create<string>().map("Check", () => ({ word: "c" }));
  await job({ pipeline }).replay({ onWait: () => events.emit("go on") });
  await running;
  expect(words()).toBe("abc");
});

test.each(["output", "dead"] as const)(
  "a %s file that cannot be written is found before the first step",
  async (part) => {
    const found = scene();
    mkdirSync(found[part]);
    await expect(found.job().run()).rejects.toThrow("it is a directory");
    expect(found.step).not.toHaveBeenCalled();
  },
);

test("a purge leaves no byte of its failures in any of the job's files", async () => {
  const { input, job } = scene();
  await job().run();
  rmSync(input);
  const folder = dirname(input);
  const holding = () =>
    readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("secret"));
  expect(holding()).toEqual(["dead.jsonl"]);
  expect(await job().purge()).toEqual({ purged: 1 });
  expect(holding()).toEqual([]);
});

test("a job replays a file of version 1 into an output that has no ledger yet", async () => {
  const { output, dead, job } = scene();
  copyFileSync(new URL("fixtures/version-1.jsonl", import.meta.url), dead);
  writeFileSync(output, '"earlier"\n');
  const pipeline = CollectionComposer.create<string>({ name: "orders" })
    .withOriginElement()
    .map("Parse", () => "parsed")
    .map("Price", () => "priced");
  expect(existsSync(`${output}.spillway`)).toBe(false);
  await job({ pipeline }).replay();
  expect([readFileSync(output, "utf8"), (await contents(dead)).ids]).toEqual([
    '"earlier"\n"priced"\n"priced"\n',
    [],
  ]);
});
