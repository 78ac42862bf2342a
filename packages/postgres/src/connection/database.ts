import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs } from "@spillway/core/internal";
import type { Pool } from "pg";
import { PostgresError } from "../postgres-error.ts";
import { Connections } from "./connections.ts";
import { isServerError, Outage } from "./errors.ts";
import type { Transaction } from "./transaction.ts";

const PATIENCE_MS = 15 * 60_000;
const READ_ONLY = "25006";
/** A server that sends these is the right one, though it has never served us: it is busy, starting or stopping. */
const IS_THERE = /^(?:40|53|55|57)/;

/** What some work is for, and how it waits out an outage. */
export interface Patience {
  /** Completes "Could not …", as in `write to the table orders`. */
  readonly purpose: string;
  readonly signal?: AbortSignal | undefined;
  readonly onOutage?: ((reason: string | undefined) => void) | undefined;
  readonly giveUpMs?: number | undefined;
}

const databases = new WeakMap<Pool, Database>();

/** The database behind a pool. Work on it is tried again for as long as an outage lasts. */
export class Database {
  readonly connections: Connections;
  #hasAnswered = false;
  #hasStored = false;

  /** `owner` names the function that was given the pool. */
  static of(pool: Pool, owner: string): Database {
    if (typeof pool?.connect !== "function" || !("Client" in pool)) {
      throw new TypeError(
        `${owner}: pool must be a Pool of the package pg, as from new Pool({ connectionString }).`,
      );
    }
    return databases.get(pool) ?? databases.set(pool, new Database(pool)).get(pool)!;
  }

  private constructor(pool: Pool) {
    this.connections = new Connections(pool);
  }

  /** Runs `work` in a transaction. It runs again if the reply to COMMIT is lost, so a second run must be harmless. */
  async write<T>(patience: Patience, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const result = await this.read(patience, work);
    this.#hasStored = true;
    return result;
  }

  /** The same for work that a standby could do too. */
  read<T>(patience: Patience, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return this.persist(patience, async () => {
      const { transaction, release, discard } = await this.connections.pooled();
      this.#hasAnswered = true;
      let result: T;
      try {
        result = await work(transaction);
        await transaction.commit();
      } catch (error) {
        if (error instanceof Outage) discard();
        else await transaction.rows("ROLLBACK").then(release, discard);
        throw error;
      }
      release();
      return result;
    });
  }

  /** Tries until `attempt` ends in anything but an `Outage`. */
  async persist<T>(patience: Patience, attempt: () => Promise<T>): Promise<T> {
    const { purpose, signal, onOutage, giveUpMs = PATIENCE_MS } = patience;
    let since: number | undefined;
    try {
      for (let tries = 1; ; tries++) {
        try {
          return await attempt();
        } catch (error) {
          if (isServerError(error))
            throw new PostgresError(`Could not ${purpose}: ${error.message}.`, error.code);
          if (!(error instanceof Outage)) throw error;
          since ??= performance.now();
          const cure = this.#cureOf(error, performance.now() - since > giveUpMs);
          if (cure) throw new PostgresError(`Could not ${purpose}: ${error.message}. ${cure}`, error.code);
          onOutage?.(`Waiting for Postgres, to ${purpose}: ${error.message}`);
          await pause(backoffMs(tries, 50, 2000), signal);
        }
      }
    } finally {
      if (since !== undefined) onOutage?.(undefined);
    }
  }

  /** Proves it: a lock that is taken through one pool is in the way of the other. */
  async isSameAs(other: Database, patience: Patience): Promise<boolean> {
    if (other === this) return true;
    const key = randomInt(2 ** 48 - 1);
    const take = async (transaction: Transaction): Promise<boolean> =>
      (await transaction.rows("SELECT pg_try_advisory_xact_lock($1) AS taken", [key]))[0]!.taken === "t";
    return this.read(patience, async (own) => (await take(own)) && !(await other.read(patience, take)));
  }

  /** What to tell the user if waiting is of no use. A wrong address is no outage, and is reported at once. */
  #cureOf({ code = "" }: Outage, isOutOfPatience: boolean): string | undefined {
    if (code === READ_ONLY && !this.#hasStored)
      return "Connect to the primary server, with a role that may write.";
    if (!this.#hasAnswered && !IS_THERE.test(code))
      return "Check that Postgres is running, and the pool's settings.";
    return isOutOfPatience ? "It has not passed by waiting. Try again once Postgres is well." : undefined;
  }
}

/** Waits, or rejects with the reason of `signal`. */
export async function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}
