import type { QueryResultsOptions, Table, TableMetadata } from "@google-cloud/bigquery";
import type { Failure, FailureQuery } from "@spillway/core";
import { selectFailures } from "@spillway/core/adapter";
import { checkKeys } from "@spillway/core/internal";
import { answeredWithin } from "../answered-within.ts";
import { SINK_KEYS } from "../options.ts";
import { tableError } from "../table-error.ts";
import { labelOf, sqlNameOf } from "../table-id.ts";
import { fromRow } from "./from-row.ts";
import { matchColumns } from "./live-columns.ts";
import { failureFields } from "./schema.ts";
import { selectQuery } from "./select-query.ts";

const PAGE_ROWS = 2000;
/** For one request, not the query: BigQuery answers every few seconds while that runs. */
const ANSWER_MS = 5 * 60_000;

/** Options of {@link readFailures}. */
export interface ReadFailuresOptions {
  /** The official client's table. */
  readonly table: Table;
  /** Give `since` where you can: BigQuery bills for the days that it scans. */
  readonly query?: FailureQuery;
}

/** The failures in a table, oldest first and once for each id, fetched page by page. Reading removes nothing. */
export function readFailures(options: ReadFailuresOptions): AsyncIterable<Failure> {
  // A filter put beside `query` must not be ignored. The sink's options do no harm.
  checkKeys("readFailures", options, ["query", ...SINK_KEYS, "encodedElements"]);
  const { table, query = {} } = options;
  return { [Symbol.asyncIterator]: () => selectFailures(candidates(table, query), query) };
}

async function* candidates(table: Table, query: FailureQuery): AsyncGenerator<Failure> {
  const label = labelOf(table);
  if (query.ids?.length === 0) return;
  const seen = new Set<string>();
  try {
    for await (const rows of pages(table, query)) {
      for (const row of rows) {
        const failure = fromRow(row);
        if (seen.has(failure.id)) continue;
        seen.add(failure.id);
        yield failure;
      }
    }
  } catch (error) {
    throw tableError("read", label, error);
  }
}

async function* pages(table: Table, query: FailureQuery): AsyncGenerator<object[]> {
  const sqlName = await sqlNameOf(table);
  const [{ schema, location }] = (await answeredWithin(ANSWER_MS, table.getMetadata())) as [
    TableMetadata,
    unknown,
  ];
  const fields = typeof schema === "object" && "fields" in schema ? schema.fields : [];
  const columns = (fields ?? []).map(({ name = "", type = "", mode }) => ({
    name,
    type,
    repeated: mode === "REPEATED",
  }));
  const starting = table.bigQuery.createQueryJob({
    ...selectQuery(sqlName, matchColumns(failureFields(true), columns), query),
    ...(location && { location }),
  });
  const [job] = await answeredWithin(ANSWER_MS, starting);

  let page: QueryResultsOptions | null | undefined = { autoPaginate: false, maxResults: PAGE_ROWS };
  while (page) {
    // While the job is still running, the client gives no rows and the same page again.
    const [rows, next] = await answeredWithin(ANSWER_MS, job.getQueryResults(page));
    yield rows;
    page = next as QueryResultsOptions | null | undefined;
  }
}
