import { describe, expect, test, vi } from "vitest";
import {
  batchSink,
  CollectionComposer,
  cborCoder,
  FailureSinkError,
  memoryDeadLetters,
} from "../src/index.ts";
import {
  contentsOf,
  delay,
  fail,
  inputsOf,
  never,
  range,
  recordingSink,
  recordingSinks,
  refusingSink,
  rejectionOf,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

const broken = new Error("disk full");
const evens = (count) => CollectionComposer.of(range(count)).map("Even", (n) => (n % 2 ? fail() : n));

describe("run", () => {
  test("writes in order, one batch at a time and never an empty one, and closes no sink", async () => {
    let writing = 0;
    const outputs = recordingSink(async (batch) => {
      expect([++writing, batch.length > 0]).toEqual([1, true]);
      await delay(10);
      writing--;
    });
    const failures = { write: vi.fn(), close: vi.fn() };
    const stats = await settle(CollectionComposer.of(range(5000)).run({ outputs, failures }));
    expect([outputs.items, stats.outputs]).toEqual([range(5000), 5000]);
    expect(outputs.batches.length).toBeGreaterThan(1);
    expect(failures.write).not.toHaveBeenCalled();
    expect(failures.close).not.toHaveBeenCalled();
  });

  test("keeps the results of one source element in one batch", async () => {
    const sinks = recordingSinks();
    await settle(CollectionComposer.of([700, 700, 3000, 700]).flatMap("Count", range).run(sinks));
    expect(sinks.outputs.items).toHaveLength(5100);
    expect(sinks.outputs.batches.map(([first]) => first)).toEqual(sinks.outputs.batches.map(() => 0));
  });

  test("counts and drops outputs when it has no sink for them", async () => {
    const stats = await settle(evens(4).run({ failures: memoryDeadLetters() }));
    expect(stats).toMatchObject({ outputs: 2, failures: 2 });
  });

  test("reports progress after each batch, ending with the final counts", async () => {
    const sinks = recordingSinks();
    const reports = [];
    const stats = await settle(
      CollectionComposer.of(range(3000)).run({ ...sinks, onProgress: (now) => reports.push(now) }),
    );
    expect(reports).toHaveLength(sinks.outputs.batches.length);
    expect(reports[0].outputs).toBeLessThan(3000);
    expect(reports.at(-1)).toEqual(stats);
  });

  test.each([
    ["throws", () => fail(broken)],
    ["rejects", async () => fail(broken)],
  ])("rejects when onProgress %s", async (_, onProgress) => {
    expect(await rejectionOf(settle(evens(2).run({ ...recordingSinks(), onProgress })))).toBe(broken);
  });

  test("does not write again to an output sink that threw", async () => {
    const write = vi.fn(() => delay(10).then(() => fail(broken)));
    const run = CollectionComposer.of(range(5000)).run({ ...recordingSinks(), outputs: { write } });
    expect(await rejectionOf(settle(run))).toBe(broken);
    expect(write).toHaveBeenCalledOnce();
  });
});

describe("an output that its sink refuses", () => {
  test("becomes a failure at (output), with the sink's name, its origin and its bytes", async () => {
    const sinks = { ...recordingSinks(), outputs: refusingSink(({ n }) => n === 4) };
    const composer = evens(8)
      .withOriginElement()
      .withEncodedElements()
      .map("Wrap", (n) => ({ n }));
    const stats = await settle(composer.run(sinks));
    expect(sinks.outputs.items).toEqual([{ n: 0 }, { n: 2 }, { n: 6 }]);
    const refused = sinks.failures.items.filter((failure) => failure.pipelineStep === "(output)");
    expect(refused).toMatchObject([
      { exceptionMessage: "refused", originElement: "4", context: { sink: "recording" }, attempts: 1 },
    ]);
    expect(cborCoder.decode(refused[0].inputElementBytes)).toEqual({ n: 4 });
    expect(stats).toMatchObject({ elements: 8, outputs: 3, failures: 5 });
  });

  test("fails once, even if the sink names it twice and empties its batch", async () => {
    const write = async (batch) => (batch.splice(0), [1, 1].map((index) => ({ index, error: broken })));
    const sinks = { ...recordingSinks(), outputs: { write } };
    expect(await settle(CollectionComposer.of(["a", "b"]).run(sinks))).toMatchObject({
      outputs: 1,
      failures: 1,
    });
    expect(inputsOf(sinks.failures.items)).toEqual(["b"]);
  });

  test.each([-1, 2, 0.5])("rejects the run if its index is %d", async (index) => {
    const outputs = { name: "table", write: async () => [{ index, error: broken }] };
    const run = CollectionComposer.of(["a", "b"]).run({ ...recordingSinks(), outputs });
    await expect(settle(run)).rejects.toThrow(/"table" refused the item at index/);
  });
});

describe("failure sinks", () => {
  const reporter = (write) => ({ stores: false, write });

  test("each store every failure once, and reporters come last", async () => {
    const slow = recordingSink(() => delay(100));
    const queue = memoryDeadLetters();
    const storedFirst = [];
    const report = reporter(async (batch) => void storedFirst.push(slow.items.length, batch.length));
    await settle(evens(4).run({ failures: [report, slow, queue, slow] }));
    expect(inputsOf(slow.items)).toEqual(["1", "3"]);
    expect((await contentsOf(queue)).map(({ id }) => id)).toEqual(slow.items.map(({ id }) => id));
    expect(storedFirst).toEqual([2, 2]);
  });

  test.each([
    ["throws", () => fail()],
    ["rejects", async () => fail()],
    ["refuses", async () => [{ index: 0, error: broken }]],
    ["hangs", never],
  ])("let the run end well when a reporter %s", async (_, write) => {
    const stats = await settle(evens(4).run({ failures: [reporter(write), memoryDeadLetters()] }));
    expect(stats.failures).toBe(2);
  });

  test("reject the run with those that one refused, though another has them", async () => {
    const picky = refusingSink((failure) => failure.inputElement === "3");
    const error = await rejectionOf(settle(evens(6).run({ failures: [memoryDeadLetters(), picky] })));
    expect(error).toBeInstanceOf(FailureSinkError);
    expect(error.message).toMatch(/"recording" did not store.*refused/);
    expect(inputsOf(error.failures)).toEqual(["3"]);
  });

  test("reject the run with every failure not stored, also those made during the write that threw", async () => {
    const call = vi.fn(() => fail(0));
    const failures = recordingSink(() => delay(10).then(() => fail(broken)));
    const error = await rejectionOf(
      settle(CollectionComposer.of(range(5000)).map("Fail", call).run({ failures })),
    );
    expect(error.cause).toBe(broken);
    expect(inputsOf(error.failures)).toEqual(range(call.mock.calls.length).map(String));
  });

  test("hand back what they did not store, even when the run was ending for another reason", async () => {
    const controller = new AbortController();
    const outputs = recordingSink(() => (controller.abort(), fail("outputs too")));
    const failures = recordingSink(() => fail(broken));
    const error = await rejectionOf(settle(evens(2).run({ outputs, failures, signal: controller.signal })));
    expect(inputsOf(error.failures)).toEqual(["1"]);
  });
});

describe("batchSink", () => {
  const constraint = new Error("constraint");
  const refuseIf = (error) => error === constraint;

  test("writes at most `size` items at a time, 500 by default", async () => {
    const write = vi.fn();
    await batchSink("table", write, { size: 2 }).write(range(5));
    await batchSink("table", write).write(range(501));
    expect(write.mock.calls.map(([rows]) => rows.length)).toEqual([2, 2, 1, 500, 1]);
  });

  test("halves a batch down to the bad rows, with no retry, and stores the others once, in order", async () => {
    const table = [];
    const bad = [0, 77, 299];
    const write = vi.fn((rows) =>
      rows.some((n) => bad.includes(n)) ? fail(constraint) : table.push(...rows),
    );
    const outputs = batchSink("table", write, { size: 128, refuseIf, retry: { attempts: 5 } });
    const sinks = { ...recordingSinks(), outputs };
    await settle(CollectionComposer.of(range(300)).run(sinks));
    expect(table).toEqual(range(300).filter((n) => !bad.includes(n)));
    expect(sinks.failures.items).toMatchObject(
      bad.map((n) => ({ inputElement: String(n), exception: constraint, context: { sink: "table" } })),
    );
    expect(write.mock.calls.length).toBeLessThan(50);
    expect(Date.now()).toBe(0);
  });

  test("retries any other error, and then throws it", async () => {
    const write = vi.fn().mockRejectedValueOnce(broken).mockResolvedValueOnce([]).mockRejectedValue(broken);
    const sink = batchSink("table", write, { retry: { attempts: 3 }, refuseIf });
    expect(await settle(sink.write([1, 2]))).toEqual([]);
    expect(await rejectionOf(settle(sink.write([3, 4])))).toBe(broken);
    expect(write.mock.calls.map(([rows]) => rows.join())).toEqual(["1,2", "1,2", "3,4", "3,4", "3,4"]);
  });

  test.each([undefined, { retry: { attempts: 3, retryIf: () => false } }])(
    "with %o refuses nothing and tries once",
    async (options) => {
      const write = vi.fn(() => fail(constraint));
      await expect(batchSink("table", write, options).write([1, 2])).rejects.toBe(constraint);
      expect(write).toHaveBeenCalledOnce();
    },
  );
});
