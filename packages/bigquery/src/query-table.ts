import type { Query, QueryResultsOptions, Table } from "@google-cloud/bigquery";
import { answeredWithin } from "./answered-within.ts";
import { sqlNameOf } from "./table-id.ts";
import { type LiveColumn, shapeOf } from "./table-shape.ts";

const PAGE_ROWS = 2000;
/** For one request, not the query: BigQuery answers every few seconds while that runs. */
const ANSWER_MS = 5 * 60_000;

/** Runs a query that is made for a table's live columns, and gives its rows a page at a time. */
export async function* queryTable(
  table: Table,
  queryFor: (sqlName: string, columns: readonly LiveColumn[]) => Query,
): AsyncGenerator<Record<string, unknown>[]> {
  const sqlName = await sqlNameOf(table);
  const { columns, location } = await shapeOf(table, ANSWER_MS);
  const query = { ...queryFor(sqlName, columns), ...(location && { location }) };
  const [job] = await answeredWithin(ANSWER_MS, table.bigQuery.createQueryJob(query));

  let page: QueryResultsOptions | null | undefined = { autoPaginate: false, maxResults: PAGE_ROWS };
  while (page) {
    // While the job is still running, the client gives no rows and the same page again.
    const [rows, next] = await answeredWithin(ANSWER_MS, job.getQueryResults(page));
    yield rows;
    page = next as QueryResultsOptions | null | undefined;
  }
}
