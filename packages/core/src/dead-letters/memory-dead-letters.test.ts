import { describe, expect, test } from "vitest";
import { queueContract } from "../testing/queue-contract.ts";
import { failureWith } from "../testing/sample-failures.ts";
import { sinkContract } from "../testing/sink-contract.ts";
import { memoryDeadLetters } from "./memory-dead-letters.ts";
import type { DeadLetterQueue } from "./queue.ts";

async function readAll(queue: DeadLetterQueue) {
  const failures = [];
  for await (const failure of queue.read()) failures.push(failure);
  return failures;
}

describe("as a queue", () => {
  for (const { name, run } of queueContract(() => memoryDeadLetters())) test(name, run);
});

describe.each([[[]], [["count"]], [["page"]]] as const)("with only these answers of its own: %j", (own) => {
  const open = () => {
    const queue = memoryDeadLetters();
    const kept = ["name", "write", "read", "remove", "replace", ...own] as const;
    return Object.fromEntries(kept.map((name) => [name, queue[name]])) as unknown as DeadLetterQueue;
  };
  for (const { name, run } of queueContract(open)) test(name, run);
});

test("tells only whoever has to wait for its lock", async () => {
  const queue = memoryDeadLetters();
  const waits: string[] = [];
  const release = await queue.lock({ onWait: () => waits.push("first") });
  const second = queue.lock({ onWait: () => waits.push("second") });
  await release();
  await (await second)();
  await queue.lock({ onWait: () => waits.push("third") });
  expect(waits).toEqual(["second"]);
});

describe("as a sink", () => {
  const open = () => {
    const sink = memoryDeadLetters();
    return { sink, item: (number: number) => failureWith({ id: `${number}` }), stored: () => readAll(sink) };
  };
  for (const { name, run } of sinkContract(open)) test(name, run);
});

test("starts with the given failures, and leaves their array alone", async () => {
  const failures = [failureWith({ id: "a" }), failureWith({ id: "b" })];
  const queue = memoryDeadLetters(failures);
  await queue.remove(["a"]);
  expect((await readAll(queue)).map(({ id }) => id)).toEqual(["b"]);
  expect(failures).toHaveLength(2);
});
