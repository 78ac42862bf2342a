import { AsyncLocalStorage } from "node:async_hooks";
import { describe, expect, test, vi } from "vitest";
import { CollectionComposer, TimeoutError } from "../src/index.ts";
import {
  delay,
  fail,
  inputsOf,
  never,
  range,
  nextTurn,
  recordingSinks,
  rejectionOf,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

const resultOf = (source, fn, options, concurrency = 1) =>
  settle(CollectionComposer.of(source).withConcurrency(concurrency).map("Call", fn, options).getResult());

describe("retry", () => {
  /** The waits between the attempts at an element that always fails. */
  async function waitsOf(retry, error = new Error("busy")) {
    const times = [];
    await resultOf([1], () => (times.push(Date.now()), fail(error)), { retry });
    return times.slice(1).map((time, index) => time - times[index]);
  }

  test("counts the first try, and records the last error", async () => {
    const call = async (needed, { attempt }) => (attempt < needed ? fail(`try ${attempt}`) : attempt);
    const { outputs, failures, stats } = await resultOf([1, 3, 4], call, { retry: { attempts: 3 } });
    expect(outputs).toEqual([1, 3]);
    expect(failures).toMatchObject([{ attempts: 3, exceptionMessage: "try 3" }]);
    expect(stats.steps[0]).toMatchObject({ inputs: 3, retries: 4 });
  });

  test.each([
    [{ attempts: 4 }, [100, 200, 400]],
    [{ attempts: 5, delayMs: 1000, maxDelayMs: 3000 }, [1000, 2000, 3000, 3000]],
    [{ attempts: 4, delayMs: 20_000 }, [20_000, 30_000, 30_000]],
    [{ attempts: 3, delayMs: () => undefined }, [100, 200]],
    [{ attempts: 3, delayMs: () => Number.NaN }, [100, 200]],
    [{ attempts: 3, delayMs: () => fail() }, [100, 200]],
  ])("with %o waits from half to all of %j", async (retry, ceilings) => {
    const waits = await waitsOf(retry);
    expect(waits).toHaveLength(ceilings.length);
    for (const [index, wait] of waits.entries()) {
      expect(wait).toBeGreaterThanOrEqual(ceilings[index] / 2);
      expect(wait).toBeLessThanOrEqual(ceilings[index]);
    }
  });

  test("has jitter", async () => {
    expect(new Set(await waitsOf({ attempts: 20, delayMs: 30_000 })).size).toBeGreaterThan(1);
  });

  test("waits exactly as long as a function of the error says, up to maxDelayMs if given", async () => {
    const delayMs = (error, attempt) => error.retryAfterMs * attempt;
    const error = { retryAfterMs: 60_000 };
    expect(await waitsOf({ attempts: 3, delayMs }, error)).toEqual([60_000, 120_000]);
    expect(await waitsOf({ attempts: 3, delayMs, maxDelayMs: 90_000 }, error)).toEqual([60_000, 90_000]);
  });

  test("stops at an error that retryIf declines or throws on", async () => {
    const retryIf = (error) => (error.message === "odd" ? fail("in retryIf") : error.message === "busy");
    const { failures } = await resultOf(["busy", "gone", "odd"], fail, { retry: { attempts: 3, retryIf } });
    expect(failures.map((failure) => [failure.exceptionMessage, failure.attempts])).toEqual([
      ["busy", 3],
      ["gone", 1],
      ["odd", 1],
    ]);
  });

  test("gives each attempt the element unmutated", async () => {
    const raise = (order, { attempt }) => {
      order.totals[0] *= 2;
      return attempt < 4 ? fail() : order;
    };
    const { outputs } = await resultOf([{ totals: [10] }], raise, { retry: { attempts: 4 } });
    expect(outputs).toEqual([{ totals: [20] }]);
  });

  test("of a flatMap emits only the attempt that succeeded", async () => {
    async function* pages(_, { attempt }) {
      yield `${attempt}a`;
      if (attempt === 1) fail();
      if (attempt === 2) await delay(150);
      yield `${attempt}b`;
    }
    const composer = CollectionComposer.of([1]).flatMap("Pages", pages, {
      retry: { attempts: 3 },
      timeoutMs: 100,
    });
    expect((await settle(composer.getResult())).outputs).toEqual(["3a", "3b"]);
  });

  test("with no delay does not deepen the stack", async () => {
    const call = (_, { attempt }) => (attempt === 1 ? fail(0) : attempt);
    const { stats } = await resultOf(range(20_000), call, { retry: { attempts: 2, delayMs: 0 } });
    expect(stats).toMatchObject({ outputs: 20_000, failures: 0 });
  });
});

describe("timeoutMs", () => {
  test("fails a call that never settles, aborts its signal alone, and holds nothing up", async () => {
    const signals = [];
    const call = (n, { signal }) => (signals.push(signal), n === 0 ? never() : Promise.resolve(n));
    const { outputs, failures } = await resultOf([0, 1], call, { timeoutMs: 500 });
    expect([outputs, Date.now(), vi.getTimerCount()]).toEqual([[1], 500, 0]);
    expect(failures).toMatchObject([{ exceptionType: "TimeoutError" }]);
    expect(signals.map((signal) => signal.reason)).toEqual([expect.any(TimeoutError), undefined]);
  });

  test("is a TimeoutError whatever the function rejects with on abort", async () => {
    const call = (_, { signal }) =>
      new Promise((_, reject) => signal.addEventListener("abort", () => reject(new Error("aborted"))));
    const { failures } = await resultOf([1], call, { timeoutMs: 5 });
    expect(failures).toMatchObject([{ exceptionType: "TimeoutError" }]);
  });

  test("is for each attempt, and one that timed out cannot touch the next", async () => {
    const call = async (order, { attempt }) => {
      await delay(attempt === 1 ? 150 : 90);
      order.by.push(attempt);
      return order;
    };
    const { outputs } = await resultOf([{ by: [] }], call, {
      timeoutMs: 100,
      retry: { attempts: 2, delayMs: 0 },
    });
    expect(outputs).toEqual([{ by: [2] }]);
  });

  // The test runner fails on any unhandled rejection.
  test("ignores a late result and a late rejection", async () => {
    const call = (n) => delay(n === 2 ? 90 : 250).then(() => (n === 1 ? fail() : n));
    const { outputs, failures } = await resultOf([0, 1, 2], call, { timeoutMs: 100 });
    await vi.runAllTimersAsync();
    await nextTurn();
    expect([outputs, inputsOf(failures)]).toEqual([[2], ["0", "1"]]);
  });

  test("closes an async generator that outlasts it", async () => {
    let closed = false;
    async function* endless() {
      try {
        for (;;) yield await delay(30);
      } finally {
        closed = true;
      }
    }
    await settle(CollectionComposer.of([1]).flatMap("Pages", endless, { timeoutMs: 100 }).getResult());
    await vi.advanceTimersByTimeAsync(30);
    expect(closed).toBe(true);
  });
});

describe("rate", () => {
  const rate = { limit: 2, perMs: 1000 };

  test.each([1, 10])("limits the calls in any span of time, at a concurrency of %i", async (concurrency) => {
    const { outputs } = await resultOf(range(5), () => Date.now(), { rate }, concurrency);
    expect(outputs).toEqual([0, 0, 1000, 1000, 2000]);
  });

  test("slides, so no burst straddles two windows", async () => {
    const call = (wait) => Promise.all([Promise.resolve(Date.now()), delay(wait)]);
    const { outputs } = await resultOf([900, 10, 10, 10], call, { rate });
    expect(outputs.map(([start]) => start)).toEqual([0, 900, 1000, 1900]);
  });

  test("counts retries, and its waiting is outside the timeout", async () => {
    const call = async (_, { attempt }) => (attempt < 3 ? fail() : Date.now());
    const { outputs } = await resultOf([1], call, {
      rate,
      timeoutMs: 50,
      retry: { attempts: 3, delayMs: 0 },
    });
    expect(outputs).toEqual([1000]);
  });

  test("is shared by runs of one step, and the abort of one leaves the other going", async () => {
    const composer = CollectionComposer.create().map("Call", () => Date.now(), { rate });
    const controller = new AbortController();
    setTimeout(() => controller.abort(), 500);
    const aborted = rejectionOf(composer.over(range(3)).getResult({ signal: controller.signal }));
    await nextTurn();
    const [, { outputs }] = await settle(Promise.all([aborted, composer.over(range(3)).getResult()]));
    expect(outputs).toEqual([1000, 1000, 2000]);
  });

  test("calls the step in the async context of its own run", async () => {
    // Only a real timer carries a context.
    vi.useRealTimers();
    const tenant = new AsyncLocalStorage();
    const composer = CollectionComposer.of(range(2)).map("Call", () => tenant.getStore(), {
      rate: { limit: 1, perMs: 10 },
    });
    const results = await Promise.all(["a", "b"].map((name) => tenant.run(name, () => composer.getResult())));
    expect(results.flatMap(({ outputs }) => outputs)).toEqual(["a", "a", "b", "b"]);
  });
});

describe("catchIf", () => {
  const bug = new TypeError("bug");
  const catchIf = (error) => error !== bug;

  test.each([
    ["thrown", (fn) => fn],
    ["rejected", (fn) => async (n) => fn(n)],
  ])("rejects the run with an error that it declines, %s, and stores what came before", async (_, as) => {
    const call = vi.fn((n) => (n === 1 ? fail() : n === 2 ? fail(bug) : n));
    const sinks = recordingSinks();
    const run = CollectionComposer.of(range(5)).map("Call", as(call), { catchIf }).run(sinks);
    expect(await rejectionOf(settle(run))).toBe(bug);
    expect([sinks.outputs.items, inputsOf(sinks.failures.items)]).toEqual([[0], ["1"]]);
    expect(call).toHaveBeenCalledTimes(3);
  });

  test("is asked only after the retries", async () => {
    const call = (_, { attempt }) => (attempt < 3 ? fail(bug) : attempt);
    expect((await resultOf([1], call, { catchIf, retry: { attempts: 3 } })).outputs).toEqual([3]);
    expect(await rejectionOf(resultOf([1], call, { catchIf, retry: { attempts: 2 } }))).toBe(bug);
  });

  test("that throws leaves the error a failure", async () => {
    const { failures } = await resultOf([1], () => fail(), { catchIf: () => fail("in catchIf") });
    expect(failures).toMatchObject([{ exceptionMessage: "boom" }]);
  });
});

test("fingerprint replaces the message's part in grouping", async () => {
  const errors = [
    { message: "Gone", status: 404 },
    { message: "Missing", status: 404 },
    { message: "Gone", status: 410 },
  ].map((fields) => Object.assign(new Error(), fields));
  const groupsBy = async (fingerprint) => {
    const prints = (await resultOf(errors, fail, { fingerprint })).failures.map((each) => each.fingerprint);
    return prints.map((print) => prints.indexOf(print));
  };
  expect(await groupsBy((error) => String(error.status))).toEqual([0, 0, 2]);
  expect(await groupsBy(undefined)).toEqual([0, 1, 2]);
  expect(await groupsBy(() => fail())).toEqual([0, 1, 2]);
});
