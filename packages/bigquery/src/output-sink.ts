import { checkKeys } from "@spillway/core/internal";
import { type BigQuerySink, tableSink } from "./append/table-sink.ts";
import { SINK_KEYS, type TableSinkOptions } from "./options.ts";
import { rowEncoder } from "./rows/row-encoder.ts";

/** Options of {@link bigQuerySink}. */
export interface BigQuerySinkOptions<T> extends TableSinkOptions {
  /** Gives an output's row: an object with a property for each column. A throw refuses that output alone. */
  readonly toRow?: (output: T) => object;
}

/**
 * Appends outputs to an existing table, at least once. A row that BigQuery refuses, or that would not be stored
 * as it is, becomes a Failure at `(output)` while the rest of its batch is stored.
 *
 * @example
 * await composer.run({ outputs: bigQuerySink({ table: shop.table("orders") }), failures });
 */
export function bigQuerySink<T = object>(options: BigQuerySinkOptions<T>): BigQuerySink<T> {
  checkKeys("bigQuerySink", options, [...SINK_KEYS], ["toRow"]);
  const { toRow } = options;
  return tableSink<T>(options, {
    encoderFor(columns) {
      const encode = rowEncoder(columns);
      return toRow ? (output) => encode(toRow(output)) : encode;
    },
  });
}
