import { codeOf } from "../table-error.ts";

/** The gRPC status codes that the sinks tell apart. */
export const Status = {
  CANCELLED: 1,
  UNKNOWN: 2,
  INVALID_ARGUMENT: 3,
  DEADLINE_EXCEEDED: 4,
  NOT_FOUND: 5,
  PERMISSION_DENIED: 7,
  RESOURCE_EXHAUSTED: 8,
  ABORTED: 10,
  INTERNAL: 13,
  UNAVAILABLE: 14,
} as const;

const PASSING_GRPC: readonly unknown[] = [
  Status.CANCELLED,
  // As when a token cannot be refreshed.
  Status.UNKNOWN,
  Status.DEADLINE_EXCEEDED,
  Status.RESOURCE_EXHAUSTED,
  Status.ABORTED,
  Status.INTERNAL,
  Status.UNAVAILABLE,
];

// From the REST client, which finds and creates tables.
const PASSING_HTTP: readonly unknown[] = [408, 429, 500, 502, 503, 504];
const PASSING_NETWORK: readonly unknown[] = ["ECONNRESET", "ECONNREFUSED", "ETIMEDOUT", "EAI_AGAIN"];

/** An error shaped like the client's own. */
export function statusError(code: number, message: string): Error {
  return Object.assign(new Error(message), { code });
}

/** The error for a request that outlived its deadline. */
export function noAnswer(ms: number): Error {
  return statusError(Status.DEADLINE_EXCEEDED, `BigQuery gave no answer in ${ms} ms.`);
}

/** Whether the same request may succeed later. */
export function isPassing(error: unknown): boolean {
  if (isOverGrpcLimit(error)) return false;
  return [PASSING_GRPC, PASSING_HTTP, PASSING_NETWORK].some((codes) => codes.includes(codeOf(error)));
}

/** Whether the Storage Write API does not know the table, which it may also call a lack of permission. */
export function isUnknownTable(error: unknown): boolean {
  return codeOf(error) === Status.NOT_FOUND || says(error, Status.PERMISSION_DENIED, /or it may not exist/);
}

/** Whether the rows were encoded for columns that appends do not know: dropped ones, or very new ones. */
export function hasExtraColumns(error: unknown): boolean {
  return says(error, Status.INVALID_ARGUMENT, /schema has more fields|extra[ _](?:proto )?fields/i);
}

// Phrases, since a column's name or a value may be "schema" too.
const ABOUT_SCHEMA =
  /\b(?:input|proto|table|bigquery|writer|invalid|incompatible) (?:schema|descriptor)\b|\b(?:schema|field) mismatch/i;

/** Whether the table is no longer what the rows were encoded for. */
export function isAboutSchema(error: unknown): boolean {
  return hasExtraColumns(error) || says(error, Status.INVALID_ARGUMENT, ABOUT_SCHEMA);
}

/** Whether a request was turned down for what may be one of its rows. */
export function mayBeAboutRow(error: unknown): boolean {
  return isOverGrpcLimit(error) || (codeOf(error) === Status.INVALID_ARGUMENT && !isAboutSchema(error));
}

function isOverGrpcLimit(error: unknown): boolean {
  return says(error, Status.RESOURCE_EXHAUSTED, /message larger than max/i);
}

/** A message's closing `Entity: …` holds the table's name, and is not searched. */
function says(error: unknown, code: number, words: RegExp): boolean {
  return codeOf(error) === code && words.test((error as Error).message.split("Entity: ")[0]!);
}
