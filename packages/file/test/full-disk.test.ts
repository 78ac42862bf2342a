import fs, { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname, join } from "node:path";
import { CollectionComposer, defineJob } from "@spillway/core";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { fileDeadLetters, jsonLinesSink, readLines } from "../src/index.ts";
import { contents, lineOf, numbered, scratchPath } from "./helpers.ts";

/** Refuses any write that would take a folder's files past their present size and `room`. */
function fillDisk(folder: string, { room = 0, beforeWrite = () => {} } = {}) {
  const used = () => readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  const capacity = used() + room;
  const { writeSync } = fs;
  const write = (
    fd: number,
    bytes: Buffer | string,
    offset = 0,
    length = bytes.length - offset,
    position?: number,
  ) => {
    const { size } = fs.fstatSync(fd);
    const growth = Math.max(0, (position ?? size) + length - size);
    if (growth > 0 && used() + growth > capacity)
      throw Object.assign(new Error("ENOSPC: no space left"), { code: "ENOSPC" });
    beforeWrite();
    return writeSync(fd, Buffer.from(bytes), offset, length, position);
  };
  const spy = vi.spyOn(fs, "writeSync").mockImplementation(write as never);
  const restore = () => {
    spy.mockRestore();
    syncBuiltinESMExports();
  };
  syncBuiltinESMExports();
  onTestFinished(restore);
  return restore;
}

test("a removal on a full disk erases, and a crash at any of its writes loses no other failure", async () => {
  const letters = fc.array(fc.record({ length: fc.nat(3000), goes: fc.boolean() }), {
    minLength: 2,
    maxLength: 12,
  });
  const property = fc.asyncProperty(letters, fc.boolean(), async (all, endsLine) => {
    const [path, copy] = [scratchPath(), scratchPath()];
    const named = all.map(({ length, goes }, at) => ({ id: `${goes ? "purged" : "kept"}${at}`, length }));
    const text = named.map(({ id, length }) => lineOf(id, { inputElement: "x".repeat(length) })).join("");
    writeFileSync(path, endsLine ? text : text.trim());
    const ids = (start: string) => named.map(({ id }) => id).filter((id) => id.startsWith(start));
    const states: Buffer[] = [];
    const restore = fillDisk(dirname(path), { beforeWrite: () => void states.push(readFileSync(path)) });
    await fileDeadLetters(path).remove(ids("purged")).finally(restore);

    expect(await contents(path)).toEqual({ ids: ids("kept"), damaged: [] });
    expect(readFileSync(path, "utf8")).not.toContain("purged");
    for (const state of states) {
      writeFileSync(copy, state);
      expect((await contents(copy)).ids.filter((id) => id.startsWith("kept"))).toEqual(ids("kept"));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("a purge frees space after a run has filled the disk with dead letters, and the run then goes on", async () => {
  const input = scratchPath("in.txt");
  const [output, dead] = [join(dirname(input), "out.jsonl"), join(dirname(input), "dead.jsonl")];
  const job = defineJob({
    name: "words",
    source: readLines(input),
    pipeline: CollectionComposer.create<string>().map("Check", (word) => {
      if (word.startsWith("bad")) throw new Error("Not a word");
      return word;
    }),
    outputs: jsonLinesSink(output),
    deadLetters: fileDeadLetters(dead),
  });
  writeFileSync(input, `${numbered("bad old ", 1500).join("\n")}\n`);
  await job.run();
  fs.appendFileSync(input, `${numbered("bad new ", 100).join("\n")}\ngood\n`);
  const size = statSync(dead).size;
  // Enough for the commit in the ledger, but not for its failures in the queue as well.
  fillDisk(dirname(input), { room: (size / 1500) * 150 });
  await expect(job.run()).rejects.toThrow("ENOSPC");

  expect(await job.purge({ query: { text: "old 1" } })).toEqual({ purged: 611 });
  expect(statSync(dead).size).toBeLessThan(size * 0.7);
  await job.run();
  expect([readFileSync(output, "utf8"), (await contents(dead)).ids.length]).toEqual(['"good"\n', 989]);
});
