import type { Table, TableMetadata } from "@google-cloud/bigquery";
import type { Failure } from "@spillway/core";
import { checkKeys } from "@spillway/core/internal";
import { type BigQuerySink, tableSink } from "../append/table-sink.ts";
import { SINK_KEYS, type TableSinkOptions } from "../options.ts";
import { codeOf } from "../table-error.ts";
import { sqlNameOf } from "../table-id.ts";
import { failureEncoder } from "./failure-encoder.ts";
import { matchColumns } from "./live-columns.ts";
import { missingColumnsWarning } from "./missing-columns.ts";
import { type FailureField, failureFields } from "./schema.ts";

/** Options of {@link bigQueryFailureSink}. */
export interface BigQueryFailureSinkOptions extends TableSinkOptions {
  /** Also stores the elements' bytes, which replay needs. They are not masked. */
  readonly encodedElements?: boolean;
}

/**
 * Appends failures to a table, at least once. A missing table is created, partitioned by day. An existing one,
 * such as Asgarde's, is never altered: a process warning names the columns that it lacks.
 */
export function bigQueryFailureSink(options: BigQueryFailureSinkOptions): BigQuerySink<Failure> {
  checkKeys("bigQueryFailureSink", options, [...SINK_KEYS, "encodedElements"]);
  const encodedElements = options.encodedElements === true;
  const fields = failureFields(encodedElements);
  let warned = false;

  return tableSink<Failure>(options, {
    prepare: () => ensureTable(options.table, fields),
    async encoderFor(columns) {
      const matched = matchColumns(fields, columns);
      const missing = fields.filter(({ name }) => !matched.has(name));
      if (missing.length > 0 && !warned) {
        warned = true;
        const warning = missingColumnsWarning(await sqlNameOf(options.table), missing, columns);
        process.emitWarning(warning, { code: "SPILLWAY_BIGQUERY_MISSING_COLUMNS" });
      }
      return failureEncoder(columns, matched, encodedElements);
    },
  });
}

/** Gives the time the table was created. It looks first, so that writing needs no right to create tables. */
async function ensureTable(table: Table, fields: FailureField[]): Promise<number> {
  try {
    const [metadata] = (await table.getMetadata()) as [TableMetadata, unknown];
    return Number(metadata.creationTime ?? 0);
  } catch (error) {
    if (codeOf(error) !== 404) throw error;
  }
  try {
    await table.create({ schema: { fields }, timePartitioning: { type: "DAY", field: "timestamp" } });
  } catch (error) {
    // Another worker came first.
    if (codeOf(error) !== 409) throw error;
  }
  return Date.now();
}
