import type { Client, ClientConfig, Pool } from "pg";
import { PostgresError } from "../postgres-error.ts";
import { classify, isServerError, Outage } from "./errors.ts";
import { type Backend, QUIET_MS, Transaction } from "./transaction.ts";

const CONNECT_MS = 3 * QUIET_MS;
const TOO_MANY_CONNECTIONS = "53300";
const THE_BACKEND = "FROM pg_stat_activity WHERE pid = $1 AND extract(epoch FROM xact_start) = $2";

/** A transaction that has begun, and the two ways to give up its connection. */
export interface Begun {
  readonly transaction: Transaction;
  /** Once the transaction has ended. */
  readonly release: () => void;
  /** In any state. The connection is closed, which rolls back. */
  readonly discard: () => void;
}

const ignore = (): void => {};

/** Begins transactions, on a pool's connections or beside them. */
export class Connections {
  readonly #pool: Pool;
  /** The server may not have noticed that their connections are gone, and then they still hold their locks. */
  readonly #discarded = new Set<Backend>();

  constructor(pool: Pool) {
    this.#pool = pool;
    // Without a listener, an idle connection that the server closes would end the process.
    pool.on("error", ignore);
  }

  async pooled(): Promise<Begun> {
    if (this.#pool.ending)
      throw new PostgresError("The pool has been ended. End it after closing what uses it.");
    const connecting = this.#pool.connect();
    const client = await inTime(connecting, () => void connecting.then((late) => late.release(), ignore));
    client.on("error", ignore);
    return this.#begin(client as unknown as Client, (isBroken) => {
      client.release(isBroken);
      if (!isBroken) client.off("error", ignore);
    });
  }

  /** For a transaction that lasts, and would starve a small pool. `onError` is told if the connection breaks. */
  async own(onError: () => void): Promise<Begun> {
    const client = this.#newClient().on("error", onError);
    await inTime(client.connect(), () => cut(client));
    return this.#begin(client, () => cut(client));
  }

  async #begin(client: Client, end: (isBroken: boolean) => void): Promise<Begun> {
    const transaction = new Transaction(client, (backend) => this.#isBusy(backend));
    const discard = (): void => {
      if (transaction.backend) this.#discarded.add(transaction.backend);
      end(true);
    };
    try {
      await transaction.begin();
      for (const backend of this.#discarded) {
        this.#discarded.delete(backend);
        const values = [backend.pid, backend.started];
        await transaction.rows(
          `SELECT pg_terminate_backend(pid) ${THE_BACKEND} AND usename = current_user`,
          values,
        );
      }
    } catch (error) {
      discard();
      throw error;
    }
    return { transaction, release: () => end(false), discard };
  }

  async #isBusy({ pid, started }: Backend): Promise<boolean> {
    const client = this.#newClient().on("error", ignore);
    const ask = async (): Promise<boolean> => {
      await client.connect();
      const atWork = "state IN ('active', 'disabled') AND wait_event_type IS DISTINCT FROM 'Client'";
      return (await client.query(`SELECT ${THE_BACKEND} AND ${atWork}`, [pid, started])).rowCount === 1;
    };
    try {
      return await inTime(ask(), ignore, QUIET_MS);
    } catch (error) {
      return isServerError(error) || (error as Outage).code === TOO_MANY_CONNECTIONS;
    } finally {
      cut(client);
    }
  }

  #newClient(): Client {
    const { Client, options } = this.#pool as Pool & { Client: new (config: ClientConfig) => Client };
    return new Client(options);
  }
}

/** Says goodbye, and does not wait for an answer that may never come. */
function cut(client: Client): void {
  client.end().catch(ignore);
  setImmediate(() => client.connection.stream.destroy());
}

async function inTime<T>(work: Promise<T>, onLate: () => void, ms: number = CONNECT_MS): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    // Two turns, so that an answer which came while a step blocked the thread is seen first.
    const giveUp = (): void => {
      onLate();
      reject(new Outage(`no connection was ready in ${ms / 1000} seconds`, "ETIMEDOUT"));
    };
    timer = setTimeout(() => (timer = setTimeout(giveUp, 500)), ms);
  });
  try {
    return await Promise.race([work, late]);
  } catch (error) {
    throw classify(error);
  } finally {
    clearTimeout(timer);
  }
}
