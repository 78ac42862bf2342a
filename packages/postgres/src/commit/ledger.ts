import { randomUUID } from "node:crypto";
import type { Checkpoint, Ledger, LedgerOptions, Refusal, WriteOptions } from "@spillway/core";
import { AdvisoryLock } from "../connection/advisory-lock.ts";
import type { Database, Patience } from "../connection/database.ts";
import type { Transaction } from "../connection/transaction.ts";
import { PostgresError } from "../postgres-error.ts";
import { type QueueChanger, changerIn } from "../queue/queue-store.ts";
import { tableSql } from "../sql.ts";
import type { EncodedBatch } from "../table/encode-rows.ts";
import { type Evidence, NO_EVIDENCE, storedCount, weighRefusals } from "../table/table-faults.ts";
import type { TableWriter } from "../table/table-writer.ts";
import { openBookkeeping } from "./bookkeeping.ts";
import { decodeChange, encodeChange } from "./pending-change.ts";

/** Where a ledger is kept, and what it writes. */
export interface LedgerPlace<T> {
  readonly database: Database;
  readonly schema: string;
  /** Names the table or queue within its schema. */
  readonly target: string;
  /** Left out for a queue's ledger. */
  readonly writer?: TableWriter;
  encode(outputs: readonly T[], options?: WriteOptions): EncodedBatch;
}

interface JobRow {
  readonly job: string;
  readonly state: string | null;
  readonly pending: string | null;
  readonly has_outputs: string;
  readonly rules_met: string | null;
}

/**
 * Opens a job's row in `spillway_jobs`. Opening and each commit replace the row's token, and a commit does so only from
 * the value that it expects. That fences off a holder that has lost the lock, and shows whether a COMMIT whose reply
 * was lost went through.
 */
export async function openLedger<T>(place: LedgerPlace<T>, options: LedgerOptions): Promise<Ledger<T>> {
  const { database, schema, target, writer } = place;
  const { job, signal, onOutage } = options;
  const subject = `the job "${job}" of ${schema}.${target}`;
  const patience: Patience = { purpose: `commit ${subject}`, signal, onOutage };
  const opening: Patience = { ...patience, purpose: `open ${subject}` };
  const { jobs } = await database.write(opening, (transaction) => openBookkeeping(transaction, schema));
  const changeQueue = await changerIn(database, options.queue, opening);
  const lock = new AdvisoryLock(database, subject);
  const own = "target = $1 AND job = $2";
  let token = randomUUID();

  async function takeOver(transaction: Transaction) {
    await lock.keep();
    const [row] = await transaction.rows<JobRow>(
      `INSERT INTO ${jobs} (target, job, token) VALUES ($1, $2, $3)
       ON CONFLICT (target, job) DO UPDATE SET token = $3 RETURNING *`,
      [target, job, token],
    );
    const others = await transaction.rows<JobRow>(
      `SELECT job, state FROM ${jobs} WHERE target = $1 AND job <> $2 AND state IS NOT NULL`,
      [target, job],
    );
    const pending = row!.pending === null ? undefined : await decodeChange(row!.pending);
    // The job's queue was elsewhere when it made that change.
    if (pending && changeQueue) await changeQueue(transaction, pending).then(() => clearPending(transaction));
    const outputsAreGone =
      row!.has_outputs === "t" &&
      writer?.layout.isReadable === true &&
      (await transaction.rows(`SELECT FROM ${tableSql(writer.layout)} LIMIT 1`)).length === 0;
    return { row: row!, others, pending: changeQueue ? undefined : pending, outputsAreGone };
  }

  async function clearPending(transaction: Transaction): Promise<void> {
    await transaction.change(`UPDATE ${jobs} SET pending = NULL WHERE ${own} AND token = $3`, [
      target,
      job,
      token,
    ]);
  }

  /** Gives false if an earlier try of this same commit has been stored. */
  async function moveToken(transaction: Transaction, next: string): Promise<boolean> {
    await lock.keep();
    const values = [target, job, token, next];
    if (await transaction.change(`UPDATE ${jobs} SET token = $4 WHERE ${own} AND token = $3`, values))
      return true;
    const [row] = await transaction.rows(`SELECT token FROM ${jobs} WHERE ${own}`, [target, job]);
    if (row?.token === next) return false;
    throw new PostgresError(
      `The position of ${subject} is not where this process left it: another has taken the job over, or the server has lost commits in a failover. Nothing more is stored from here. Run it again to go on from what is stored.`,
    );
  }

  await lock.acquire(opening, options.onWait);
  const { row, others, pending, outputsAreGone } = await database
    .write(opening, takeOver)
    .catch(async (error: unknown) => {
      await lock.release();
      throw error;
    });
  let known = {
    evidence: {
      ...NO_EVIDENCE,
      met: row.rules_met === null ? undefined : JSON.parse(row.rules_met),
    } as Evidence,
    hasOutputs: row.has_outputs === "t" && !outputsAreGone,
    isPending: pending !== undefined,
  };

  async function store(
    transaction: Transaction,
    batches: readonly EncodedBatch[],
    conclude: (refusals: readonly (readonly Refusal[])[]) => Checkpoint | Promise<Checkpoint>,
    changer: QueueChanger | undefined,
  ): Promise<typeof known> {
    const refusals =
      (await writer?.store(
        transaction,
        batches.map(({ payload }) => payload),
      )) ?? [];
    const evidence = writer
      ? weighRefusals(writer.layout, known.evidence, batches, refusals)
      : known.evidence;
    const hasOutputs = known.hasOutputs || storedCount(batches, refusals) > 0;
    const { state, change } = await conclude(refusals);
    const pendingText = changer ? null : encodeChange(change);
    await transaction.change(
      `UPDATE ${jobs} SET state = $3, pending = $4, has_outputs = $5, rules_met = $6, committed_at = now() WHERE ${own}`,
      [target, job, state, pendingText, hasOutputs, evidence.met ? JSON.stringify(evidence.met) : null],
    );
    // Last, since the queue's other writers wait from here until the commit.
    await changer?.(transaction, change);
    return { evidence, hasOutputs, isPending: pendingText !== null };
  }

  return {
    state: row.state ?? undefined,
    others: new Map(others.map((other) => [other.job, other.state!])),
    pending,
    outputsAreGone,
    changesQueue: changeQueue !== undefined,
    refusesAtCommit: writer !== undefined,
    encode: (outputs, writeOptions) => place.encode(outputs, writeOptions),

    async commit(batches, conclude) {
      const next = randomUUID();
      let after = known;
      await database.write(patience, async (transaction) => {
        if (!(await moveToken(transaction, next))) return;
        after = await store(transaction, batches as readonly EncodedBatch[], conclude, changeQueue);
      });
      [token, known] = [next, after];
    },

    async settle() {
      if (known.isPending) await database.write(patience, clearPending);
      known = { ...known, isPending: false };
    },

    close: () => lock.release(),
  };
}
