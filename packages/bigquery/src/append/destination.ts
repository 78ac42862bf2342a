import { setTimeout as sleep } from "node:timers/promises";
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
import { type TableShape, shapeOf } from "../table-shape.ts";
import { projectOf } from "../table-id.ts";
import { type AppendResponse, Connection } from "./connection.ts";
import { writerFor } from "./own-writer.ts";
import { hasExtraColumns, isAboutSchema, isPassing, isUnknownTable, Status, statusError } from "./status.ts";
import { Streak } from "./streak.ts";

/** Only writes that overlap open more than one. */
const CONNECTIONS = 4;
/** A spent quota takes longer to come back than a dropped connection. */
const QUOTA_SLOWDOWN = 8;

type Encoder<T> = (item: T) => EncodedRow;

/** What sets one kind of sink apart. */
export interface TableRules<T> {
  /** Makes sure that the table exists, before its schema is read. */
  readonly prepare?: () => Promise<void>;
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
  /** The rows that were turned down alike since one was last stored, whichever writes they came in. */
  readonly alike: Streak = new Streak();
  readonly #options: TableSinkOptions;
  readonly #rules: TableRules<T>;
  readonly #patience: Patience;
  readonly #connections = Array.from({ length: CONNECTIONS }, () => new Connection());
  #ownWriter: WriterClient | undefined;
  #layout: Layout<T> | undefined;
  #outdated = false;
  #loading: Promise<Layout<T>> | undefined;

  constructor(options: TableSinkOptions, rules: TableRules<T>) {
    this.#options = options;
    this.#rules = rules;
    this.#patience = patienceOf(options);
  }

  /**
   * Does work with the table's layout, and again with a fresh one if the table has changed. The Storage Write API
   * can take minutes to learn of a new table or column, which is waited for.
   */
  async withLayout(work: (layout: Layout<T>) => Promise<void>): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        const known = attempt === 1 && !this.#outdated ? this.#layout : undefined;
        return await work(known ?? (await this.#reload()));
      } catch (error) {
        if (attempt === 1 && (isAboutSchema(error) || isUnknownTable(error))) continue;
        const lags = hasExtraColumns(error) || (isUnknownTable(error) && (await this.#shape()));
        if (!lags || !(await this.#pause(attempt - 1))) throw error;
      }
    }
  }

  /** Reads the layout again, until it has every column that the REST API shows or the attempts are spent. */
  async awaitNewColumns(): Promise<Layout<T>> {
    const shown = (await this.#shape())?.columns ?? [];
    for (let attempt = 1; ; attempt++) {
      const layout = await this.#reload();
      const names = new Set(layout.columns.map(({ name }) => name.toLowerCase()));
      const isCurrent = shown.every(({ name }) => names.has(name.toLowerCase()));
      if (isCurrent || !(await this.#pause(attempt))) return layout;
    }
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

  /** Waits before the next attempt, if there is one. */
  async #pause(attempt: number): Promise<boolean> {
    const { attempts, delayMs, maxDelayMs } = this.#patience;
    return attempt < attempts && sleep(backoffMs(attempt, delayMs, maxDelayMs), true);
  }

  /** The table as the REST API shows it, unless it is missing or may not be seen. */
  #shape(): Promise<TableShape | undefined> {
    return this.#retrying(() => shapeOf(this.#options.table, this.#patience.timeoutMs)).catch(
      () => undefined,
    );
  }

  #reload(): Promise<Layout<T>> {
    return (this.#loading ??= this.#load().finally(() => (this.#loading = undefined)));
  }

  async #load(): Promise<Layout<T>> {
    const { table } = this.#options;
    const { prepare, encoderFor } = this.#rules;
    const { timeoutMs } = this.#patience;
    const writer = this.#options.writer ?? (this.#ownWriter ??= await writerFor(table));
    const stream = `projects/${await projectOf(table)}/datasets/${table.dataset.id}/tables/${table.id}/streams/_default`;
    if (prepare) await this.#retrying(() => answeredWithin(timeoutMs, prepare()));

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
      retryIf: isPassing,
    });
  }
}
