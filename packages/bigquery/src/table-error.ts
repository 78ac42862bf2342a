import { errorMessage } from "@spillway/core/adapter";

/** The gRPC status, HTTP status or system code of a client's error. */
export function codeOf(error: unknown): unknown {
  return (error as { code?: unknown } | null | undefined)?.code;
}

/** Says which table an error is about, and keeps its `code`. */
export function tableError(action: "read" | "write to", label: string, cause: unknown): Error {
  const error = new Error(`Cannot ${action} BigQuery table ${label}: ${errorMessage(cause)}`, { cause });
  return codeOf(cause) === undefined ? error : Object.assign(error, { code: codeOf(cause) });
}

/** Whether the REST API has no such table. A missing dataset, which is likelier a slip, does not count. */
export function isMissingTable(error: unknown): boolean {
  return codeOf(error) === 404 && errorMessage(error).includes("Not found: Table");
}
