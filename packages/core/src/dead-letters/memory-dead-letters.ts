import type { LockOptions, QueueChange } from "../commit/ledger.ts";
import type { Failure } from "../failure/failure.ts";
import type { QueueAnswers } from "./answers.ts";
import { factsOf } from "./failure-facts.ts";
import type { FailureQuery } from "./failure-query.ts";
import { type IndexEntry, indexedAnswers } from "./indexed-answers.ts";
import { memoryLedgers } from "./memory-ledgers.ts";
import { selectFailures } from "./query.ts";
import type { DeadLetterQueue, Unlock } from "./queue.ts";

interface Entry extends IndexEntry {
  readonly failure: Failure;
}

/**
 * A dead-letter queue that lives as long as the process: for tests, and for replaying what `getResult` gave.
 *
 * @example
 * const queue = memoryDeadLetters((await pipeline.getResult()).failures);
 */
export function memoryDeadLetters(
  failures: Iterable<Failure> = [],
): DeadLetterQueue & QueueAnswers & Required<Pick<DeadLetterQueue, "lock" | "replace" | "jobLedger">> {
  const byId = new Map<string, Entry>();
  let changes = 0;

  function change(remove: QueueChange["remove"], add: Iterable<Failure>): void {
    for (const id of remove) if (byId.delete(id)) changes++;
    for (const failure of add) {
      if (!byId.has(failure.id)) byId.set(failure.id, { ...factsOf(failure), place: ++changes, failure });
    }
  }
  change([], failures);

  /** Looks ids up, since a replay or a run with keys asks for a few of them many times. */
  function candidates(ids: FailureQuery["ids"]): Failure[] {
    const entries = Array.isArray(ids)
      ? [...new Set(ids)]
          .flatMap((id) => byId.get(id) ?? [])
          .sort((a, b) => Number(a.place) - Number(b.place))
      : byId.values();
    return Array.from(entries, ({ failure }) => failure);
  }
  const read: DeadLetterQueue["read"] = (query) => ({
    [Symbol.asyncIterator]: () => selectFailures(candidates(query?.ids), query),
  });

  return {
    name: "memory",
    read,
    write: async (batch) => change([], batch),
    remove: async (ids) => change(ids, []),
    replace: async ({ remove, add }) => change(remove, add),
    lock: memoryLock(),
    jobLedger: memoryLedgers(memoryLock),
    ...indexedAnswers<Entry>({
      read,
      entries: (order) => [order === "oldest" ? [...byId.values()] : [...byId.values()].reverse()],
      fetch: async (entries) => entries.map(({ failure }) => failure),
      revision: async () => String(changes),
    }),
  };
}

/** A lock within one process, given in the order asked for. */
function memoryLock(): (options?: LockOptions) => Promise<Unlock> {
  let lastInLine: Promise<unknown> = Promise.resolve();
  let inLine = 0;
  return ({ signal, onWait } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (inLine > 0) onWait?.("another call in this process");
      // An `onWait` may have given up.
      signal?.throwIfAborted();
      inLine++;
      const giveUp = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", giveUp);
      lastInLine = lastInLine.then(async () => {
        signal?.removeEventListener("abort", giveUp);
        if (!signal?.aborted) await new Promise<void>((release) => resolve(async () => release()));
        inLine--;
      });
    });
}
