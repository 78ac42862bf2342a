import type { Table } from "@google-cloud/bigquery";
import type { DeadLetterQueue, Failure, FailureQuery, QueueChange } from "@spillway/core";
import { selectFailures } from "@spillway/core/adapter";
import { checkKeys, newId } from "@spillway/core/internal";
import { failureTableSink } from "../failures/failure-sink.ts";
import { MADE_ID, type StoredFailure } from "../failures/from-row.ts";
import { onceEach, storedFailures } from "../failures/read-failures.ts";
import { SINK_KEYS, type TableSinkOptions } from "../options.ts";
import { isMissingTable, tableError } from "../table-error.ts";
import { labelOf } from "../table-id.ts";
import { keyOf, Removals, type RowName } from "./removals.ts";

/** Each look at the table is a query that BigQuery bills for, so a watcher is sent to look only this often. */
const REVISION_MS = 60_000;
/** Keeps a query's parameters far below the 10 MB that a request may take. */
const IDS_PER_QUERY = 10_000;

/** Options of {@link bigQueryDeadLetters}. */
export interface BigQueryDeadLettersOptions extends TableSinkOptions {
  /**
   * BigQuery has no locks, so this queue, of a file or of Postgres, keeps the lock and a job's position. It gets no
   * failures, and is closed with the table's queue.
   */
  readonly ledger: DeadLetterQueue;
}

/**
 * A failure table as a dead-letter queue. It only appends and reads: what has been replayed or purged is listed in
 * the table `NAME_removed`, and is not given again.
 *
 * @example
 * const deadLetters = bigQueryDeadLetters({ table: shop.table("failures"), ledger: fileDeadLetters("orders.ledger") });
 * export default defineJob({ name: "orders", source, pipeline, outputs, deadLetters });
 */
export function bigQueryDeadLetters(options: BigQueryDeadLettersOptions): DeadLetterQueue {
  checkKeys("bigQueryDeadLetters", options, [...SINK_KEYS, "ledger"]);
  const { table, ledger } = options;
  if (typeof ledger?.lock !== "function" || typeof ledger.jobLedger !== "function") {
    throw new TypeError(
      'bigQueryDeadLetters needs a "ledger" to keep its lock and a job\'s position, since BigQuery has no locks. ' +
        'Give it fileDeadLetters("orders.ledger"), or postgresDeadLetters({ pool }) for several machines.',
    );
  }
  const sink = failureTableSink(options, true, newId);
  const removals = new Removals(options);
  let changes = 0;

  async function* present(query: FailureQuery): AsyncGenerator<Failure> {
    const removed = await removals.keys();
    const isLeft = ({ failure, copy }: StoredFailure) => !removed.has(keyOf({ id: failure.id, copy }));
    yield* onceEach(rowsIfAny(table, query), isLeft);
  }

  // The additions go first: a crash between the two writes leaves both, and the job's ledger makes the change again.
  async function replace({ remove, add }: QueueChange): Promise<void> {
    const outdated = await rowsWith(table, remove);
    const [refusal] = await sink.write(add);
    if (refusal) throw tableError("write to", labelOf(table), refusal.error);
    await removals.add(outdated);
    changes++;
  }

  return {
    name: sink.name,
    files: ledger.files ?? [],
    write: (batch) => sink.write(batch).finally(() => changes++),
    read: (query = {}) => ({ [Symbol.asyncIterator]: () => selectFailures(present(query), query) }),
    remove: (ids) => replace({ remove: ids, add: [] }),
    replace,
    revision: async () => `${changes}:${Math.floor(Date.now() / REVISION_MS)}`,
    lock: ledger.lock.bind(ledger),
    jobLedger: ledger.jobLedger.bind(ledger),
    async close() {
      await Promise.all([sink.close(), removals.close(), ledger.close?.()]);
    },
  };
}

/** Until its first failure, a queue has no table. */
async function* rowsIfAny(table: Table, query: FailureQuery): AsyncGenerator<StoredFailure> {
  try {
    yield* storedFailures(table, query);
  } catch (error) {
    if (!isMissingTable(error)) throw error;
  }
}

/** Every row with one of these ids. An id that was made from a row's content names that row alone. */
async function rowsWith(table: Table, ids: readonly string[]): Promise<RowName[]> {
  const rows = ids.filter((id) => id.startsWith(MADE_ID)).map((id) => ({ id, copy: "" }));
  for (let start = 0; start < ids.length; start += IDS_PER_QUERY) {
    const wanted = new Set(ids.slice(start, start + IDS_PER_QUERY));
    for await (const { failure, copy } of rowsIfAny(table, { ids: [...wanted] })) {
      if (copy && wanted.has(failure.id)) rows.push({ id: failure.id, copy });
    }
  }
  return rows;
}
