import type { Failure } from "@spillway/core";
import { checkKeys } from "@spillway/core/internal";
import { type BigQuerySink, tableSink } from "../append/table-sink.ts";
import { SINK_KEYS, type TableSinkOptions } from "../options.ts";
import { ensureTable } from "../table-shape.ts";
import { sqlNameOf } from "../table-id.ts";
import { failureEncoder } from "./failure-encoder.ts";
import { matchColumns } from "./live-columns.ts";
import { missingColumnsWarning } from "./missing-columns.ts";
import { failureFields } from "./schema.ts";
import { toValues } from "./to-row.ts";

/** Options of {@link bigQueryFailureSink}. */
export interface BigQueryFailureSinkOptions extends TableSinkOptions {
  /** Also stores the elements' bytes, which replay needs. They are not masked. */
  readonly encodedElements?: boolean;
}

/**
 * Appends failures to a table, at least once. A missing table is created, partitioned by day. An existing one,
 * such as Asgarde's, is never altered: a process warning names the columns that it lacks.
 *
 * @example
 * await composer.run({ failures: bigQueryFailureSink({ table: shop.table("failures") }) });
 */
export function bigQueryFailureSink(options: BigQueryFailureSinkOptions): BigQuerySink<Failure> {
  checkKeys("bigQueryFailureSink", options, [...SINK_KEYS, "encodedElements"]);
  return failureTableSink(options, options.encodedElements === true);
}

/** `newCopy` names each row that is written, so that it can be told from others with its id. */
export function failureTableSink(
  options: TableSinkOptions,
  encodedElements: boolean,
  newCopy?: () => string,
): BigQuerySink<Failure> {
  const fields = failureFields(encodedElements);
  let warned = false;

  return tableSink<Failure>(options, {
    prepare: () => ensureTable(options.table, fields, "timestamp"),
    async encoderFor(columns) {
      const matched = matchColumns(fields, columns);
      const missing = fields.filter(({ name }) => !matched.has(name));
      if (missing.length > 0 && !warned) {
        warned = true;
        const warning = missingColumnsWarning(await sqlNameOf(options.table), missing, columns);
        process.emitWarning(warning, { code: "SPILLWAY_BIGQUERY_MISSING_COLUMNS" });
      }
      const encode = failureEncoder(columns, matched, encodedElements);
      return (failure) => encode(toValues(failure, encodedElements, newCopy?.()));
    },
  });
}
