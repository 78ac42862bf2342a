import { describe, expect, test } from "vitest";
import { CollectionComposer, defineJob, memoryDeadLetters, OutageError } from "../src/index.ts";
import { delay, fail, range, recordingSink, rejectionOf, settle, useVirtualClock } from "./support.ts";

useVirtualClock();

const down = (fields = {}) => Object.assign(new Error("Service Unavailable"), { status: 503 }, fields);
const retry = { attempts: 3 };

/** A service that is down from the start until `upAt`, and the times of its calls. */
function service(upAt, error = down()) {
  const calls = [];
  const call = async (value) => {
    calls.push({ value, at: Date.now() });
    await delay(1);
    return Date.now() < upAt ? fail(error) : value;
  };
  return { call, calls };
}

const through = (call, options, count = 200) =>
  CollectionComposer.of(range(count)).map("Call", call, { breaker: true, ...options });

describe("with retry, an outage makes no dead letter", () => {
  test.each([
    ["one at a time", (call) => through(call, { retry })],
    ["sixteen at a time", (call) => through(call, { retry }).withConcurrency(16)],
    ["under a rate", (call) => through(call, { retry, rate: { limit: 5, perMs: 100 } }).withConcurrency(16)],
    [
      "with keys",
      (call) =>
        CollectionComposer.of(range(200))
          .withKey((n) => n % 7)
          .map("Call", call, { retry, breaker: true })
          .withConcurrency(4),
    ],
    ...[1, 2, 3].map((keys) => [
      `with only ${keys} keys`,
      (call) =>
        CollectionComposer.of(range(200))
          .withKey((n) => n % keys)
          .map("Call", call, { retry, breaker: true })
          .withConcurrency(4),
    ]),
    [
      "in batches",
      (call) => CollectionComposer.of(range(200)).mapBatch("Call", call, { size: 10, retry, breaker: true }),
    ],
  ])("%s", async (_, composerOf) => {
    const { call, calls } = service(12_000);
    expect((await settle(composerOf(call).getResult())).outputs).toEqual(range(200));
    expect(calls.filter(({ at }) => at < 12_000).length).toBeLessThan(60);
  });

  test("when calls from before it still succeed", async () => {
    const isDown = () => Date.now() >= 100 && Date.now() < 5000;
    const call = (n) =>
      isDown() ? delay(3).then(() => fail(down())) : delay(50 + (n % 16) * 7).then(() => n);
    const composer = through(call, { retry: { attempts: 2, delayMs: 0 } }).withConcurrency(16);
    expect((await settle(composer.getResult())).failures).toEqual([]);
  });

  test.each([1, 4])("when it comes back at once, %i at a time", async (concurrency) => {
    const isUp = () => Date.now() > 5000 && (Date.now() % 5000 < 1500 || Date.now() > 60_000);
    const call = (n) => delay(400).then(() => (isUp() ? n : fail(down())));
    const composer = through(call, { retry: { attempts: 2, delayMs: 0 }, breaker: { after: 5 } });
    expect((await settle(composer.withConcurrency(concurrency).getResult())).failures).toEqual([]);
  });

  test("when one key's elements trickle in", async () => {
    async function* trickle() {
      for (const n of range(30)) yield await delay(2000).then(() => n);
    }
    const composer = CollectionComposer.of(trickle())
      .withKey(() => "one")
      .map("Call", service(40_000).call, { retry, breaker: true });
    expect((await settle(composer.getResult())).outputs).toEqual(range(30));
  });

  test("when it lasts past the end of the input", async () => {
    expect((await settle(through(service(60_000).call, { retry }, 6).getResult())).outputs).toEqual(range(6));
  });
});

test.each([
  ["no retry", {}],
  ["a retryIf that declines", { retry: { ...retry, retryIf: () => false } }],
])("with %s no call is repeated, and only the streak and the probes fail", async (_, options) => {
  const { call, calls } = service(12_000);
  const { failures } = await settle(through(call, options).getResult());
  expect(calls.map(({ value }) => value)).toEqual(range(200));
  expect(failures.length).toBeLessThan(20);
});

test.each([
  [
    "a refused connection, as a cause",
    new TypeError("fetch failed", { cause: Object.assign(new Error(), { code: "ECONNREFUSED" }) }),
    true,
  ],
  ["a failed DNS lookup", Object.assign(new Error(), { code: "ENOTFOUND" }), true],
  ["a timeout", new DOMException("late", "TimeoutError"), true],
  ["a 429 on a response", Object.assign(new Error(), { response: { status: 429 } }), true],
  ["a 502 in a message", new Error("The API answered 502"), true],
  ["a 500", down({ status: 500, message: "" }), false],
  ["a bad element", new RangeError("No such order"), false],
])("tells whether %s is an outage", async (_, error, pauses) => {
  const { failures } = await settle(through(service(5000, error).call).getResult());
  expect(failures.length < 200).toBe(pauses);
});

test("elements of one bad host fail, and the others go on", async () => {
  const call = async (n) => (n >= 10 && n < 110 ? fail(down()) : n);
  const { stats } = await settle(through(call, { retry }).getResult());
  expect(stats).toMatchObject({ outputs: 100, failures: 100 });
});

test("the key of one bad host is held at once, if others have succeeded meanwhile", async () => {
  const { stats } = await settle(
    CollectionComposer.of(range(20))
      .withKey((n) => n % 2)
      .map("Call", async (n) => (n % 2 ? n : fail(down())), { retry, breaker: true })
      .withConcurrency(4)
      .getResult(),
  );
  expect(stats).toMatchObject({ outputs: 10, failures: 10 });
  expect(Date.now()).toBeLessThan(1000);
});

test("a lone failure among successes waits for nothing", async () => {
  const call = async (n) => (n === 5 ? fail(down()) : n);
  const { failures } = await settle(through(call, { retry: { attempts: 2, delayMs: 0 } }).getResult());
  expect(failures).toMatchObject([{ attempts: 2, timestamp: new Date(0) }]);
});

test("a probe waits as long as Retry-After asks", async () => {
  const { call, calls } = service(100, down({ headers: new Headers({ "Retry-After": "30" }) }));
  await settle(through(call).getResult());
  expect(calls[10].at).toBe(30_010);
});

test("with nothing fresh left to probe with, the waiting ones fail when it gives up", async () => {
  const { failures } = await settle(
    through(service(Infinity).call, { retry, breaker: { giveUpMs: 60_000 } }, 8).getResult(),
  );
  expect(failures).toHaveLength(8);
});

test("a run has no breaker unless it asks", async () => {
  expect(
    (await settle(through(service(5000).call, { breaker: undefined }).getResult())).failures,
  ).toHaveLength(200);
});

describe("a job", () => {
  function setUp(call) {
    const outputs = recordingSink();
    const deadLetters = memoryDeadLetters();
    const source = {
      batches: ({ from = 0 }) => [
        range(3000)
          .map((value) => ({ value, position: value + 1 }))
          .slice(from),
      ],
    };
    const pipeline = CollectionComposer.create().map("Call", call, { retry });
    return { outputs, job: defineJob({ name: "calls", source, pipeline, outputs, deadLetters }) };
  }

  test("says when it pauses and goes on", async () => {
    const states = [];
    const onProgress = ({ state }) => state !== states.at(-1) && states.push(state);
    await settle(setUp(async (n) => (Date.now() < 5000 ? fail(down()) : n)).job.run({ onProgress }));
    expect(states).toEqual(["running", "paused", "running"]);
  });

  test("stops after fifteen minutes, and resumes with nothing lost", async () => {
    let isUp = false;
    const { job, outputs } = setUp(async (n) => (n < 5 || isUp ? n : fail(down())));
    expect(await rejectionOf(settle(job.run()))).toBeInstanceOf(OutageError);
    expect(Math.round(Date.now() / 60_000)).toBe(15);
    isUp = true;
    await settle(job.run());
    expect(outputs.items).toEqual(range(3000));
  });

  test("that is stopped while paused ends at once, with no dead letter", async () => {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 20_000);
    const { job } = setUp(async (n) => (n < 5 ? n : fail(down())));
    expect(await settle(job.run({ stop: stop.signal }))).toMatchObject({ outputs: 5, failures: 0 });
    expect(Date.now()).toBe(20_000);
  });
});
