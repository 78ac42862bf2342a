// The fixture stands for queues on users' disks. Never change it: add another for a new version.
import { copyFileSync } from "node:fs";
import { CollectionComposer } from "@spillway/core";
import { expect, test } from "vitest";
import { fileDeadLetters } from "../src/index.ts";
import { collect, contents, scratchPath } from "./helpers.ts";

const order = JSON.stringify({ note: "long ".repeat(220), items: ["tea", "café", "salt"] });

function copyOfFixture() {
  const path = scratchPath();
  copyFileSync(new URL("fixtures/version-2.jsonl", import.meta.url), path);
  return path;
}

test("a version 2 file opens, and gives records of version 1 that are whole", async () => {
  const path = copyOfFixture();
  expect((await contents(path)).damaged).toEqual([]);
  const whole = {
    version: 1,
    originElement: order,
    originElementBytes: Buffer.from(order).toString("base64"),
  };
  expect(JSON.parse(JSON.stringify(await collect(fileDeadLetters(path).read())))).toMatchObject([
    { ...whole, inputElement: "café", attempts: 1 },
    { ...whole, inputElement: "tea", attempts: 2 },
  ]);
});

test("a version 2 file replays from its shared origin", async () => {
  const stored: unknown[] = [];
  await CollectionComposer.create<string>({ name: "orders" })
    .map("Parse", (line) => JSON.parse(line))
    .flatMap("Items", ({ items }) => items)
    .map("Price", (item) => item)
    .replay(fileDeadLetters(copyOfFixture()), {
      from: "origin",
      outputs: { write: async (batch) => void stored.push(...batch) },
    });
  expect(stored).toEqual(["tea", "café", "salt"]);
});
