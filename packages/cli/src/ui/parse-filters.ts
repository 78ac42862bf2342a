import type { FailureQuery } from "@spillway/core";
import { HTTPException } from "hono/http-exception";
import { parseTime } from "../arguments/parse-time.ts";
import { parseContextFilter } from "./context-filter.ts";

/** Parameters that say how failures are shown, and not which. */
const NOT_FILTERS = new Set(["token", "cursor", "top", "sort", "causes", "zone"]);

/** Turns a request's parameters, named like the command's filters, into a query. */
export function parseFilters(url: string): FailureQuery {
  const query: { -readonly [Field in keyof FailureQuery]: FailureQuery[Field] } = {};
  for (const [name, value] of new URL(url).searchParams) {
    if (value === "" || NOT_FILTERS.has(name)) continue;
    if (name === "text" || name === "step" || name === "pipeline" || name === "fingerprint")
      query[name] = value;
    else if (name === "type") query.exceptionType = value;
    else if (name === "key") query.keyHashes = [value];
    else if (name === "since" || name === "until") query[name] = parseMoment(name, value);
    else if (name === "context") query.context = { ...query.context, ...parsePair(value) };
    // To pass over a misspelt filter would select more than was meant.
    else refuse(`There is no filter named "${name}".`);
  }
  return query;
}

/** Everything must be asked for by name, so that a garbled selection never means it. */
export function parseSelection(selection: unknown): FailureQuery {
  if (selection === "all") return {};
  if (Array.isArray(selection) && selection.every((id) => typeof id === "string")) return { ids: selection };
  return refuse('The selection must be an array of ids, or "all".');
}

export function parseEdit(body: unknown): { id: string; text: string; revision: number } {
  const { id, text, revision } = Object(body) as Record<string, unknown>;
  if (typeof id === "string" && typeof text === "string" && typeof revision === "number")
    return { id, text, revision };
  return refuse("An edit must have an id, a text and a revision.");
}

function parseMoment(name: string, value: string): Date {
  try {
    return parseTime(value);
  } catch (error) {
    return refuse(`The filter "${name}" is not a time. ${(error as Error).message}`);
  }
}

function parsePair(filter: string): Record<string, string> {
  const pair = parseContextFilter(filter);
  if (!pair) refuse('The filter "context" must be a key and a value, such as line=7.');
  return Object.fromEntries([pair]);
}

function refuse(message: string): never {
  throw new HTTPException(400, { message });
}
