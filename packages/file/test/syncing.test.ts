import { EventEmitter, once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { fileDeadLetters, jsonLinesSink } from "../src/index.ts";
import { failure, lineOf, scratchPath } from "./helpers.ts";

// A disk whose syncs finish when the test says so.
const disk = new EventEmitter();
vi.mock("node:fs", async (original) => ({
  ...(await original()),
  fdatasync: (_: number, done: unknown) => disk.emit("sync", done),
}));

const changes = {
  output: (path: string) => jsonLinesSink(path).write(["changed"]),
  failure: (path: string) => fileDeadLetters(path).write([failure("changed")]),
  async removal(path: string) {
    writeFileSync(path, lineOf("a"));
    await fileDeadLetters(path).remove(["changed"]);
  },
};

test.each(Object.entries(changes))("a written %s is synced before the call resolves", async (_, change) => {
  const path = scratchPath();
  const resolved = vi.fn();
  const changing = change(path).then(resolved);
  const [finishSync] = await once(disk, "sync");
  expect(readFileSync(path, "utf8")).toContain('"changed"');
  await nextTurn();
  expect(resolved).not.toHaveBeenCalled();
  // The compaction after a removal syncs too.
  disk.on("sync", (finish) => finish());
  finishSync();
  await changing;
  disk.removeAllListeners();
});

test.each(Object.entries(changes))("a written %s whose sync fails is an error", async (_, change) => {
  const path = scratchPath();
  disk.once("sync", (finishSync) => finishSync(new Error("EIO: i/o error")));
  await expect(change(path)).rejects.toThrow(`Cannot write to ${path}: EIO`);
});
