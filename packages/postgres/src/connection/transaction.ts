import type { Socket } from "node:net";
import type { Client, QueryResult } from "pg";
import { from as copyFrom } from "pg-copy-streams";
import { classify, Outage } from "./errors.ts";

/** A row of an answer. Each value is Postgres's own text. */
export type Row = Record<string, string | null>;

/** Names one transaction on the server, also behind a pooler that hands its process to others afterwards. */
export interface Backend {
  readonly pid: string;
  readonly started: string;
}

/** Asks, over another connection, whether the server is at work on a transaction's statement. */
export type BusyCheck = (backend: Backend) => Promise<boolean>;

/** How long a connection may carry nothing before the server is asked about it. */
export const QUIET_MS = 5000;

/** The user's own parsers of types must not change what is read here. */
const AS_TEXT = { getTypeParser: () => (text: string) => text } as never;

const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = 0;
  SET LOCAL tcp_keepalives_idle = 10; SET LOCAL tcp_keepalives_interval = 5; SET LOCAL tcp_keepalives_count = 4;
  SET LOCAL jit = off;
  SET CONSTRAINTS ALL IMMEDIATE;
  SELECT pg_backend_pid() AS pid, extract(epoch FROM now()) AS started,
    CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END`;

/**
 * One transaction on one connection. It keeps nothing in the session, so it works through a pooler.
 * Its methods reject with an `Outage`, or with the server's error.
 */
export class Transaction {
  backend: Backend | undefined;
  readonly #client: Client;
  readonly #isBusy: BusyCheck;

  constructor(client: Client, isBusy: BusyCheck) {
    this.#client = client;
    this.#isBusy = isBusy;
  }

  async begin(): Promise<void> {
    [this.backend] = await this.rows<Backend>(BEGIN);
  }

  /** The rows of the last statement. Only a single statement can have `values`. */
  async rows<T = Row>(text: string, values?: readonly unknown[]): Promise<T[]> {
    return (await this.#query(text, values)).rows as T[];
  }

  /** How many rows the statement changed. */
  async change(text: string, values?: readonly unknown[]): Promise<number> {
    return (await this.#query(text, values)).rowCount ?? 0;
  }

  /** Sends the lines of a `COPY … FROM STDIN`, and gives how many rows were stored. */
  copy(statement: string, chunks: readonly Uint8Array[]): Promise<number> {
    return this.#watched(
      new Promise((resolve, reject) => {
        const stream = this.#client.query(copyFrom(statement));
        stream.on("error", reject).on("finish", () => resolve(stream.rowCount));
        // As one piece: after an error the stream would go on writing the others to a connection that it has let go.
        stream.end(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
      }),
    );
  }

  async commit(): Promise<void> {
    const { command } = await this.#query("COMMIT");
    if (command !== "COMMIT") throw new Error("Postgres rolled back a transaction that was to be committed.");
  }

  async #query(text: string, values?: readonly unknown[]): Promise<QueryResult> {
    const query = this.#client.query({ text, types: AS_TEXT, ...(values && { values: [...values] }) });
    return [await this.#watched(query)].flat().at(-1)!;
  }

  /** Cuts a connection that has gone silent. A statement that is only slow may take as long as it needs. */
  async #watched<T>(reply: Promise<T>): Promise<T> {
    const socket = this.#client.connection.stream as Socket;
    const traffic = (): string => `${socket.bytesRead} ${socket.writableLength}`;
    let before: string | undefined;
    let isWaiting = true;
    const check = async (): Promise<void> => {
      const isSilent = traffic() === before && !(this.backend && (await this.#isBusy(this.backend)));
      if (!isWaiting) return;
      if (isSilent && traffic() === before) socket.destroy(new Outage("the connection went silent"));
      before = traffic();
      timer.refresh();
    };
    const timer = setTimeout(() => void check(), QUIET_MS);
    try {
      return await reply;
    } catch (error) {
      throw classify(error);
    } finally {
      isWaiting = false;
      clearTimeout(timer);
    }
  }
}
