import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CollectionComposer, defineJob, memoryDeadLetters } from "../src/index.ts";
import {
  contentsOf,
  delay,
  fail,
  range,
  recordingSink,
  refusingSink,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

/** Events such as "a1", whose key is their letter. */
const keyed = (apply, options?) =>
  CollectionComposer.create<string>()
    .withKey((event) => event[0], options)
    .map("Apply", apply)
    .withConcurrency(4);
const failOn =
  (...bad) =>
  (event) =>
    bad.includes(event) ? fail() : event;
const stepsOf = async (queue) =>
  (await contentsOf(queue)).map((failure) => `${failure.inputElement} ${failure.pipelineStep}`);

async function heldQueue() {
  const queue = memoryDeadLetters();
  await settle(keyed(failOn("a1")).over(["a1", "b1", "a2", "a3"]).run({ failures: queue }));
  return queue;
}

async function run(composer, input, failures) {
  const outputs = recordingSink();
  await settle(composer.over(input).run({ outputs, failures }));
  return outputs.items;
}

async function replay(composer, queue, query?) {
  const outputs = recordingSink();
  return { ...(await settle(composer.replay(queue, { outputs, query }))), outputs: outputs.items };
}

test("each key's elements go one at a time and in order, through slow steps, fan-outs, batches and replays", async () => {
  const event = fc.record({
    key: fc.nat(3),
    waits: fc.array(fc.nat(20), { minLength: 2, maxLength: 2 }),
    parts: fc.nat(2),
    fails: fc.nat(9),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(event, { maxLength: 40 }),
      fc.boolean(),
      fc.boolean(),
      async (events, ordered, splitsFirst) => {
        const applied = range(4).map(() => []);
        const busy = new Set();
        const tried = new Set();
        const split = (composer) =>
          composer.flatMap("Split", (one) => range(one.parts).map((part) => ({ ...one, part })));
        const before = CollectionComposer.create().map("Before", (one) =>
          delay(one.waits[0]).then(() => one),
        );
        const withKey = (composer) => composer.withKey(({ key }) => key);
        const composer = (splitsFirst ? withKey(split(before)) : split(withKey(before)))
          .mapBatch("Look up", async (all) => all, { size: 3 })
          .map("Apply", async ({ key, at, part, waits, fails }) => {
            if (busy.has(key)) applied[key].push("overlap");
            busy.add(key);
            await delay(waits[1]);
            busy.delete(key);
            if (fails === part && !tried.has(at) && tried.add(at)) fail();
            applied[key].push(`${at}.${part}`);
          })
          .withConcurrency(5, { ordered });
        const numbered = events.map((one, at) => ({ ...one, at }));
        const queue = memoryDeadLetters();
        await run(composer, numbered, queue);
        for (let round = 0; round <= events.length && (await queue.count()) > 0; round++)
          await replay(composer, queue);
        const expected = (key) =>
          numbered
            .filter((one) => one.key === key)
            .flatMap(({ at, parts }) => range(parts).map((part) => `${at}.${part}`));
        expect(applied).toEqual(range(4).map(expected));
      },
    ),
    { seed: 17, numRuns: 150 },
  );
});

test("a busy key does not keep the others waiting", async () => {
  const started = new Map();
  const apply = (event) => (started.set(event, Date.now()), delay(1));
  await settle(
    keyed(apply)
      .over([...range(1000).map((n) => `a${n}`), "b1"])
      .getResult(),
  );
  expect(started.get("b1")).toBe(0);
});

test("a busy key does not make the run read without bound", async () => {
  let read = 0;
  function* endless() {
    for (;;) yield `a${read++}`;
  }
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 10);
  await expect(
    settle(
      keyed(() => delay(1000))
        .over(endless())
        .getResult({ signal: abort.signal }),
    ),
  ).rejects.toThrow();
  expect(read).toBe(8192);
});

describe("once a key has a dead letter", () => {
  test("its next elements are held, and others pass", async () => {
    expect(await stepsOf(await heldQueue())).toEqual(["a1 Apply", "a2 (held)", "a3 (held)"]);
  });

  test("they are held in a later run too", async () => {
    expect(await run(keyed(failOn()), ["a4", "b2"], await heldQueue())).toEqual(["b2"]);
  });

  test("they count towards no limit", async () => {
    const { failures } = await settle(
      keyed(failOn("a0"))
        .withFailureLimit({ count: 1 })
        .over(range(9).map((n) => `a${n}`))
        .getResult(),
    );
    expect(failures).toHaveLength(9);
  });

  test("it is free as soon as anyone has removed them", async () => {
    const queue = memoryDeadLetters();
    const outputs = recordingSink();
    const pipeline = await keyed(failOn("a1")).open({ outputs, failures: queue });
    await settle(pipeline.process(["a1", "a2"]));
    await queue.remove((await contentsOf(queue)).map(({ id }) => id));
    await settle(pipeline.process(["a3"]));
    expect(outputs.items).toEqual(["a3"]);
  });

  test("from its sink, later runs hold it too", async () => {
    const queue = memoryDeadLetters();
    await settle(
      keyed(failOn())
        .over(["a1"])
        .run({ outputs: refusingSink(() => true), failures: queue }),
    );
    expect(await run(keyed(failOn()), ["a2"], queue)).toEqual([]);
  });

  test("hold: false lets them pass, and still records the key", async () => {
    const queue = memoryDeadLetters();
    expect(await run(keyed(failOn("a1"), { hold: false }), ["a1", "a2"], queue)).toEqual(["a2"]);
    expect(await contentsOf(queue)).toMatchObject([{ key: "a" }]);
  });
});

describe("a replay", () => {
  test("of the first takes the held ones along", async () => {
    expect(await replay(keyed(failOn()), await heldQueue(), { step: "Apply" })).toMatchObject({
      fixed: 3,
      outputs: ["a1", "a2", "a3"],
    });
  });

  test("stops at one that fails, which keeps its place", async () => {
    const queue = await heldQueue();
    expect(await replay(keyed(failOn("a2")), queue)).toMatchObject({
      outputs: ["a1"],
      failedAgain: 1,
      skipped: 1,
    });
    expect((await replay(keyed(failOn()), queue)).outputs).toEqual(["a2", "a3"]);
  });

  test("skips one while an earlier one remains", async () => {
    expect(await replay(keyed(failOn()), await heldQueue(), { step: "(held)" })).toMatchObject({
      fixed: 0,
      skipped: 2,
    });
  });

  test("stops at one that now fails before it has a key", async () => {
    const parsing = (parse) =>
      CollectionComposer.create()
        .map("Parse", parse)
        .withKey((event) => event[0])
        .map("Apply", failOn("a1"));
    const queue = memoryDeadLetters();
    await run(parsing(String), ["a1", "a2"], queue);
    expect((await replay(parsing(failOn("a1")), queue)).outputs).toEqual([]);
  });
});

test("an element with no key fails, and names withKey", async () => {
  const { failures } = await settle(
    CollectionComposer.of([{}])
      .withKey(({ id }) => id)
      .map("Apply", String)
      .getResult(),
  );
  expect(failures).toMatchObject([{ exceptionMessage: expect.stringContaining("withKey") }]);
});

test("a key that is a credential is masked", async () => {
  const composer = CollectionComposer.of([{ token: "abcdefgh12345678" }]).withKey(({ token }) => token);
  expect((await settle(composer.map("Apply", () => fail()).getResult())).failures).toMatchObject([
    { key: "[REDACTED]" },
  ]);
});

test("a key at the very end holds what follows a refused output", async () => {
  const queue = memoryDeadLetters();
  const composer = CollectionComposer.create()
    .map("Copy", String)
    .withKey(([key]) => key);
  await settle(composer.over(["a1"]).run({ outputs: refusingSink(() => true), failures: queue }));
  expect(await run(composer, ["a2", "b1", ""], queue)).toEqual(["b1"]);
  expect(await stepsOf(queue)).toEqual(["a1 (output)", "a2 (held)", " (output)"]);
});

test("a redelivered record is not held behind its own dead letter", async () => {
  const queue = memoryDeadLetters();
  const pipeline = await keyed(failOn("a1")).open({ failures: queue });
  const delivery = { batches: () => [["a1", "a2"].map((value) => ({ value, id: value }))] };
  await settle(pipeline.process(delivery));
  await settle(pipeline.process(delivery));
  expect(await stepsOf(queue)).toEqual(["a1 Apply", "a2 (held)"]);
});

test("a stopped job leaves the elements that wait behind a busy key to its next run", async () => {
  const records = range(500).map((n) => ({ value: `${n === 20 ? "b" : "a"}${n}`, position: n + 1 }));
  const applied = [];
  const outputs = recordingSink();
  const job = defineJob({
    name: "events",
    source: { batches: ({ from = 0 }) => [records.slice(from)] },
    pipeline: keyed((event) => delay(100).then(() => (applied.push(event), event))),
    outputs,
    deadLetters: memoryDeadLetters(),
  });
  const stop = new AbortController();
  setTimeout(() => stop.abort(), 250);
  // As far as the last one that has begun, so that none runs twice.
  expect(await settle(job.run({ stop: stop.signal }))).toMatchObject({ elements: 21 });
  await settle(job.run());
  expect(outputs.items).toEqual(records.map(({ value }) => value));
  expect(applied).toHaveLength(500);
});

test("again, on a source without positions, frees no key for later runs", async () => {
  const outputs = recordingSink();
  const deadLetters = memoryDeadLetters();
  const runOver = (value, options?) => {
    const source = { batches: () => [[{ value }]] };
    const job = defineJob({ name: "events", source, pipeline: keyed(failOn("a1")), outputs, deadLetters });
    return settle(delay(1).then(() => job.run(options)));
  };
  await runOver("a1");
  await runOver("b1", { again: true });
  await runOver("a2");
  expect(outputs.items).toEqual(["b1"]);
});
