import { describe, expect, test, vi } from "vitest";
import {
  batchSink,
  CollectionComposer,
  cborCoder,
  Failure,
  jsonCoder,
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
  refusingSink,
  rejectionOf,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

const broken = new Error("broken");
const same = (element) => element;
const failOn =
  (...bad) =>
  (element) =>
    bad.includes(element) ? fail() : element;
const bytesOnly = CollectionComposer.create().withEncodedElements();
const tracked = bytesOnly.withOriginElement();

/** Runs a pipeline, and queues its failures as a file would give them back. */
async function firstRun(composer, source, outputs = recordingSink()) {
  const failures = recordingSink();
  await settle(composer.over(source).run({ outputs, failures }));
  const readBack = failures.items.map((failure) => Failure.fromJSON(JSON.parse(JSON.stringify(failure))));
  return memoryDeadLetters(readBack);
}

/** A replay's result, with the outputs that it stored and the failures that it left. */
async function replayed(composer, queue, options = {}) {
  const outputs = recordingSink();
  const result = await settle(composer.replay(queue, { outputs, ...options }));
  return { ...result, outputs: outputs.items, left: await contentsOf(queue) };
}

/** A queue of the numbers below `count`, which all failed at the step "Step". */
const queueOf = (count) => firstRun(tracked.map("Step", fail), range(count));

test("a fixed failure gives its output and leaves the queue, so a second replay does nothing", async () => {
  const queue = await firstRun(tracked.map("Step", failOn(2)), [1, 2, 3]);
  const fixed = tracked.map("Step", same);
  const counts = { failedAgain: 0, skipped: 0, skips: [], left: [] };
  expect(await replayed(fixed, queue)).toEqual({ ...counts, fixed: 1, outputs: [2] });
  expect(await replayed(fixed, queue)).toEqual({ ...counts, fixed: 0, outputs: [] });
});

describe("a step that mutates its element and then throws replays it as it was", () => {
  const raise = (isFixed) => (order) => {
    order.total *= 2;
    return isFixed ? order.total : fail();
  };
  const mutating = (composer) => composer.map("Tax", (order) => (order.total++, order));

  test.each([
    ["with an origin", mutating(tracked), {}],
    ["with an origin, from its step", mutating(tracked), { from: "step" }],
    ["without an origin", mutating(bytesOnly), {}],
    ["after a fan-out", mutating(tracked.flatMap("Copy", (order) => [order, null]).filter("Some", same)), {}],
  ])("%s", async (_, start, options) => {
    const stillBroken = start.map("Raise", raise(false), { retry: { attempts: 2 } });
    const queue = await firstRun(stillBroken, [{ total: 9 }]);
    expect(await replayed(stillBroken, queue, options)).toMatchObject({ failedAgain: 1 });
    expect(await replayed(start.map("Raise", raise(true)), queue, options)).toMatchObject({ outputs: [20] });
  });
});

test("it starts from bytes and not from text, which is masked and loses types", async () => {
  const element = {
    password: "hunter2hunter2",
    map: new Map([[1, 2]]),
    big: 7n,
    raw: Buffer.from([1]),
    set: new Set([1]),
  };
  const queue = await firstRun(tracked.map("Step", fail), [element]);
  expect((await replayed(tracked.map("Step", same), queue)).outputs).toStrictEqual([element]);
});

test("two equal source records both come back", async () => {
  const queue = await firstRun(tracked.map("Step", fail), ["twin", "twin"]);
  expect(await replayed(tracked.map("Step", same), queue)).toMatchObject({
    fixed: 2,
    outputs: ["twin", "twin"],
  });
});

test("an origin in the middle restarts there, and the steps before it do not run", async () => {
  const charge = vi.fn((n) => n * 10);
  const start = bytesOnly
    .map("Charge", charge)
    .withOriginElement()
    .map("Add", (n) => n + 1);
  const queue = await firstRun(start.map("Step", fail), [1]);
  expect((await replayed(start.map("Step", same), queue)).outputs).toEqual([11]);
  expect(charge).toHaveBeenCalledOnce();
});

test("a fault in an earlier step is fixed from the origin, and not from the step", async () => {
  const pipeline = (parse) => tracked.map("Parse", parse).map("Check", failOn(Number.NaN));
  const queue = await firstRun(pipeline(Number), ["7,5"]);
  const fixed = pipeline((text) => Number(text.replace(",", ".")));
  expect(await replayed(fixed, queue, { from: "step" })).toMatchObject({ failedAgain: 1, outputs: [] });
  expect(await replayed(fixed, queue)).toMatchObject({ fixed: 1, outputs: [7.5] });
});

test("where the origin has no bytes it resumes at its step", async () => {
  const start = tracked.map("Host", (url) => url.host);
  const queue = await firstRun(start.map("Step", fail), [new URL("https://example.com/a")]);
  expect(await replayed(start.map("Step", same), queue)).toMatchObject({
    fixed: 1,
    outputs: ["example.com"],
  });
});

describe("a fix that changes the steps around the origin", () => {
  const tag = (letter) => (text) => text + letter;
  const atSource = tracked;
  const afterA = bytesOnly.map("A", tag("a")).withOriginElement();

  test.each([
    { why: "a new first step runs", before: atSource, after: atSource.map("New", tag("n")), output: "xnb" },
    {
      why: "so does one after a later origin",
      before: afterA,
      after: afterA.map("New", tag("n")),
      output: "xanb",
    },
    {
      why: "an origin moved up repeats no step",
      before: afterA,
      after: atSource.map("A", tag("a")),
      output: "xab",
    },
    {
      why: "an origin left out repeats no step",
      before: afterA,
      after: bytesOnly.map("A", tag("a")),
      output: "xab",
    },
  ])("$why, also for a failure that has failed again", async ({ before, after, output }) => {
    const queue = await firstRun(before.map("B", fail), ["x"]);
    expect(await replayed(after.map("B", fail), queue)).toMatchObject({ failedAgain: 1 });
    expect(await replayed(after.map("B", tag("b")), queue)).toMatchObject({ outputs: [output], left: [] });
  });

  test("a pipeline that gains an earlier stage, with an origin of its own, does not repeat that", async () => {
    const queue = await firstRun(atSource.map("B", fail), ["xa"]);
    const joined = atSource.map("A", tag("a")).withOriginElement().map("B", tag("b"));
    expect(await replayed(joined, queue)).toMatchObject({ outputs: ["xab"] });
  });

  test("an origin moved down skips no step", async () => {
    const queue = await firstRun(atSource.map("A", tag("a")).map("B", fail), ["x"]);
    expect(await replayed(afterA.map("B", tag("b")), queue)).toMatchObject({ outputs: ["xab"] });
  });
});

describe("after a fan-out", () => {
  const words = tracked.flatMap("Split", (line) => line.split(" "));

  test("the siblings that succeeded are not output again, and those that failed each run", async () => {
    const queue = await firstRun(words.map("Step", failOn("b", "d")), ["a b c", "d d e"]);
    expect(await replayed(words.map("Step", same), queue)).toMatchObject({
      fixed: 3,
      outputs: ["b", "d", "d"],
    });
  });

  test('from: "origin" runs each origin once, and settles its failures together', async () => {
    const queue = await firstRun(words.map("Step", failOn("b", "c", "x", "y")), ["a b c", "x y"]);
    expect(await replayed(words.map("Step", failOn("y")), queue, { from: "origin" })).toMatchObject({
      fixed: 2,
      failedAgain: 2,
      outputs: ["a", "b", "c", "x"],
      left: [{ inputElement: "y", fannedOut: true }],
    });
  });

  test("failures of one origin run once however far apart they are in the queue", async () => {
    const failures = await contentsOf(
      await firstRun(
        words.map("Step", fail),
        range(300).map((n) => `a${n} b${n}`),
      ),
    );
    const queue = memoryDeadLetters(
      failures.toSorted((a, b) => a.inputElement.localeCompare(b.inputElement)),
    );
    const { fixed, outputs, left } = await replayed(words.map("Step", same), queue, { from: "origin" });
    expect([fixed, outputs.length, new Set(outputs).size, left]).toEqual([600, 600, 600, []]);
  });

  test("a child with no bytes stays, since its origin would repeat its siblings", async () => {
    const urls = words.map("Url", (path) => new URL(path, "https://example.com"));
    const queue = await firstRun(
      urls.map("Step", (url) => failOn("/b")(url.pathname)),
      ["a b"],
    );
    expect(await replayed(urls.map("Step", same), queue)).toMatchObject({ skipped: 1, outputs: [] });
  });

  test("that first happens in a replay, the next replay repeats no output", async () => {
    const queue = await firstRun(tracked.flatMap("Split", fail), ["a b c"]);
    const asksForNoBytes = CollectionComposer.create().flatMap("Split", (line) => line.split(" "));
    expect(await replayed(asksForNoBytes.map("Step", failOn("b")), queue)).toMatchObject({
      failedAgain: 1,
      outputs: ["a", "c"],
      left: [{ inputElement: "b", originElement: "a b c", fannedOut: true }],
    });
    expect(await replayed(words.map("Step", same), queue)).toMatchObject({ outputs: ["b"], left: [] });
  });

  test("a child that fails again is still fanned out", async () => {
    const queue = await firstRun(words.map("Step", failOn("b")), ["a b"]);
    expect((await replayed(words.map("Step", fail), queue)).left).toMatchObject([{ fannedOut: true }]);
    expect((await replayed(words.map("Step", same), queue)).outputs).toEqual(["b"]);
  });

  test("a child with an origin of its own restarts there, alone", async () => {
    const start = words.withOriginElement().map("Shout", (word) => word.toUpperCase());
    const queue = await firstRun(start.map("Step", failOn("B", "C")), ["a b c"]);
    expect((await replayed(start.map("Step", same), queue)).outputs).toEqual(["B", "C"]);
  });
});

test("a failure that fails again, twice, inherits its origin and context and is then fixed", async () => {
  const pipeline = (first, second) => tracked.map("First", first).map("Second", second);
  const source = { batches: () => [[{ value: 1, context: { line: 7 } }]] };
  const queue = await firstRun(pipeline(fail, same), source);
  const [first] = await contentsOf(queue);
  const { originId, originElementBytes } = first;
  const ids = new Set([first.id]);
  for (const attempts of [2, 3]) {
    const { left, ...result } = await replayed(pipeline(String, fail).withConcurrency(2), queue);
    expect(result).toMatchObject({ fixed: 0, failedAgain: 1, outputs: [] });
    expect(left).toMatchObject([
      {
        pipelineStep: "Second",
        originStep: "First",
        originElement: "1",
        originId,
        originElementBytes,
        attempts,
      },
    ]);
    expect(left[0].context).toEqual({ line: 7 });
    ids.add(left[0].id);
  }
  expect(ids.size).toBe(3);
  expect(await replayed(pipeline(String, same), queue)).toMatchObject({ fixed: 1, outputs: ["1"], left: [] });
});

test("a failure that fails again keeps its bytes, though only the queue gets them unasked", async () => {
  const queue = await firstRun(bytesOnly.map("Step", fail), [{ a: 1 }]);
  const table = recordingSink();
  const { left } = await replayed(CollectionComposer.create().map("Step", fail), queue, {
    failures: [table, queue],
  });
  expect(left.map((failure) => cborCoder.decode(failure.inputElementBytes))).toEqual([{ a: 1 }]);
  expect(table.items).toMatchObject([{ id: left[0].id, inputElementBytes: null }]);
});

test("an element that is now filtered out counts as fixed", async () => {
  const result = await replayed(tracked.filter("Step", same), await queueOf(2));
  expect(result).toMatchObject({ fixed: 2, outputs: [1], left: [] });
});

test.each([
  ["its origin", tracked],
  ["that step", bytesOnly],
])("an element that failed in mapBatch replays from %s, in a batch", async (_, start) => {
  const pipeline = (fn) => start.map("Text", String).mapBatch("Batch", fn, { size: 10 });
  const queue = await firstRun(
    pipeline((batch) => batch.map((text) => (text === "1" ? text : broken))),
    range(3),
  );
  const fixed = vi.fn(same);
  expect((await replayed(pipeline(fixed), queue)).outputs).toEqual(["0", "2"]);
  expect([fixed.mock.calls.length, Date.now()]).toEqual([1, 0]);
});

test("setup, flush and teardown run in a replay", async () => {
  const log = [];
  const composer = tracked.apply("Step", {
    setup: () => 100,
    process: (n, base) => [base + n],
    flush: () => log.push("flush"),
    teardown: () => log.push("teardown"),
  });
  expect((await replayed(composer, await queueOf(2))).outputs).toEqual([100, 101]);
  expect(log).toEqual(["flush", "teardown"]);
});

describe("an output that its sink refused", () => {
  test.each([
    ["restarts from its origin", tracked, {}, [20]],
    ['goes straight to the outputs with from: "step"', tracked, { from: "step" }, [-2]],
    ["goes straight to the outputs where it has no origin", bytesOnly, {}, [-2]],
  ])("%s", async (_, start, options, outputs) => {
    const scale = (factor) => start.map("Scale", (n) => n * factor);
    const queue = await firstRun(
      scale(-1),
      [1, 2],
      refusingSink((n) => n === -2),
    );
    expect(await replayed(scale(10), queue, options)).toMatchObject({ fixed: 1, outputs, left: [] });
  });

  test("in the replay has failed again", async () => {
    const queue = await queueOf(2);
    const result = await replayed(tracked.map("Step", same), queue, {
      outputs: refusingSink((n) => n === 1),
    });
    expect(result).toMatchObject({
      fixed: 1,
      failedAgain: 1,
      left: [{ pipelineStep: "(output)", attempts: 2 }],
    });
    expect((await replayed(tracked.map("Step", same), queue)).outputs).toEqual([1]);
  });
});

describe("a failure that cannot run stays as it was, with the reason", () => {
  const coder = (decode) => ({ name: "custom", encode: (value) => jsonCoder.encode(value), decode });
  const coded = tracked.setCoder(coder((bytes) => jsonCoder.decode(bytes)));
  const named = (name) => CollectionComposer.create({ name }).withEncodedElements();
  const unreadable = { batches: () => [range(2).map(() => ({ error: broken, bytes: Uint8Array.of(1) }))] };

  test.each([
    {
      why: "no bytes",
      before: CollectionComposer.create(),
      reason: /"Step" has no bytes.*withEncodedElements/,
    },
    { why: "an instance with no coder", source: [new URL("a:b"), new URL("a:c")], reason: /setCoder/ },
    {
      why: "no origin to force",
      before: bytesOnly,
      options: { from: "origin" },
      reason: /withOriginElement/,
    },
    { why: "a renamed step", step: "Renamed", reason: /no step "Step"/ },
    { why: "an unknown coder", before: coded, reason: /coder "custom" is unknown/ },
    {
      why: "bytes that do not decode",
      before: coded,
      after: tracked.setCoder(coder(() => fail("Bad header: password=hunter2hunter2"))),
      reason: /cannot decode.*Bad header: password=\[REDACTED\]/,
    },
    { why: "an unreadable record", source: unreadable, reason: /could not be read from its source/ },
    { why: "another pipeline's", before: named("a"), after: named("b"), reason: /pipeline "a".*is "b"/ },
    { why: "a named pipeline's", before: named("a"), reason: /pipeline "a".*has no name/ },
  ])(
    "$why",
    async ({ before = tracked, after = tracked, source = [1, 2], step = "Step", options, reason }) => {
      const queue = await firstRun(before.map("Step", fail), source);
      const left = await contentsOf(queue);
      const skips = [{ reason: expect.stringMatching(reason), count: 2 }];
      const expected = { fixed: 0, failedAgain: 0, skipped: 2, skips, outputs: [], left };
      const composer = after.map(step, same);
      expect(await replayed(composer, queue, options)).toEqual(expected);
      expect(await replayed(composer, queue, { ...options, dryRun: true })).toEqual({
        ...expected,
        replayable: 0,
      });
    },
  );

  test("while the others run, and the commonest reason is first", async () => {
    const byHand = (step) => Failure.from(step, step, broken).withEncodedInputElement(step);
    const queue = memoryDeadLetters(["Old", "Older", "Step", "Older"].map(byHand));
    expect(await replayed(named("any").map("Step", same), queue)).toMatchObject({
      fixed: 1,
      skipped: 3,
      outputs: ["Step"],
      skips: [
        { reason: expect.stringContaining('"Older"'), count: 2 },
        { reason: expect.stringContaining('"Old"'), count: 1 },
      ],
    });
  });
});

test("a query chooses what is replayed", async () => {
  const queue = await firstRun(tracked.map("A", failOn(0, 2, 4)).map("B", fail), range(5));
  const { outputs, left } = await replayed(tracked.map("A", same).map("B", same), queue, {
    query: { step: "A", limit: 2 },
  });
  expect([outputs, inputsOf(left)]).toEqual([
    [0, 2],
    ["1", "3", "4"],
  ]);
});

test("it takes only the failures present when it starts", async () => {
  const queue = await queueOf(600);
  const newcomers = await contentsOf(await queueOf(1));
  const step = vi.fn(() => queue.write(newcomers).then(() => fail(0)));
  const { failedAgain, left } = await replayed(tracked.map("Step", step), queue);
  expect([failedAgain, step.mock.calls.length, left.length]).toEqual([600, 600, 601]);
});

test("a failure that arrives while it counts the queue is left for the next replay", async () => {
  const queue = await queueOf(2);
  const newcomers = await contentsOf(await queueOf(1));
  async function* read(query) {
    yield* queue.read(query);
    await queue.write(newcomers);
  }
  expect(await replayed(tracked.map("Step", same), { ...queue, read })).toMatchObject({
    fixed: 2,
    left: newcomers,
  });
});

test("a step cannot reach the stored bytes through a coder that builds its value on them", async () => {
  const start = tracked.setCoder({ name: "view", encode: same, decode: same });
  const zeroing = start.map("Step", (bytes) => fail(bytes.fill(0)));
  const queue = await firstRun(zeroing, [Uint8Array.of(7)]);
  await replayed(zeroing, queue);
  expect((await replayed(start.map("Step", same), queue)).outputs).toEqual([Uint8Array.of(7)]);
});

test("a failure that a queue holds twice runs once", async () => {
  let rows = await contentsOf(await queueOf(1));
  rows.push(rows[0]);
  const queue = {
    write: async (batch) => void rows.push(...batch),
    async *read() {
      yield* rows;
    },
    remove: async (ids) => void (rows = rows.filter(({ id }) => !ids.includes(id))),
  };
  expect(await replayed(tracked.map("Step", same), queue)).toMatchObject({ outputs: [0], left: [] });
});

test("two replays at once run each failure once", async () => {
  const queue = await queueOf(5);
  const outputs = recordingSink();
  const composer = tracked.map("Step", (n) => delay(10).then(() => n));
  const results = await settle(Promise.all(range(2).map(() => composer.replay(queue, { outputs }))));
  expect([results.map(({ fixed }) => fixed), outputs.items]).toEqual([[5, 0], range(5)]);
});

test("a dry run counts what would run, calls no step or hook, and changes nothing", async () => {
  const queue = await queueOf(3);
  const before = await contentsOf(queue);
  const spy = vi.fn();
  const composer = tracked.apply("Step", { setup: spy, process: spy, flush: spy, teardown: spy });
  const result = await settle(composer.replay(queue, { dryRun: true, failures: { write: spy } }));
  expect(result).toEqual({ replayable: 3, fixed: 0, failedAgain: 0, skipped: 0, skips: [] });
  expect(spy).not.toHaveBeenCalled();
  expect(await contentsOf(queue)).toEqual(before);
});

test("progress counts what has been settled, out of the total", async () => {
  const queue = await queueOf(3);
  await queue.write([Failure.from("Step", "no bytes", broken)]);
  const reports = [];
  const composer = tracked.map("Step", (n) => delay(10).then(() => failOn(1)(n)));
  await replayed(composer, queue, { onProgress: (progress) => reports.push(progress) });
  expect(reports[0]).toMatchObject({ total: 4, fixed: 1, failedAgain: 0 });
  expect(reports.at(-1)).toEqual({ total: 4, fixed: 2, failedAgain: 1, skipped: 1 });
});

test("it rejects when onProgress does, also in a dry run", async () => {
  for (const dryRun of [true, false]) {
    const options = { dryRun, onProgress: async () => fail(broken) };
    expect(await rejectionOf(replayed(tracked.map("Step", same), await queueOf(1), options))).toBe(broken);
  }
});

test("rate limits how fast failures are sent in", async () => {
  const composer = tracked.map("Step", () => Date.now());
  const { outputs } = await replayed(composer, await queueOf(5), { rate: { limit: 2, perMs: 1000 } });
  expect(outputs).toEqual([0, 0, 1000, 1000, 2000]);
});

describe("a replay that ends early loses nothing", () => {
  const slow = tracked.map("Step", (n) => delay(100).then(() => n));
  const stuck = tracked.map("Step", (n) => (n === 2 ? never() : n));
  const fixed = tracked.map("Step", same);

  function abortAfter(ms) {
    const controller = new AbortController();
    setTimeout(() => controller.abort(broken), ms);
    return controller.signal;
  }

  /** Replays five failures, and checks that a second replay then gives exactly the rest. */
  async function interrupted(composer, options) {
    const queue = await queueOf(5);
    const outputs = recordingSink();
    const ending = await settle(composer.replay(queue, { outputs, ...options })).catch((error) => error);
    expect(vi.getTimerCount()).toBe(0);
    const rest = await replayed(fixed, queue);
    expect([...outputs.items, ...rest.outputs].toSorted((a, b) => a - b)).toEqual(range(5));
    return [ending, outputs.items];
  }

  const rate = { limit: 2, perMs: 60_000 };
  const resolved = (count) => [expect.objectContaining({ fixed: count }), range(count)];

  test("on abort it rejects, with finished work settled", async () => {
    expect(await interrupted(stuck, { signal: abortAfter(250) })).toEqual([broken, [0, 1]]);
  });

  test("on abort while it waits for its rate", async () => {
    expect(await interrupted(fixed, { rate, signal: abortAfter(250) })).toEqual([broken, [0, 1]]);
  });

  test("on stop it settles what it has begun, and resolves", async () => {
    expect(await interrupted(slow, { stop: abortAfter(250) })).toEqual(resolved(3));
  });

  test("on stop while it waits for its rate", async () => {
    expect(await interrupted(fixed, { rate, stop: abortAfter(250) })).toEqual(resolved(2));
  });

  test("when it was aborted or stopped beforehand", async () => {
    expect(await interrupted(slow, { signal: AbortSignal.abort(broken) })).toEqual([broken, []]);
    expect(await interrupted(slow, { stop: AbortSignal.abort() })).toEqual(resolved(0));
  });

  test("when setup throws", async () => {
    const composer = fixed.apply("Later", { setup: () => fail(broken), process: () => [] });
    expect(await interrupted(composer, {})).toEqual([broken, []]);
  });

  test("when catchIf declines an error", async () => {
    const composer = tracked.map("Step", (n) => (n === 2 ? fail(broken) : n), { catchIf: () => false });
    expect(await interrupted(composer, {})).toEqual([broken, [0, 1]]);
  });

  test("when the output sink throws halfway", async () => {
    const queue = await queueOf(5);
    const table = [];
    const outputs = batchSink("table", (rows) => (table.length < 2 ? table.push(...rows) : fail(broken)));
    expect(await rejectionOf(settle(slow.replay(queue, { outputs })))).toBe(broken);
    expect([table, inputsOf(await contentsOf(queue))]).toEqual([
      [0, 1],
      ["2", "3", "4"],
    ]);
  });

  test("an output sink that threw is not written to again", async () => {
    const write = vi.fn().mockImplementationOnce(() => delay(250).then(() => fail(broken)));
    expect(await interrupted(slow.withConcurrency(2), { outputs: { write } })).toEqual([broken, []]);
    expect(write).toHaveBeenCalledOnce();
  });

  test("when the queue cannot store a new failure, the old one stays", async () => {
    const queue = await queueOf(1);
    const before = await contentsOf(queue);
    const full = { ...queue, write: async () => fail(broken) };
    expect((await rejectionOf(replayed(tracked.map("Step", fail), full))).cause).toBe(broken);
    expect(await contentsOf(queue)).toEqual(before);
  });

  test("when another failure sink throws, the queue has the new failure alone", async () => {
    const queue = await queueOf(1);
    const failures = recordingSink(() => fail(broken));
    expect((await rejectionOf(replayed(tracked.map("Step", fail), queue, { failures }))).cause).toBe(broken);
    expect(await contentsOf(queue)).toMatchObject([{ attempts: 2 }]);
  });

  test("when the queue cannot remove, it rejects", async () => {
    const queue = { ...(await queueOf(1)), remove: async () => fail(broken) };
    expect(await rejectionOf(replayed(fixed, queue))).toBe(broken);
  });

  test("while it waits for another replay's lock", async () => {
    const queue = await queueOf(1);
    await queue.lock();
    const composer = tracked.map("Step", never);
    expect(await rejectionOf(replayed(composer, queue, { signal: abortAfter(10) }))).toBe(broken);
    expect(await replayed(composer, queue, { stop: abortAfter(10) })).toMatchObject({ fixed: 0, left: [{}] });
  });
});

test("nothing leaves the queue until its outputs and new failures are stored", async () => {
  const queue = await queueOf(2);
  const log = [];
  const slowly = (name, work) => (batch) => delay(10).then(() => (log.push(name), work(batch)));
  const watched = {
    ...queue,
    write: slowly("failures", (batch) => queue.write(batch)),
    remove: (ids) => (log.push("remove"), queue.remove(ids)),
  };
  await replayed(tracked.map("Step", failOn(1)), watched, {
    outputs: { write: slowly("outputs", () => {}) },
  });
  expect(log).toEqual(["outputs", "failures", "remove"]);
});
