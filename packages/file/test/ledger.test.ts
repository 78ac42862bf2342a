import fs, {
  appendFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname } from "node:path";
import { PassThrough } from "node:stream";
import { type Ledger, memoryDeadLetters, type QueueChange } from "@spillway/core";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { csvSink, jobsOf, jsonLinesSink } from "../src/index.ts";
import { failure, scratchPath } from "./helpers.ts";

const queue = memoryDeadLetters();
const text = (path: string) => readFileSync(path, "utf8");

async function open(path: string, job = "orders") {
  const ledger = (await (path.endsWith(".csv") ? csvSink : jsonLinesSink)(path).ledger({ job, queue }))!;
  onTestFinished(() => ledger.close());
  return ledger;
}

const commit = (
  ledger: Ledger<unknown>,
  state: string,
  outputs: unknown[],
  change: QueueChange = { remove: [], add: [] },
) => ledger.commit([ledger.encode(outputs)], () => ({ state, change }));

/** Calls `before` ahead of each write of bytes to a file. */
function onWrite(before: (fd: number) => void) {
  const { writeSync } = fs;
  const spy = vi.spyOn(fs, "writeSync").mockImplementation((fd, ...rest) => {
    before(fd);
    return Reflect.apply(writeSync, fs, [fd, ...rest]);
  });
  const restore = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(restore);
  return restore;
}

const isAt = (fd: number, path: string) => fs.fstatSync(fd).ino === statSync(path).ino;

/** The files that a crash leaves when a commit of the ids 2 and 3 has appended only `appended`. */
async function crashed(appended: string | Buffer, name = "out.jsonl") {
  const path = scratchPath(name);
  const ledger = await open(path);
  await commit(ledger, "first", [{ id: 1 }]);
  const before = readFileSync(path);
  let journal!: Buffer;
  const restore = onWrite((fd) => isAt(fd, path) && (journal ??= readFileSync(`${path}.spillway`)));
  await commit(ledger, "second", [{ id: 2 }, { id: 3 }], {
    remove: [],
    add: [failure("a", { stackTrace: "Error: broken" })],
  });
  restore();
  await ledger.close();
  writeFileSync(`${path}.spillway`, journal);
  writeFileSync(path, Buffer.concat([before, Buffer.from(appended)]));
  return path;
}

const [one, two, three, theirs] = ['{"id":1}\n', '{"id":2}\n', '{"id":3}\n', '{"id":"theirs"}\n'];

describe("after a crash in a commit", () => {
  test.each([
    ["nothing", "", two + three],
    ["half a line", `${two}{"i`, two + three],
    ["all of it", two + three, two + three],
    ["a hole of zeros", "\0".repeat(12) + three.slice(3), two + three],
    ["another's line", theirs, theirs + two + three],
    ["another's unfinished line", theirs.trim(), theirs + two + three],
    ["a line and another's", two + theirs, two + theirs + three],
    ["all of it and another's line", two + three + theirs, two + three + theirs],
    ["another's line and all of it", theirs + two + three, theirs + two + three],
    ["another's line and half a recovery", `${theirs + two}{"i`, theirs + two + three],
  ])("an output with %s gets the rest", async (_, appended, expected) => {
    const path = await crashed(appended);
    expect(await open(path)).toMatchObject({ state: "second", pending: { add: [{ id: "a" }] } });
    expect(text(path)).toBe(one + expected);
  });

  test.each([
    ["out.jsonl", `{"id":2${theirs}`, 9],
    ["out.csv", "27\n", 5],
  ])(
    "a torn line in %s that another has appended to stops it, with a cure",
    async (name, appended, sound) => {
      const path = await crashed(appended, name);
      const found = text(path);
      await expect(open(path)).rejects.toThrow(`Move all after its first ${sound} bytes to another file`);
      expect(text(path)).toBe(found);
      writeFileSync(path, found.slice(0, sound));
      expect((await open(path)).state).toBe("second");
    },
  );

  test.each([theirs + theirs, "{}\n"])("an output replaced by %j is left as it is", async (other) => {
    const path = await crashed("");
    writeFileSync(path, other);
    await expect(open(path)).rejects.toThrow("changed or replaced since");
    expect(text(path)).toBe(other);
  });

  test("an output that was moved away undoes the commit, until it is put back", async () => {
    const path = await crashed('{"id');
    renameSync(path, `${path}.old`);
    const ledger = await open(path);
    expect(ledger).toMatchObject({ state: "first", pending: undefined, outputsAreGone: true });
    await ledger.close();
    renameSync(`${path}.old`, path);
    expect(await open(path)).toMatchObject({ state: "second", outputsAreGone: false });
    expect(text(path)).toBe(one + two + three);
  });

  test("another job finishes the append, and leaves the pending change to its owner", async () => {
    const path = await crashed('{"id');
    const other = await open(path, "other");
    await commit(other, "its own", [{ id: "theirs" }]);
    await other.close();
    expect((await open(path)).pending?.add).toHaveLength(1);
    expect([text(path), await jobsOf(path)]).toEqual([one + two + three + theirs, ["orders", "other"]]);
  });
});

test("a commit that finds the disk full is not stored at all", async () => {
  const path = scratchPath();
  const ledger = await open(path);
  await commit(ledger, "first", [{ id: 1 }]);
  const restore = onWrite((fd) => {
    if (isAt(fd, path)) throw Object.assign(new Error("ENOSPC: no space left"), { code: "ENOSPC" });
  });
  await expect(commit(ledger, "second", [{ id: 2 }])).rejects.toMatchObject({ code: "ENOSPC" });
  restore();
  await ledger.close();
  expect([(await open(path)).state, text(path)]).toEqual(["first", one]);
});

test.each(["", ".lock"])("nothing is committed once OUTPUT.spillway%s has been deleted", async (suffix) => {
  const path = scratchPath();
  const ledger = await open(path);
  await commit(ledger, "first", [{ id: 1 }]);
  rmSync(`${path}.spillway${suffix}`);
  await expect(commit(ledger, "second", [{ id: 2 }])).rejects.toThrow("deleted while in use");
  expect(text(path)).toBe(one);
});

describe("the ledger's file", () => {
  test("is private, and keeps no failure once settled, nor any output once closed", async () => {
    const path = scratchPath();
    const ledger = await open(path);
    await commit(ledger, "1", ["an output"], {
      remove: [],
      add: [failure("a", { inputElement: "a secret" })],
    });
    expect(statSync(`${path}.spillway`).mode & 0o777).toBe(0o600);
    expect(text(`${path}.spillway`)).toContain("a secret");
    await ledger.settle();
    expect(text(`${path}.spillway`)).not.toContain("a secret");
    await ledger.close();
    expect(text(`${path}.spillway`)).not.toContain("an output");
    expect(readdirSync(dirname(path))).toEqual(["file.jsonl", "file.jsonl.spillway"]);
  });

  test.each([
    ["is from a newer Spillway", (stored: string) => stored.replace("version 1", "version 2")],
    ["is not a ledger", () => "my notes\n"],
    ["is damaged", (stored: string) => stored.replace("first", "other")],
  ])("is left alone if it %s", async (reason, change) => {
    const path = scratchPath();
    const ledger = await open(path);
    await commit(ledger, "first", [1]);
    await ledger.close();
    const changed = change(text(`${path}.spillway`));
    writeFileSync(`${path}.spillway`, changed);
    await expect(open(path)).rejects.toThrow(reason);
    expect(text(`${path}.spillway`)).toBe(changed);
  });

  test("is the same through a link", async () => {
    const [path, link] = [scratchPath(), scratchPath()];
    symlinkSync(path, link);
    const ledger = await open(link);
    await commit(ledger, "first", [1]);
    await ledger.close();
    expect((await open(path)).state).toBe("first");
  });

  test("of version 1, with a commit cut short, still opens", async () => {
    const path = scratchPath();
    writeFileSync(`${path}.spillway`, readFileSync(new URL("fixtures/version-1.spillway", import.meta.url)));
    writeFileSync(path, `${one}{"id`);
    expect(await open(path)).toMatchObject({ state: "second", pending: { add: [{ id: "a" }] } });
    expect(text(path)).toBe(one + two + three);
  });
});

test("a job whose outputs went is told so even after another job has filled the file", async () => {
  const path = scratchPath();
  for (const job of ["orders", "other"]) {
    rmSync(path, { force: true });
    const ledger = await open(path, job);
    await commit(ledger, "1", [1]);
    await ledger.close();
  }
  appendFileSync(path, theirs);
  expect((await open(path)).outputsAreGone).toBe(true);
});

test.each([new PassThrough(), "/dev/null", "/dev/stdout"])(
  "a stream or device has no ledger (%#)",
  async (output) => {
    expect(await jsonLinesSink(output).ledger({ job: "orders", queue })).toBeUndefined();
  },
);
