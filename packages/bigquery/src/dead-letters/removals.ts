import type { Table } from "@google-cloud/bigquery";
import { type BigQuerySink, tableSink } from "../append/table-sink.ts";
import type { TableSinkOptions } from "../options.ts";
import { queryTable } from "../query-table.ts";
import { rowEncoder } from "../rows/row-encoder.ts";
import { isMissingTable, tableError } from "../table-error.ts";
import { labelOf } from "../table-id.ts";
import { ensureTable } from "../table-shape.ts";

/** One row of a failure table. */
export interface RowName {
  readonly id: string;
  readonly copy: string;
}

const FIELDS = [
  { name: "id", type: "STRING", mode: "REQUIRED" },
  { name: "copy", type: "STRING", mode: "REQUIRED" },
  { name: "removed_at", type: "TIMESTAMP", mode: "REQUIRED" },
];

export const keyOf = ({ id, copy }: RowName): string => `${copy} ${id}`;

/**
 * The table beside a failure table that lists the rows which have left the queue. Nothing is deleted: BigQuery
 * refuses that for rows that were streamed a short while ago, and the failure table stays a whole history.
 */
export class Removals {
  readonly #table: Table;
  readonly #sink: BigQuerySink<object>;

  constructor(options: TableSinkOptions) {
    const table = options.table.dataset.table(`${options.table.id}_removed`);
    this.#table = table;
    this.#sink = tableSink(
      { ...options, table },
      { prepare: () => ensureTable(table, FIELDS, "removed_at"), encoderFor: rowEncoder },
    );
  }

  async add(rows: readonly RowName[]): Promise<void> {
    const now = new Date();
    const [refusal] = await this.#sink.write(rows.map((row) => ({ ...row, removed_at: now })));
    if (refusal) throw tableError("write to", labelOf(this.#table), refusal.error);
  }

  /** The {@link keyOf} each row that has been removed. */
  async keys(): Promise<Set<string>> {
    const keys = new Set<string>();
    const pages = queryTable(this.#table, (name) => ({ query: `SELECT \`id\`, \`copy\` FROM ${name}` }));
    try {
      for await (const rows of pages) for (const row of rows) keys.add(keyOf(row as unknown as RowName));
    } catch (error) {
      if (!isMissingTable(error)) throw tableError("read", labelOf(this.#table), error);
    }
    return keys;
  }

  close(): Promise<void> {
    return this.#sink.close();
  }
}
