import { answersOf } from "../dead-letters/answers-of.ts";
import type { PageOptions } from "../dead-letters/answers.ts";
import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Failure } from "../failure/failure.ts";
import { expectRejection, expectSame, store } from "./contract.ts";
import { failureWith } from "./sample-failures.ts";

const START = Date.UTC(2020, 0, 1);
const BYTES = { inputElementBytes: "YQ==", inputElementCoder: "utf8" };

const at = (second: number): Date => new Date(START + second * 1000);
const idsOf = (failures: readonly Failure[]): string => failures.map(({ id }) => id).join("");

function failureAt(second: number, id: string, fields: Parameters<typeof failureWith>[0] = {}): Failure {
  return failureWith({ id, timestamp: at(second).toISOString(), fingerprint: "rare", ...fields });
}

/** Four of one cause, and two of another. `c` and `d` have one time. */
function sixFailures(): Failure[] {
  const common = { fingerprint: "common", pipelineStep: "Price", job: "orders" };
  return [
    failureAt(0, "a", { context: { line: 7 } }),
    failureAt(1, "b", { ...common, ...BYTES, exceptionMessage: "no Lyon" }),
    failureAt(12, "c", { ...common, exceptionMessage: "no Lyon", inputElement: "needle" }),
    failureAt(12, "d", { ...common, ...BYTES, exceptionMessage: "no Kyoto" }),
    failureAt(20, "e", { inputElement: "needle" }),
    failureAt(45, "f", { ...common, exceptionMessage: "no Lyon", inputElement: "needle" }),
  ];
}

/** The ids of each page. */
async function pagesOf(queue: DeadLetterQueue, query: FailureQuery, options: PageOptions): Promise<string[]> {
  const { failures, cursors, hasMore } = await answersOf(queue).page(query, options);
  expectSame("The number of cursors", cursors.length, failures.length);
  const rest = hasMore ? await pagesOf(queue, query, { ...options, after: cursors.at(-1) }) : [];
  return [idsOf(failures), ...rest];
}

/** The rules of a queue's answers, whether its own or supplied by `answersOf`. */
export const answerRules: Record<string, (queue: DeadLetterQueue) => Promise<void>> = {
  async "answers while empty"(queue) {
    const answers = answersOf(queue);
    expectSame("Count", await answers.count(), 0);
    expectSame("Causes", await answers.causes(), []);
    expectSame("Timeline", await answers.timeline({}, { start: START, width: 1000 }), []);
    expectSame("Held keys", await answers.heldKeys({}, 5), []);
    expectSame("Pages", await pagesOf(queue, {}, { size: 5, order: "newest" }), [""]);
  },

  async "counts what a read would give"(queue) {
    await store(queue, sixFailures());
    await store(queue, sixFailures().slice(0, 2));
    await queue.remove(["e"]);
    const expectations: [FailureQuery, number][] = [
      [{}, 5],
      [{ job: "orders" }, 4],
      [{ step: "Price", since: at(12), until: at(45) }, 2],
      [{ idPrefix: "d" }, 1],
      [{ ids: ["a", "e"] }, 1],
      [{ text: "NEEDLE" }, 2],
      [{ context: { line: "7" } }, 1],
      [{ limit: 3 }, 3],
      [{ limit: 0 }, 0],
    ];
    for (const [query, count] of expectations) {
      expectSame(`Count of ${JSON.stringify(query)}`, await answersOf(queue).count(query), count);
    }
    await expectRejection("A misspelt query", () => answersOf(queue).count({ steps: "a" } as FailureQuery));
  },

  async "groups by cause, and shows where a cause has several messages"(queue) {
    await store(queue, sixFailures());
    const causes = async (query: FailureQuery): Promise<unknown> =>
      (await answersOf(queue).causes(query)).map((group) => {
        const { fingerprint, count, replayable, first, last, messages, example } = group;
        return [fingerprint, count, replayable, first, last, messages, example.id];
      });
    expectSame("Causes", await causes({}), [
      ["common", 4, 2, at(1), at(45), ["no Lyon", "no Kyoto"], "b"],
      ["rare", 2, 0, at(0), at(20), ["broken"], "a"],
    ]);
    expectSame("Causes with a text", await causes({ text: "needle" }), [
      ["common", 2, 0, at(12), at(45), ["no Lyon"], "c"],
      ["rare", 1, 0, at(20), at(20), ["broken"], "e"],
    ]);
    await queue.remove(["a", "b", "d"]);
    expectSame("Causes after a removal, with a limit", await causes({ limit: 1 }), [
      ["common", 1, 0, at(12), at(12), ["no Lyon"], "c"],
    ]);
  },

  async "gives only a few of a cause's many messages"(queue) {
    await store(
      queue,
      Array.from({ length: 20 }, (_, n) => failureAt(n, `${n}`, { exceptionMessage: `row ${n}` })),
    );
    const messages = (await answersOf(queue).causes())[0]?.messages ?? [];
    expectSame("The first message", messages[0], "row 0");
    expectSame("Two or three different messages", [2, 3].includes(new Set(messages).size), true);
  },

  async "counts by cause in spans of time, also before their start"(queue) {
    await store(queue, sixFailures());
    const timeline = async (query: FailureQuery): Promise<string[]> =>
      (await answersOf(queue).timeline(query, { start: at(2).getTime(), width: 10_000 }))
        .map(({ start, fingerprint, count }) => `${fingerprint} ${(start - START) / 1000}: ${count}`)
        .sort();
    const all = ["common -8: 1", "common 12: 2", "common 42: 1", "rare -8: 1", "rare 12: 1"];
    expectSame("Timeline", await timeline({}), all);
    expectSame("Timeline of a text", await timeline({ text: "kyoto" }), ["common 12: 1"]);
  },

  async "gives pages from either end"(queue) {
    await store(queue, sixFailures());
    const expectations: [FailureQuery, PageOptions, string[]][] = [
      [{}, { size: 3, order: "oldest" }, ["abc", "def"]],
      [{ limit: 1 }, { size: 4, order: "newest" }, ["fedc", "ba"]],
      [{ fingerprint: "common" }, { size: 2, order: "newest" }, ["fd", "cb"]],
      [{ text: "needle" }, { size: 2, order: "oldest" }, ["ce", "f"]],
      [{ idPrefix: "e" }, { size: 2, order: "newest" }, ["e"]],
    ];
    for (const [query, options, pages] of expectations) {
      expectSame(`Pages of ${JSON.stringify([query, options])}`, await pagesOf(queue, query, options), pages);
    }
    await expectRejection("A page after a made-up cursor", () =>
      answersOf(queue).page({}, { size: 1, order: "oldest", after: "?" }),
    );
  },

  async "goes on from a cursor whose failure has been removed"(queue) {
    const answers = answersOf(queue);
    await store(queue, sixFailures());
    const after = (await answers.page({}, { size: 3, order: "oldest" })).cursors[2];
    await queue.remove(["a", "c"]);
    await store(queue, [failureAt(50, "g")]);
    expectSame("Newer", await pagesOf(queue, {}, { size: 9, order: "oldest", after }), ["defg"]);
    expectSame("Older", await pagesOf(queue, {}, { size: 9, order: "newest", after }), ["b"]);
    expectSame("Count of newer", await answers.count({}, after), 4);
    expectSame("Count of newer with a text", await answers.count({ text: "needle" }, after), 2);
  },

  async "tells which keys have failures, and the first of each"(queue) {
    const keyed = (id: string, keyHash: string, keyPlace: number) => failureAt(0, id, { keyHash, keyPlace });
    await store(queue, [keyed("a", "k1", 1), keyed("b", "k2", 10), failureAt(0, "c"), keyed("d", "k2", 9)]);
    const keys = async (query: FailureQuery, limit: number): Promise<string[]> =>
      (await answersOf(queue).heldKeys(query, limit)).map(
        (key) => `${key.keyHash} ${key.count} ${key.first.id}`,
      );
    expectSame("Held keys", await keys({}, 5), ["k2 2 d", "k1 1 a"]);
    expectSame("The largest held key", await keys({}, 1), ["k2 2 d"]);
    expectSame("Held keys of a query", await keys({ keyHashes: ["k1"] }, 5), ["k1 1 a"]);
  },

  async "has a revision that changes with its failures"(queue) {
    const answers = answersOf(queue);
    const edit = {
      element: "input",
      revision: 1,
      at: at(9).toISOString(),
      originalText: "old",
      originalBytes: null,
      originalCoder: null,
      text: null,
    } as const;
    const changes = [
      () => store(queue, sixFailures()),
      () => queue.remove(["b"]),
      () => queue.remove(["f"]).then(() => store(queue, [failureAt(50, "g")])),
      ...(queue.replace
        ? [() => queue.replace?.({ remove: ["c"], add: [failureAt(12, "c", { edit })] })]
        : []),
    ];
    for (const [number, change] of changes.entries()) {
      const before = await answers.revision();
      await change();
      expectSame(
        `Whether change ${number + 1} kept the revision`,
        (await answers.revision()) === before,
        false,
      );
    }
    expectSame("The revision without a change", await answers.revision(), await answers.revision());
  },
};
