import { read } from "../failure/inspect.ts";

const STATUS =
  "(30[1-478]|4(?:0\\d|1[0-8]|2[1-689]|31|51|99)|5(?:0[0-8]|11|2\\d|30))(?![\\w%-]|[.,:]\\d| (?:ms|[a-z]{3,}s)\\b)";

/** Words that make the number after them a status. */
const NAMED = new RegExp(
  `(?:status|code|http(?:/[\\d.]+)?|error|failed|response|answered|responded|replied|returned)(?: with| an?| was| is| of)?["':= ([]{1,4}${STATUS}`,
  "i",
);
/** `503 Service Unavailable`, and not `Order 503 Not Found`. */
const WITH_REASON =
  /\b(?:400 Bad Req|401 Unauth|402 Payment Req|403 Forbidden|404 Not Found|405 Method|408 Request Time|409 Conflict|410 Gone|41[35] (?:Payload|Content|Request|Unsupported)|422 Unproc|429 Too Many|500 Internal|501 Not Impl|502 Bad Gate|503 Service|504 Gateway)/;
/** Places where a status is often written, and so is other data. */
const LIKELY = new RegExp(
  `^[[(]?${STATUS}|(?:http|request|fetch|api|serv|upstream|gateway|call|respon|fail|\\b(?:get|post|put|patch|delete) ).{0,200}?(?:[:>] |[([]|(?:got|gave|said|says|received|with)(?: an?)? )${STATUS}`,
  "i",
);

function asStatus(value: unknown): number | undefined {
  const status = typeof value === "string" ? Number(value) : value;
  return typeof status === "number" && status >= 100 && status < 600 ? status : undefined;
}

/** The status that an HTTP client put on its error. */
export function statusProperty(error: unknown): number | undefined {
  const response = read(error, "response");
  return (
    asStatus(read(error, "status")) ??
    asStatus(read(error, "statusCode")) ??
    asStatus(read(response, "status") ?? read(response, "statusCode")) ??
    asStatus(read(read(error, "$metadata"), "httpStatusCode"))
  );
}

/** The status that a message names. `values` are the element's, which a number is likelier to be. */
export function statusInMessage(message: string, values: readonly string[]): number | undefined {
  if (!/(?<!\d)[345]\d\d(?!\d)/.test(message)) return undefined;
  const certain = NAMED.exec(message)?.[1] ?? WITH_REASON.exec(message)?.[0].slice(0, 3);
  if (certain) return Number(certain);
  const [, first, likely = first] = LIKELY.exec(message) ?? [];
  return likely && !values.includes(likely) ? Number(likely) : undefined;
}
