import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { Failure } from "../failure/failure.ts";
import { answerRules } from "./answer-rules.ts";
import { type ContractCase, casesOf, expectRejection, expectSame, store } from "./contract.ts";
import { awkwardFailures, failureWith, manyFailures } from "./sample-failures.ts";

/**
 * The rules that replay relies on in a queue. `open` is called once for each case, and gives an empty queue.
 *
 * @example
 * for (const { name, run } of queueContract(() => myQueue())) test(name, run);
 */
export function queueContract(open: () => DeadLetterQueue | Promise<DeadLetterQueue>): ContractCase[] {
  return casesOf({ ...rules, ...answerRules }, open, (queue) => queue.close?.());
}

const idsOf = (failures: readonly Failure[]): string[] => failures.map(({ id }) => id);

async function readAll(queue: DeadLetterQueue, query?: FailureQuery): Promise<Failure[]> {
  const failures: Failure[] = [];
  for await (const failure of queue.read(query)) failures.push(failure);
  return failures;
}

async function expectIds(
  queue: DeadLetterQueue,
  ids: readonly string[],
  query?: FailureQuery,
): Promise<void> {
  expectSame(`Ids read with ${JSON.stringify(query ?? {})}`, idsOf(await readAll(queue, query)), ids);
}

const rules: Record<string, (queue: DeadLetterQueue) => Promise<void>> = {
  async "starts empty, and takes empty batches"(queue) {
    await expectIds(queue, []);
    await queue.remove([]);
    await store(queue, []);
    await expectIds(queue, []);
  },

  async "gives back every field, oldest first"(queue) {
    const failures = awkwardFailures();
    await store(queue, failures.slice(0, 2));
    await store(queue, failures.slice(2));
    expectSame("Failures read", await readAll(queue), failures);
  },

  async "loses nothing when writes overlap"(queue) {
    const failures = manyFailures(50);
    await Promise.all(failures.map((failure) => store(queue, [failure])));
    expectSame("Ids read", idsOf(await readAll(queue)).sort(), idsOf(failures).sort());
  },

  async "removes only the given ids, and ignores unknown ones"(queue) {
    await queue.remove(["c"]);
    await store(
      queue,
      ["a", "b", "c", "d"].map((id) => failureWith({ id })),
    );
    await queue.remove(["b", "unknown", "d", "b"]);
    await expectIds(queue, ["a", "c"]);
    await queue.remove(["a", "b", "c"]);
    await expectIds(queue, []);
  },

  async "holds a failure that is written twice once"(queue) {
    const [a, b] = [failureWith({ id: "a" }), failureWith({ id: "b" })];
    await store(queue, [a, a, b]);
    await store(queue, [b]);
    await expectIds(queue, ["a", "b"]);
    await queue.remove(["a"]);
    await expectIds(queue, ["b"]);
  },

  async "holds a failure that is written again after its removal"(queue) {
    const [a, b] = [failureWith({ id: "a" }), failureWith({ id: "b" })];
    const release = await queue.lock?.();
    await store(queue, [a, b]);
    await queue.remove(["a"]);
    await store(queue, [a]);
    await expectIds(queue, ["b", "a"]);
    await release?.();
    await expectIds(queue, ["b", "a"]);
  },

  async "finds failures by each field of a query"(queue) {
    const day = (number: number): Date => new Date(Date.UTC(2020, 0, number));
    const on = (number: number) => ({ timestamp: day(number).toISOString() });
    await store(queue, [
      failureWith({ id: "a", ...on(1), pipeline: "orders", context: { file: "a", line: 7 } }),
      failureWith({ id: "b", ...on(2), pipeline: "orders", pipelineStep: "Price", context: { line: 70 } }),
      failureWith({ id: "c", ...on(3), inputElement: 'Größe "XL"', fingerprint: "f00d" }),
      failureWith({ id: "d", ...on(4), originElement: "Parcel 9", pipelineStep: "Price list" }),
      Failure.from("Check", "e", new RangeError("Too Heavy")),
    ]);
    const e = idsOf(await readAll(queue)).slice(4);
    const expectations: [FailureQuery, string[]][] = [
      [{ ids: ["c", "unknown", "a"] }, ["a", "c"]],
      [{ ids: [] }, []],
      [{ pipeline: "orders" }, ["a", "b"]],
      [{ step: "Price" }, ["b"]],
      [{ exceptionType: "RangeError" }, e],
      [{ fingerprint: "f00d" }, ["c"]],
      [{ context: { line: "7" } }, ["a"]],
      [{ context: { line: 7, file: "b" } }, []],
      [{ since: day(2), until: day(4) }, ["b", "c"]],
      [{ text: 'GRÖßE "xl"' }, ["c"]],
      [{ text: "parcel" }, ["d"]],
      [{ text: "too heavy" }, e],
      [{ text: "orders" }, []],
      [{ text: "price", limit: 1 }, ["b"]],
      [{ pipeline: "orders", step: "Parse" }, ["a"]],
      [{ limit: 0 }, []],
    ];
    for (const [query, ids] of expectations) await expectIds(queue, ids, query);
  },

  async "finds failures by the start of an id, by job and by key"(queue) {
    await store(queue, [
      failureWith({ id: "ab1", job: "orders", keyHash: "k1" }),
      failureWith({ id: "ab2", job: "refunds", keyHash: "k2" }),
      failureWith({ id: "a_%" }),
    ]);
    const expectations: [FailureQuery, string[]][] = [
      [{ idPrefix: "ab" }, ["ab1", "ab2"]],
      [{ idPrefix: "a_" }, ["a_%"]],
      [{ idPrefix: "b" }, []],
      [{ job: "orders" }, ["ab1"]],
      [{ job: ["refunds", null] }, ["ab2", "a_%"]],
      [{ job: [] }, []],
      [{ keyHashes: ["k2", "unknown"] }, ["ab2"]],
      [{ keyHashes: [] }, []],
    ];
    for (const [query, ids] of expectations) await expectIds(queue, ids, query);
  },

  async "has a replace, if any, that removes and then adds, and can be repeated"(queue) {
    if (!queue.replace) return;
    await queue.replace({ remove: [], add: [] });
    await store(
      queue,
      ["a", "b", "c"].map((id) => failureWith({ id, inputElement: "old" })),
    );
    const add = ["b", "c", "d"].map((id) => failureWith({ id, inputElement: "new" }));
    for (const time of ["once", "twice"]) {
      await queue.replace({ remove: ["a", "b", "unknown"], add });
      const held = (await readAll(queue)).map(({ id, inputElement }) => `${id} ${inputElement}`);
      expectSame(`Failures after replacing ${time}`, held.sort(), ["b new", "c old", "d new"]);
    }
  },

  async "rejects a query that makes no sense"(queue) {
    for (const query of [{ limit: -1 }, { since: new Date(Number.NaN) }, { ids: "a" }, { steps: "Parse" }]) {
      await expectRejection(`Reading with ${JSON.stringify(query)}`, () =>
        readAll(queue, query as FailureQuery),
      );
    }
  },

  async "reads only what was there at the start, while failures are replaced"(queue) {
    const [old, fresh] = [manyFailures(2500), manyFailures(5)];
    await store(queue, old);
    const seen: string[] = [];
    for await (const { id } of queue.read()) {
      if (seen.push(id) > old.length) break;
      if (seen.length % 500 !== 0) continue;
      await store(queue, fresh.slice(seen.length / 500 - 1, seen.length / 500));
      await queue.remove(seen.slice(-500));
    }
    expectSame("Ids read", seen, idsOf(old));
    await expectIds(queue, idsOf(fresh));
  },

  async "has a lock, if any, that admits one holder and lets a waiter give up"(queue) {
    if (!queue.lock) return;
    const events: string[] = [];
    const release = await queue.lock();
    const impatience = new AbortController();
    const impatient = expectRejection("An aborted wait", async () =>
      queue.lock?.({ signal: impatience.signal }),
    );
    const patient = queue.lock().then((releaseAgain) => {
      events.push("taken again");
      return releaseAgain();
    });
    // Real work, which the lock must not block, and which gives a faulty lock the time to be taken.
    await store(queue, [failureWith({ id: "a" })]);
    await expectIds(queue, ["a"]);
    impatience.abort("gave up");
    expectSame("The reason of an aborted wait", await impatient, "gave up");
    events.push("released");
    await release();
    await patient;
    expectSame("Order of events", events, ["released", "taken again"]);
  },
};
