import { Failure, type FailureQuery, type PageOptions } from "@spillway/core";
import { queryMatcher } from "@spillway/core/adapter";
import { OriginReader } from "@spillway/core/internal";
import type { Transaction } from "../connection/transaction.ts";
import type { QueueStore } from "./queue-store.ts";
import type { QueueTables } from "./queue-tables.ts";
import { Selection } from "./selection.ts";

const MOST_FETCHED = 500;
const MOST_FETCHED_BYTES = 16 * 1024 * 1024;

/** A failure, and its place in its queue. */
export interface Placed {
  readonly seq: string;
  readonly failure: Failure;
}

/** Where a walk through a queue starts, and how it goes. */
interface Walk {
  readonly order: PageOptions["order"];
  /** A `seq`. */
  readonly after?: string | undefined;
  /** How many failures the caller is likely to take. */
  readonly expected: number;
  readonly giveUpMs?: number;
}

/** The failures that were in the queue at the start and match. No connection is held between batches. */
export async function* walkLetters(
  store: QueueStore,
  query: FailureQuery,
  walk: Walk,
): AsyncGenerator<Placed, void> {
  const matches = queryMatcher(query);
  const [direction, beyond] = walk.order === "oldest" ? ["ASC", ">"] : ["DESC", "<"];
  const origins = new OriginReader((key) =>
    store.read((transaction, tables) => fetchOrigin(transaction, tables, store.name, key), walk.giveUpMs),
  );
  let { after } = walk;
  let start: Awaited<ReturnType<typeof survey>> | undefined;
  for (let size = Math.min(walk.expected, MOST_FETCHED); ; size = MOST_FETCHED) {
    const rows = await store.read(async (transaction, tables) => {
      const { end, hasGrown } = (start ??= await survey(transaction, tables, store.name));
      const selection = new Selection(tables, store.name, query);
      selection.and(`seq <= ${selection.parameter(end)}`);
      if (after !== undefined) selection.and(`seq ${beyond} ${selection.parameter(after)}`);
      // The planner would expect a few rows, and sort all that is left of the queue for each batch.
      if (hasGrown && !isNarrow(query)) await transaction.rows("SET LOCAL enable_sort = off");
      return transaction.rows<Stored & { readonly found: string }>(
        `SELECT seq, origin_key, found, ${recordOf(tables)} FROM (
           SELECT queue, seq, origin_key, count(*) OVER () AS found,
             sum(record_size) OVER (ORDER BY seq ${direction}) - record_size AS bytes_before
           FROM (SELECT queue, seq, origin_key, record_size FROM ${tables.letters}
                 WHERE ${selection.where} ORDER BY seq ${direction} LIMIT ${size}) batch
         ) l WHERE bytes_before < ${MOST_FETCHED_BYTES} ORDER BY seq ${direction}`,
        selection.values,
      );
    }, walk.giveUpMs);
    for (const row of rows) {
      const failure = await toFailure(row, origins);
      if (!query.containing || matches(failure)) yield { seq: row.seq, failure };
    }
    if (rows.length < size && rows.length === Number(rows[0]?.found ?? 0)) return;
    after = rows.at(-1)!.seq;
  }
}

/** Whether the query names a few failures, which are better sorted than searched for in the queue's order. */
const isNarrow = ({ ids, idPrefix, keyHashes }: FailureQuery): boolean =>
  Boolean(ids ?? idPrefix ?? keyHashes);

/** The last place in the queue, and whether its table has far outgrown what the planner knows of it. */
async function survey(transaction: Transaction, { letters, queues }: QueueTables, queue: string) {
  const [row] = await transaction.rows(
    `SELECT (SELECT last_seq FROM ${queues} WHERE queue = $1), pg_relation_size(oid) > 2 * 8192.0 * relpages AS has_grown
     FROM pg_class WHERE oid = $2::regclass`,
    [queue, letters],
  );
  return { end: row!.last_seq ?? "0", hasGrown: row!.has_grown === "t" };
}

/** The failures at some places, by `seq`. One that has been removed is left out. */
export async function fetchLetters(
  transaction: Transaction,
  tables: QueueTables,
  queue: string,
  seqs: readonly string[],
): Promise<Map<string, Failure>> {
  const rows = await transaction.rows<Stored>(
    `SELECT l.* FROM unnest($2::bigint[]) wanted, LATERAL (
       SELECT seq, origin_key, ${recordOf(tables)} FROM ${tables.letters} l WHERE queue = $1 AND seq = wanted LIMIT 1) l`,
    [queue, seqs],
  );
  const origins = new OriginReader((key) => fetchOrigin(transaction, tables, queue, key));
  const failures = new Map<string, Failure>();
  for (const row of rows) failures.set(row.seq, await toFailure(row, origins));
  return failures;
}

interface Stored {
  readonly seq: string;
  readonly origin_key: string | null;
  readonly record: string;
}

const recordOf = ({ records }: QueueTables): string =>
  `(SELECT record FROM ${records} r WHERE r.queue = l.queue AND r.seq = l.seq) AS record`;

async function toFailure({ record, origin_key: key }: Stored, origins: OriginReader): Promise<Failure> {
  const failure = Failure.fromJSON(JSON.parse(record));
  return key === null ? failure : origins.restore(failure, key);
}

async function fetchOrigin(
  transaction: Transaction,
  { origins }: QueueTables,
  queue: string,
  key: string,
): Promise<string | null | undefined> {
  const rows = await transaction.rows(`SELECT origin FROM ${origins} WHERE queue = $1 AND origin_key = $2`, [
    queue,
    key,
  ]);
  return rows[0]?.origin;
}
