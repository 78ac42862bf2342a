import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { CollectionComposer, defineJob, Failure, memoryDeadLetters } from "../src/index.ts";
import { choose, composerOf, pipelineArbitrary, reference } from "./random-pipelines.ts";
import { contentsOf, delay, range, recordingSink, settle, useVirtualClock } from "./support.ts";

useVirtualClock();

const roundArbitrary = fc.record({
  call: fc.constantFrom("run", "run", "replay"),
  fixes: fc.nat(),
  ending: fc.constantFrom("none", "signal", "stop"),
  endingMs: fc.oneof(fc.nat(60), fc.nat(1500)),
  /** Counts the moments before and after each write to any store. */
  breaksAt: fc.option(fc.nat(14)),
  editsFirst: fc.boolean(),
});

const worldArbitrary = fc.record({
  keys: fc.constantFrom(0, 1, 3),
  refuses: fc.constantFrom("never", "on encoding", "at the commit"),
  isQueuePlain: fc.boolean(),
  /** Bytes are then withheld, and the record is read again. */
  hasCredentials: fc.boolean(),
});

/** Stores that take time, and of which one breaks at a chosen moment. The outputs' ledger commits in one step. */
function storesOf({ sinkDelayMs }, { refuses, isQueuePlain }) {
  const stores = { breaksAt: null, salt: 0, stored: [] };
  const moment = async () => {
    if (sinkDelayMs) await delay(sinkDelayMs);
    if (stores.breaksAt !== null && stores.breaksAt-- === 0) throw new Error("broken");
  };
  const breakable =
    (write) =>
    async (...args) => {
      await moment();
      await write(...args);
      await moment();
    };
  const refusalsOf = (paths, when) =>
    paths.flatMap((path, index) =>
      when === refuses && stores.salt && choose(6, stores.salt, path) === 0
        ? [{ index, error: "refused" }]
        : [],
    );
  const asStored = (failures) => failures.map((failure) => Failure.fromJSON(failure.toJSON()));

  let [state, pending] = [undefined, undefined];
  const ledger = async () => ({
    state,
    pending,
    others: new Map(),
    refusesAtCommit: refuses === "at the commit",
    encode(outputs) {
      const paths = outputs.map(({ path }) => path);
      return { payload: paths, size: 0, refusals: refusalsOf(paths, "on encoding") };
    },
    commit: breakable(async (batches, conclude) => {
      const later = batches.map(({ payload }) => refusalsOf(payload, "at the commit"));
      // A transaction that is tried again.
      await conclude(later);
      ({ state, change: pending } = await conclude(later));
      for (const [at, { payload, refusals }] of batches.entries()) {
        const refused = [...refusals, ...later[at]].map(({ index }) => index);
        stores.stored.push(...payload.filter((_, index) => !refused.includes(index)));
      }
    }),
    settle: breakable(() => (pending = undefined)),
    close: async () => {},
  });

  const memory = memoryDeadLetters();
  let letters = [];
  const plain = {
    read: async function* () {
      yield* letters.slice();
    },
    write: (batch) => letters.push(...batch),
    remove: (ids) => (letters = letters.filter(({ id }) => !ids.includes(id))),
  };
  const queue = isQueuePlain ? plain : memory;
  const deadLetters = {
    ...queue,
    write: breakable((batch) => queue.write(asStored(batch))),
    remove: breakable(queue.remove),
  };
  const failures = recordingSink(moment);
  return Object.assign(stores, { parts: { outputs: { write() {}, ledger }, deadLetters, failures } });
}

function sourceOf({ elements }, hasCredentials) {
  const recordAt = (at) => ({
    value: { path: String(at), ...(hasCredentials && { password: "correct horse" }) },
    id: `r${at}`,
    position: at + 1,
    locator: String(at),
  });
  return {
    async *batches({ from = 0 }) {
      for (let at = from; at < elements; at += 3) {
        await delay(choose(3, at) * 15);
        yield range(Math.min(3, elements - at)).map((more) => recordAt(at + more));
      }
    },
    reread: async (locators) => locators.map((locator) => recordAt(Number(locator))),
  };
}

test("through broken stores, aborts, stops, edits and partial fixes, a job stores each output exactly once", async () => {
  const random = vi.spyOn(Math, "random").mockReturnValue(0.5);
  let [broken, fixed] = [0, 0];
  const check = async (given, world, rounds) => {
    // Only the source's own record can be read again. A timeout would be an outage.
    const steps = given.steps
      .filter(({ kind }) => !world.hasCredentials || (kind !== "flatMap" && kind !== "apply"))
      .map((step) => ({
        ...step,
        timeoutMs: undefined,
        takesOrigin: step.takesOrigin && !world.hasCredentials,
      }));
    const pipeline = { ...given, steps };
    const keyOf = (path) => Number.parseInt(path, 10) % world.keys;
    const unkeyed = CollectionComposer.create();
    const start = world.keys ? unkeyed.withKey(({ path }) => keyOf(path)) : unkeyed;
    const stores = storesOf(pipeline, world);
    const { deadLetters, failures } = stores.parts;
    const jobWith = (isFixed) =>
      defineJob({
        name: "random",
        source: sourceOf(pipeline, world.hasCredentials),
        pipeline: composerOf(pipeline, isFixed, start),
        ...stores.parts,
      });

    for (const { call, fixes, ending, endingMs, breaksAt, editsFirst } of rounds) {
      const job = jobWith((index) => choose(3, fixes, index) === 0);
      stores.breaksAt = null;
      if (editsFirst && deadLetters.replace) {
        await settle(job.purge({ query: { ids: [] } }));
        const letter = (await contentsOf(deadLetters)).at(fixes % 2 ? 0 : -1);
        if (letter) await settle(job.edit(letter.id, (await job.draft(letter.id)).text));
      }
      Object.assign(stores, { breaksAt, salt: fixes });
      const end = new AbortController();
      setTimeout(() => end.abort(new Error("aborted")), endingMs);
      await settle(job[call](ending === "none" ? {} : { [ending]: end.signal })).catch((error) => {
        if (!/broken|aborted/.test(error.message)) throw error;
        broken++;
      });
    }
    Object.assign(stores, { breaksAt: null, salt: 0 });
    const job = jobWith(() => true);
    await settle(job.run());
    const letters = await contentsOf(deadLetters);
    expect(new Set(letters.map(({ id }) => id)).size).toBe(letters.length);
    expect(failures.items.map(({ id }) => id)).toEqual(expect.arrayContaining(letters.map(({ id }) => id)));
    for (const { inputElementBytes, originElementBytes } of letters) {
      expect(
        Buffer.from([...(inputElementBytes ?? []), ...(originElementBytes ?? [])]).toString(),
      ).not.toMatch("horse");
    }
    expect(await settle(job.replay())).toMatchObject({ fixed: letters.length, skips: [] });
    fixed += letters.length;

    const expected = reference(pipeline, true).results.flatMap((all) => all.map(({ output }) => output));
    const sorted = (paths) => paths.toSorted((a, b) => a.localeCompare(b));
    expect(sorted(stores.stored)).toEqual(sorted(expected));
    const byKey = (paths) => paths.toSorted((a, b) => keyOf(a) - keyOf(b));
    if (world.keys && world.refuses === "never") expect(byKey(stores.stored)).toEqual(byKey(expected));
  };
  const rounds = fc.array(roundArbitrary, { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(pipelineArbitrary, worldArbitrary, rounds, check);
  await fc
    .assert(
      property.afterEach(() => void vi.clearAllTimers()),
      { seed: 13, numRuns: 120 },
    )
    .finally(() => random.mockRestore());
  expect(Math.min(broken, fixed)).toBeGreaterThan(20);
}, 120_000);
