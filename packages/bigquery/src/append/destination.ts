import { isDeepStrictEqual } from "node:util";
import type { WriterClient } from "@google-cloud/bigquery-storage";
import { retrying } from "@spillway/core/adapter";
import { backoffMs } from "@spillway/core/internal";
import { answeredWithin } from "../answered-within.ts";
import { type Patience, patienceOf, type TableSinkOptions } from "../options.ts";
import { type Column, toColumns } from "../rows/column.ts";
import { type Descriptor, toDescriptor } from "../rows/descriptor.ts";
import type { EncodedRow } from "../rows/row-encoder.ts";
import { codeOf } from "../table-error.ts";
import { projectOf } from "../table-id.ts";
import { type AppendResponse, Connection } from "./connection.ts";
import { writerFor } from "./own-writer.ts";
import { isPassing, Status, statusError } from "./status.ts";

/** Only writes that overlap open more than one. */
const CONNECTIONS = 4;
/** The Storage Write API can take minutes to learn of a new table. */
const NEW_TABLE_MS = 5 * 60_000;
/** A spent quota takes longer to come back than a dropped connection. */
const QUOTA_SLOWDOWN = 8;

type Encoder<T> = (item: T) => EncodedRow;

/** What sets one kind of sink apart. */
export interface TableRules<T> {
  /** Makes sure that the table exists, before its schema is read. Gives the time it was created. */
  readonly prepare?: () => Promise<number>;
  readonly encoderFor: (columns: readonly Column[]) => Encoder<T> | Promise<Encoder<T>>;
}

/** The table as it was last seen. It is one object for as long as the columns stay the same. */
export interface Layout<T> {
  readonly writer: WriterClient;
  readonly stream: string;
  readonly columns: readonly Column[];
  readonly descriptor: Descriptor;
  readonly encode: Encoder<T>;
}

/** A table's default stream: its client, its schema, and the connections that every write shares. */
export class Destination<T> {
  readonly #options: TableSinkOptions;
  readonly #rules: TableRules<T>;
  readonly #patience: Patience;
  readonly #connections = Array.from({ length: CONNECTIONS }, () => new Connection());
  #ownWriter: WriterClient | undefined;
  #layout: Layout<T> | undefined;
  #outdated = false;
  #loading: Promise<Layout<T>> | undefined;
  #createdAt = 0;

  constructor(options: TableSinkOptions, rules: TableRules<T>) {
    this.#options = options;
    this.#rules = rules;
    this.#patience = patienceOf(options);
  }

  /** The layout, which is read on first use and after BigQuery announces a change. */
  layout(): Layout<T> | Promise<Layout<T>> {
    return this.#layout && !this.#outdated ? this.#layout : this.reload();
  }

  /** Reads the layout again. */
  reload(): Promise<Layout<T>> {
    return (this.#loading ??= this.#load().finally(() => (this.#loading = undefined)));
  }

  /** Sends one request until it is answered. Gives the rows that BigQuery objects to: if any, none was stored. */
  append(
    { writer, stream, descriptor }: Layout<T>,
    rows: readonly EncodedRow[],
  ): Promise<NonNullable<AppendResponse["rowErrors"]>> {
    const request = {
      client: writer.getClient(),
      stream,
      descriptor,
      rows: rows.map(({ bytes }) => bytes),
      nulled: rows[0]?.nulled ?? [],
      timeoutMs: this.#patience.timeoutMs,
    };
    return this.#retrying(async () => {
      const connection = this.#connections.reduce((best, next) => (next.load < best.load ? next : best));
      const { error, rowErrors, updatedSchema } = await connection.append(request);
      if (updatedSchema) this.#outdated = true;
      if (rowErrors?.length) return rowErrors;
      if (error?.code) throw statusError(error.code, error.message ?? "");
      return [];
    });
  }

  /** Ends the connections, and the client if it was made here. */
  async close(): Promise<void> {
    for (const connection of this.#connections) connection.close();
    await this.#ownWriter?.getClient().close();
  }

  async #load(): Promise<Layout<T>> {
    const { table } = this.#options;
    const { prepare, encoderFor } = this.#rules;
    const { timeoutMs } = this.#patience;
    const writer = this.#options.writer ?? (this.#ownWriter ??= await writerFor(table));
    const stream = `projects/${await projectOf(table)}/datasets/${table.dataset.id}/tables/${table.id}/streams/_default`;
    if (prepare) this.#createdAt = await this.#retrying(() => answeredWithin(timeoutMs, prepare()));

    // The client's own retries, which last ten minutes, are turned off.
    const { tableSchema } = await this.#retrying(() =>
      writer.getWriteStream({ streamId: stream, view: 2 }, { retry: null, timeout: timeoutMs }),
    );
    const columns = toColumns(tableSchema?.fields);
    if (columns.length === 0) throw new Error("it has no columns. Give it a schema first.");

    if (!this.#layout || !isDeepStrictEqual(columns, this.#layout.columns)) {
      const encode = await encoderFor(columns);
      this.#layout = { writer, stream, columns, descriptor: toDescriptor(columns), encode };
    }
    this.#outdated = false;
    return this.#layout;
  }

  #retrying<R>(work: () => Promise<R>): Promise<R> {
    const { attempts, delayMs, maxDelayMs } = this.#patience;
    return retrying(work, {
      attempts,
      maxDelayMs,
      delayMs(error, attempt) {
        const base = codeOf(error) === Status.RESOURCE_EXHAUSTED ? delayMs * QUOTA_SLOWDOWN : delayMs;
        return backoffMs(attempt, base, maxDelayMs);
      },
      retryIf: (error) =>
        isPassing(error) ||
        (codeOf(error) === Status.NOT_FOUND && Date.now() - this.#createdAt < NEW_TABLE_MS),
    });
  }
}
