import { createHash } from "node:crypto";
import { hostname } from "node:os";
import type { LockOptions } from "@spillway/core";
import { backoffMs } from "@spillway/core/internal";
import { PostgresError } from "../postgres-error.ts";
import type { Begun } from "./connections.ts";
import { type Database, type Patience, pause } from "./database.ts";
import { QUIET_MS } from "./transaction.ts";

const NAME_PREFIX = "spillway ";
/** The server takes a moment to notice that a holder has been killed, and that is no wait to tell of. */
const SILENT_TRIES = 4;

/**
 * A lock that is freed as soon as its holder dies. It belongs to a transaction that stays open on a connection of its
 * own, since a pooler would hand a session's lock to other clients. That transaction has no id and no snapshot, so it
 * holds up no vacuum.
 *
 * The lock goes with its connection, as in a restart, and is then taken again if it is free. Someone else may have
 * held it meanwhile, so whoever changes data under it must also check a token that each holder replaces.
 */
export class AdvisoryLock {
  readonly #database: Database;
  readonly #subject: string;
  readonly #keys: readonly [number, number];
  #held: Begun | undefined;
  #keeping: Promise<void> | undefined;
  #heartbeat: NodeJS.Timeout | undefined;
  #isReleased = false;

  /** `subject` says what is locked, as in `the job orders`, and equal ones exclude each other. */
  constructor(database: Database, subject: string) {
    this.#database = database;
    this.#subject = subject;
    const hash = createHash("sha256").update(`spillway ${subject}`).digest();
    this.#keys = [hash.readUInt32BE(0) >>> 1, hash.readUInt32BE(4) >>> 1];
  }

  async acquire(patience: Patience, onWait: LockOptions["onWait"]): Promise<void> {
    for (let tries = 1; ; tries++) {
      patience.signal?.throwIfAborted();
      const holder = await this.#database.persist(patience, () => this.#take());
      if (holder === undefined) break;
      if (tries === SILENT_TRIES) onWait?.(holder);
      await pause(backoffMs(tries, 30, 500), patience.signal);
    }
    // It also keeps poolers and firewalls from closing a connection that they think idle.
    this.#heartbeat = setInterval(() => void this.confirm().catch(() => {}), QUIET_MS).unref();
  }

  /** Takes the lock again if it is known to be lost. Rejects with an `Outage`, or if someone else has it. */
  async keep(): Promise<void> {
    if (!this.#held) await this.confirm();
  }

  /** The same, after asking the server whether it is lost. */
  confirm(): Promise<void> {
    return (this.#keeping ??= this.#confirm().finally(() => (this.#keeping = undefined)));
  }

  async release(): Promise<void> {
    this.#isReleased = true;
    clearInterval(this.#heartbeat);
    await this.#keeping?.catch(() => {});
    const held = this.#held;
    this.#held = undefined;
    await held?.transaction.rows("ROLLBACK").then(held.release, held.discard);
  }

  /** The error for a holder that finds that it has been replaced. */
  lost(holder = "another process"): PostgresError {
    return new PostgresError(
      `The lock on ${this.#subject} was lost with its connection, and ${holder} has taken it. Nothing more is stored from here. Try again once that has finished.`,
    );
  }

  async #confirm(): Promise<void> {
    if (this.#isReleased) throw new PostgresError(`The lock on ${this.#subject} has been released.`);
    await this.#held?.transaction.rows("SELECT").catch(() => this.#drop());
    for (let tries = 1; !this.#held; tries++) {
      const holder = await this.#take();
      if (holder === undefined) return;
      // The holder may be our own lost connection, which has just been told to end.
      if (tries > SILENT_TRIES) throw this.lost(holder);
      await pause(backoffMs(tries), undefined);
    }
  }

  #drop(): void {
    this.#held?.discard();
    this.#held = undefined;
  }

  /** Gives the holder's name if the lock is not free. */
  async #take(): Promise<string | undefined> {
    let begun: Begun | undefined;
    begun = await this.#database.connections.own(() => begun && this.#held === begun && this.#drop());
    const { transaction } = begun;
    try {
      const [row] = await transaction.rows(
        `SELECT set_config('application_name', $3, true), pg_try_advisory_xact_lock($1, $2) AS taken,
           (SELECT set_config(name, '0', true) FROM pg_settings WHERE name = 'transaction_timeout'),
           (SELECT application_name FROM pg_locks JOIN pg_stat_activity USING (pid)
            WHERE locktype = 'advisory' AND granted AND classid = $1::int::oid AND objid = $2::int::oid
              AND objsubid = 2 AND datname = current_database() LIMIT 1) AS holder`,
        [...this.#keys, `${NAME_PREFIX}process ${process.pid} on ${hostname()}`],
      );
      if (row!.taken !== "t") {
        await transaction.rows("ROLLBACK");
        begun.release();
        return row!.holder?.replace(NAME_PREFIX, "") || "another process";
      }
      // A statement with parameters keeps its snapshot until the next one.
      await transaction.rows("SELECT");
    } catch (error) {
      begun.discard();
      throw error;
    }
    this.#held = begun;
    return undefined;
  }
}
