import type { Table, TableField, TableMetadata } from "@google-cloud/bigquery";
import { answeredWithin } from "./answered-within.ts";
import { codeOf } from "./table-error.ts";

/** A table's column, from either API. */
export interface LiveColumn {
  readonly name: string;
  readonly type: string;
  readonly repeated: boolean;
}

/** What the REST API shows of a table. */
export interface TableShape {
  readonly columns: readonly LiveColumn[];
  readonly location: string | undefined;
}

export async function shapeOf(table: Table, timeoutMs: number): Promise<TableShape> {
  const [metadata] = await answeredWithin(timeoutMs, table.getMetadata());
  const { schema, location } = metadata as TableMetadata;
  const fields = typeof schema === "object" && "fields" in schema ? schema.fields : [];
  const columns = (fields ?? []).map(({ name = "", type = "", mode }) => ({
    name,
    type,
    repeated: mode === "REPEATED",
  }));
  return { columns, location };
}

/** Creates a missing table, partitioned by day. It looks first, so that writing needs no right to create tables. */
export async function ensureTable(table: Table, fields: TableField[], timeColumn: string): Promise<void> {
  try {
    await table.getMetadata();
    return;
  } catch (error) {
    if (codeOf(error) !== 404) throw error;
  }
  try {
    await table.create({ schema: { fields }, timePartitioning: { type: "DAY", field: timeColumn } });
  } catch (error) {
    // Another worker came first.
    if (codeOf(error) !== 409) throw error;
  }
}
