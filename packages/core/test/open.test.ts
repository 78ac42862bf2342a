import { expect, test, vi } from "vitest";
import { CollectionComposer, FailureLimitError } from "../src/index.ts";
import {
  delay,
  fail,
  inputsOf,
  never,
  recordingSink,
  recordingSinks,
  rejectionOf,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

const broken = new Error("broken");
const positive = CollectionComposer.create().map("Positive", async (n) => (n < 0 ? fail() : n));

test("once process resolves all is stored, a partial batch included, and it gives the counts so far", async () => {
  const sinks = { outputs: recordingSink(() => delay(10)), failures: recordingSink(() => delay(10)) };
  const pipeline = await positive.mapBatch("Batch", (all) => all, { size: 100 }).open(sinks);
  expect(await settle(pipeline.process([1, -2]))).toMatchObject({ elements: 2, outputs: 1, failures: 1 });
  expect([sinks.outputs.items, inputsOf(sinks.failures.items), Date.now()]).toEqual([[1], ["-2"], 20]);
  expect(await settle(pipeline.process([]))).toMatchObject({ elements: 2 });
  expect(await settle(pipeline.process([3, 4]))).toMatchObject({ elements: 4, outputs: 3 });
  expect(sinks.outputs.batches).toEqual([[1], [3, 4]]);
});

test("process takes a Source, whose context reaches the failures", async () => {
  const sinks = recordingSinks();
  const pipeline = await positive.open(sinks);
  await settle(pipeline.process({ batches: () => [[{ value: -1, context: { offset: 41 } }]] }));
  expect(sinks.failures.items).toMatchObject([{ context: { offset: 41 } }]);
});

test("setup spans the calls, flush ends each, and close waits for them and tears down once", async () => {
  const log = [];
  const transform = {
    setup: () => void log.push("setup"),
    process: (ms) => delay(ms).then(() => [log.push(ms)]),
    flush: () => log.push("flush"),
    teardown: () => log.push("teardown"),
  };
  const pipeline = await CollectionComposer.create()
    .withConcurrency(4)
    .apply("Step", transform)
    .open(recordingSinks());
  expect(log).toEqual(["setup"]);
  await settle(
    Promise.all([pipeline.process([50]), pipeline.process([5]), pipeline.close(), pipeline.close()]),
  );
  expect(log).toEqual(["setup", 50, "flush", 5, "flush", "teardown"]);
  await expect(pipeline.process([1])).rejects.toThrow(/closed/);
});

test("open rejects when setup does", async () => {
  const composer = positive.apply("Step", { setup: async () => fail(broken), process: () => [] });
  await expect(composer.open(recordingSinks())).rejects.toBe(broken);
});

test("the failure limit spans the calls, and counts afresh once a call has rejected", async () => {
  const sinks = recordingSinks();
  const pipeline = await positive.withFailureLimit({ count: 1 }).open(sinks);
  await settle(pipeline.process([-1, 1]));
  expect(await rejectionOf(settle(pipeline.process([-2])))).toBeInstanceOf(FailureLimitError);
  await settle(pipeline.process([2]));
  expect(sinks.outputs.items).toEqual([1, 2]);
  expect(inputsOf(sinks.failures.items)).toEqual(["-1", "-2"]);
});

test.each(["outputs", "failures"])("a batch can be sent again after the sink of %s threw", async (which) => {
  const sinks = { ...recordingSinks(), [which]: recordingSink(vi.fn().mockRejectedValueOnce(broken)) };
  const pipeline = await positive.open(sinks);
  await rejectionOf(settle(pipeline.process([1, -1])));
  await settle(pipeline.process([1, -1]));
  expect(sinks[which].items).toHaveLength(1);
});

test("nothing of an aborted call reaches the next", async () => {
  const sinks = recordingSinks();
  const pipeline = await CollectionComposer.create()
    .withConcurrency(4)
    .map("Wait", (ms) => (ms === Infinity ? never() : delay(ms).then(() => ms)))
    .mapBatch("Batch", (all) => all, { size: 100 })
    .open(sinks);
  const controller = new AbortController();
  setTimeout(() => controller.abort(broken), 10);
  const aborted = pipeline.process([5, 50, Infinity, 60, 70, 80], { signal: controller.signal });
  expect(await rejectionOf(settle(aborted))).toBe(broken);
  await settle(pipeline.process([100, 101]));
  expect([sinks.outputs.items, sinks.failures.items]).toEqual([[100, 101], []]);
});

test("a call after one that catchIf rejected starts clean", async () => {
  const sinks = recordingSinks();
  const pipeline = await CollectionComposer.create()
    .flatMap("Twice", (n) => [n, n])
    .map("Step", (n) => (n === 2 ? fail(broken) : n), { catchIf: () => false })
    .open(sinks);
  expect(await rejectionOf(settle(pipeline.process([1, 2, 3])))).toBe(broken);
  await settle(pipeline.process([4]));
  expect(sinks.outputs.items).toEqual([1, 1, 4, 4]);
});
