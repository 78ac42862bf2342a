import type { Table } from "@google-cloud/bigquery";
import type { Failure, FailureQuery } from "@spillway/core";
import { reviseFailure, selectFailures } from "@spillway/core/adapter";
import { checkKeys } from "@spillway/core/internal";
import { SINK_KEYS } from "../options.ts";
import { queryTable } from "../query-table.ts";
import { tableError } from "../table-error.ts";
import { labelOf } from "../table-id.ts";
import { readRow, type StoredFailure } from "./from-row.ts";
import { matchColumns } from "./live-columns.ts";
import { failureFields } from "./schema.ts";
import { selectQuery } from "./select-query.ts";

/** Options of {@link readFailures}. */
export interface ReadFailuresOptions {
  /** The official client's table. */
  readonly table: Table;
  /** Give `since` where you can: BigQuery bills for the days that it scans. */
  readonly query?: FailureQuery;
}

/**
 * The failures in a table, oldest first and once for each id, fetched page by page. Reading removes nothing.
 *
 * @example
 * for await (const failure of readFailures({ table, query: { step: "Parse" } })) console.log(failure.id);
 */
export function readFailures(options: ReadFailuresOptions): AsyncIterable<Failure> {
  // A filter put beside `query` must not be ignored. The sink's options do no harm.
  checkKeys("readFailures", options, ["query", ...SINK_KEYS, "encodedElements"]);
  const { table, query = {} } = options;
  return { [Symbol.asyncIterator]: () => selectFailures(onceEach(storedFailures(table, query)), query) };
}

/** The first failure with each id, of the rows that count. */
export async function* onceEach(
  rows: AsyncIterable<StoredFailure>,
  counts: (row: StoredFailure) => boolean = () => true,
): AsyncGenerator<Failure> {
  const seen = new Set<string>();
  for await (const row of rows) {
    if (seen.has(row.failure.id) || !counts(row)) continue;
    seen.add(row.failure.id);
    yield row.failure;
  }
}

/** Every row that may match a query, oldest first. */
export async function* storedFailures(table: Table, query: FailureQuery): AsyncGenerator<StoredFailure> {
  const label = labelOf(table);
  if (query.ids?.length === 0) return;
  const pages = queryTable(table, (sqlName, columns) =>
    selectQuery(sqlName, matchColumns(failureFields(true), columns), query),
  );
  // Equal rows with no id are different failures, and are numbered.
  const equals = new Map<string, number>();
  try {
    for await (const rows of pages) {
      for (const row of rows) {
        const { failure, copy } = readRow(row);
        const before = equals.get(failure.id) ?? 0;
        if (!copy) equals.set(failure.id, before + 1);
        yield { failure: before ? reviseFailure(failure, { id: `${failure.id}-${before}` }) : failure, copy };
      }
    }
  } catch (error) {
    throw tableError("read", label, error);
  }
}
