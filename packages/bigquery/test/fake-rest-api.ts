// The parts of BigQuery's REST API that find and create tables, and run queries.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type QueryParameter, runQuery } from "./fake-sql.ts";
import type { FakeTables } from "./fake-table.ts";

const LOCATION = "EU";

/** What a test sees of the service, and how it steers it. */
interface RestApiState {
  /** Each request's method and path. */
  readonly requests: string[];
  readonly queries: { query: string; queryParameters?: QueryParameter[] }[];
  /** HTTP statuses, used up in order, one a request. `undefined` lets a request through. */
  readonly faults: (number | "silence" | undefined)[];
  /** The most rows in a page. BigQuery gives fewer than were asked for when they are large. */
  pageRows: number;
}

type Answer = [status: number, body: object];

const failed = (code: number, message: string): Answer => [code, { error: { code, message } }];

function toCell(value: unknown) {
  if (value === null || value === undefined) return { v: null };
  return { v: Buffer.isBuffer(value) ? value.toString("base64") : (value as bigint | string).toString() };
}

export async function startRestApi(tables: FakeTables) {
  const state: RestApiState = { requests: [], queries: [], faults: [], pageRows: Infinity };
  const jobs = new Map<string, ReturnType<typeof runQuery> & { polled?: true }>();

  function getTable(name: string): Answer {
    const table = tables.get(name);
    if (!name.includes(".shop.")) return failed(404, `Not found: Dataset of ${name}`);
    if (!table) return failed(404, `Not found: Table ${name}`);
    return [
      200,
      { creationTime: "0", ...table.metadata, location: LOCATION, schema: { fields: table.fields } },
    ];
  }

  function createTable(dataset: string, metadata): Answer {
    const name = `${dataset}.${metadata.tableReference.tableId}`;
    if (!dataset.endsWith(".shop")) return failed(404, `Not found: Dataset ${dataset}`);
    if (tables.has(name)) return failed(409, `Already Exists: Table ${name}`);
    const created = { ...metadata, creationTime: String(Date.now()) };
    tables.set(name, { fields: metadata.schema.fields, rows: [], metadata: created });
    return getTable(name);
  }

  function createJob({ jobReference, configuration: { query } }): Answer {
    state.queries.push(query);
    if (jobReference.location !== LOCATION)
      return failed(404, "Not found: Dataset was not found in location US");
    try {
      jobs.set(jobReference.jobId, runQuery(tables, query.query, query.queryParameters ?? []));
    } catch (error) {
      return failed(400, (error as Error).message);
    }
    return [200, { jobReference, status: { state: "RUNNING" } }];
  }

  function getResults(id: string, search: URLSearchParams): Answer {
    const job = jobs.get(id);
    if (!job || search.get("location") !== LOCATION) return failed(404, `Not found: Job ${id}`);
    if (!job.polled) {
      job.polled = true;
      return [200, { jobComplete: false }];
    }
    const start = Number(search.get("pageToken") ?? 0);
    const end = start + Math.min(Number(search.get("maxResults") ?? Infinity), state.pageRows);
    const rows = job.rows
      .slice(start, end)
      .map((row) => ({ f: job.fields.map(({ name }) => toCell(row[name!])) }));
    const more = end < job.rows.length && { pageToken: String(end) };
    return [
      200,
      { jobComplete: true, schema: { fields: job.fields }, ...(rows.length > 0 && { rows }), ...more },
    ];
  }

  function answer(method: string, { pathname, searchParams }: URL, body): Answer {
    const path = decodeURI(pathname).replace("/bigquery/v2/projects/", "");
    state.requests.push(`${method} ${path}`);
    const fault = state.faults.shift();
    if (typeof fault === "number") return failed(fault, `Injected status ${fault}`);
    const [project, kind, id = "", , table] = path.split("/");
    if (kind === "jobs") return createJob(body);
    if (kind === "queries") return getResults(id, searchParams);
    if (kind === "datasets" && method === "GET") return getTable(`${project}.${id}.${table}`);
    if (kind === "datasets" && method === "POST" && !table) return createTable(`${project}.${id}`, body);
    return failed(400, `The fake has no ${method} ${path}`);
  }

  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || "null");
    if (state.faults[0] === "silence") return void state.faults.shift();
    const [status, result] = answer(request.method!, new URL(request.url!, "http://127.0.0.1"), body);
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(result));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function stop() {
    server.close();
    server.closeAllConnections();
  }
  return { state, port: (server.address() as AddressInfo).port, stop };
}
