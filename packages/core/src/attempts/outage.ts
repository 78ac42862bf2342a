import { statusInMessage, statusProperty } from "../causes/http-status.ts";
import { read } from "../failure/inspect.ts";

const DOWN_CODES = new Set<unknown>([
  "ECONNREFUSED",
  "ECONNRESET",
  "ECONNABORTED",
  "ETIMEDOUT",
  "EPIPE",
  "EHOSTUNREACH",
  "ENETUNREACH",
  "ENOTFOUND",
  "EAI_AGAIN",
  // From `fetch`.
  "UND_ERR_SOCKET",
  "UND_ERR_CONNECT_TIMEOUT",
  "UND_ERR_HEADERS_TIMEOUT",
  "UND_ERR_BODY_TIMEOUT",
]);
const DOWN_STATUSES = new Set<unknown>([429, 502, 503, 504]);
const MAX_CAUSES = 8;

function causesOf(error: unknown): unknown[] {
  const chain: unknown[] = [];
  for (
    let link = error;
    link && chain.length < MAX_CAUSES;
    link = read(link, "cause") ?? read(read(link, "errors"), "0")
  ) {
    chain.push(link);
  }
  return chain;
}

function statusOf(error: unknown): number | undefined {
  const message = read(error, "message");
  const mayName = typeof message === "string" && message.length < 1024 && /429|50[234]/.test(message);
  return statusProperty(error) ?? (mayName ? statusInMessage(message, []) : undefined);
}

/** Whether an error, or one of its causes, says that a service is down rather than that an element is bad. */
export function saysServiceIsDown(error: unknown): boolean {
  return causesOf(error).some(
    (link) =>
      DOWN_CODES.has(read(link, "code")) ||
      read(link, "name") === "TimeoutError" ||
      DOWN_STATUSES.has(statusOf(link)),
  );
}

/** The wait that a `Retry-After` header on an HTTP client's error asks for, or 0. */
export function retryAfterMs(error: unknown, now: number): number {
  for (const link of causesOf(error)) {
    const headers = read(read(link, "response"), "headers") ?? read(link, "headers");
    const header = headers instanceof Headers ? headers.get("retry-after") : read(headers, "retry-after");
    if (typeof header !== "string" && typeof header !== "number") continue;
    const ms = Number.isNaN(Number(header)) ? Date.parse(String(header)) - now : Number(header) * 1000;
    if (ms > 0) return ms;
  }
  return 0;
}
