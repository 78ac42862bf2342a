import type { Failure, QueueChange } from "@spillway/core";
import { factsOf } from "@spillway/core/internal";
import type { Transaction } from "../connection/transaction.ts";
import { escapeCell, NULL_CELL } from "../copy-text.ts";
import { dateText } from "../table/times.ts";
import { contextJson, plainText, toLetters } from "./letters.ts";
import type { QueueTables } from "./queue-tables.ts";

const MOST_AT_ONCE = 1000;

type Cell = string | number | boolean | null;

/** Makes a change to one queue, as part of a transaction. Making it twice is harmless. */
export async function changeQueue(
  transaction: Transaction,
  tables: QueueTables,
  queue: string,
  { remove, add }: QueueChange,
): Promise<void> {
  if (remove.length + add.length === 0) return;
  // A queue can grow a thousandfold before it is next analysed.
  await transaction.rows("SET LOCAL enable_seqscan = off");
  const [row] = await transaction.rows(
    `INSERT INTO ${tables.queues} AS own (queue, revision, last_seq) VALUES ($1, 1, $2)
     ON CONFLICT (queue) DO UPDATE SET revision = own.revision + 1, last_seq = own.last_seq + $2 RETURNING last_seq`,
    [queue, add.length],
  );
  if (remove.length > 0) await removeLetters(transaction, tables, queue, remove);
  const firstSeq = Number(row!.last_seq) - add.length + 1;
  for (let start = 0; start < add.length; start += MOST_AT_ONCE) {
    await addLetters(transaction, tables, queue, add.slice(start, start + MOST_AT_ONCE), firstSeq + start);
  }
}

async function removeLetters(
  transaction: Transaction,
  { letters, origins }: QueueTables,
  queue: string,
  ids: readonly string[],
): Promise<void> {
  const freed = await transaction.rows(
    `WITH removed AS (DELETE FROM ${letters} WHERE ${withIds(letters)} RETURNING origin_key)
     SELECT DISTINCT origin_key FROM removed WHERE origin_key IS NOT NULL`,
    [queue, ids.map(plainText)],
  );
  if (freed.length === 0) return;
  await transaction.change(
    `DELETE FROM ${origins} o WHERE queue = $1 AND origin_key = ANY($2)
     AND NOT EXISTS (SELECT FROM ${letters} l WHERE l.origin_key = o.origin_key AND l.queue || '' = $1 OFFSET 0)`,
    [queue, freed.map((row) => row.origin_key)],
  );
}

/** One look-up for each id. The `||` keeps the planner from going through the whole queue by its other index. */
const withIds = (letters: string): string =>
  `ctid = ANY(ARRAY(SELECT (SELECT ctid FROM ${letters} WHERE id = wanted AND queue || '' = $1) FROM unnest($2::text[]) wanted))`;

async function addLetters(
  transaction: Transaction,
  tables: QueueTables,
  queue: string,
  given: readonly Failure[],
  firstSeq: number,
): Promise<void> {
  const ids = given.map(({ id }) => plainText(id));
  const present = await transaction.rows(
    `SELECT id FROM ${tables.letters} WHERE ${withIds(tables.letters)}`,
    [queue, ids],
  );
  const seen = new Set(present.map(({ id }) => id));
  const failures = given.filter((_, at) => !seen.has(ids[at]!) && seen.add(ids[at]!));
  if (failures.length === 0) return;

  const { letters, origins } = toLetters(failures);
  for (const [key, json] of origins) {
    const [text] = JSON.parse(json) as [string | null];
    const values = [queue, key, text && plainText(text), json];
    await transaction.change(
      `INSERT INTO ${tables.origins} VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
      values,
    );
  }
  const rows = failures.map((failure, at) => ({
    queue,
    seq: firstSeq + at,
    id: failure.id,
    failed_at: dateText(failure.timestamp, "timestamptz")!,
    first_failed_at: dateText(failure.firstFailedAt, "timestamptz")!,
    job: failure.job,
    pipeline: failure.pipeline,
    step: failure.pipelineStep,
    exception_type: failure.exceptionType,
    exception_message: failure.exceptionMessage,
    fingerprint: failure.fingerprint,
    attempts: failure.attempts,
    replayable: factsOf(failure).replayable,
    key: failure.key,
    key_hash: failure.keyHash,
    key_place: failure.keyPlace,
    context: contextJson(failure.context),
    input_element: failure.inputElement,
    origin_element: letters[at]!.origin ? null : failure.originElement,
    origin_key: letters[at]!.origin?.key ?? null,
    record_size: letters[at]!.json.length,
  }));
  await copyRows(transaction, tables.letters, rows);
  await copyRows(
    transaction,
    tables.records,
    letters.map(({ json }, at) => ({ queue, seq: firstSeq + at, record: json })),
  );
}

async function copyRows(
  transaction: Transaction,
  table: string,
  rows: readonly Record<string, Cell>[],
): Promise<void> {
  const cell = (value: Cell): string => (value === null ? NULL_CELL : escapeCell(plainText(String(value))));
  const lines = rows.map((row) => Buffer.from(`${Object.values(row).map(cell).join("\t")}\n`));
  await transaction.copy(`COPY ${table} (${Object.keys(rows[0]!).join()}) FROM STDIN`, lines);
}
