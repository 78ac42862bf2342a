import { otherFormat } from "../foreign.ts";
import { ContentError, type Layout, type Reading, type Sequel } from "../format.ts";
import { afterBom, decodeRaw } from "../raw-text.ts";
import { tryJson } from "./parse-json.ts";
import { endOfString, endOfValue, skipSpace } from "./scan.ts";

/** How much of a document is searched for arrays to suggest, and how many are named. */
const SEARCHED_BYTES = 1024 * 1024;
const MOST_NAMED = 10;
const DEEPEST = 32;

export interface JsonLayout extends Layout {
  /** How many objects are around the array. */
  readonly depth: number;
}

/** Finds the array that the document is, or the one at the path `at`. */
export function findArray(head: string, sequel: Sequel, { at = "" }: Reading): JsonLayout | undefined {
  const first = skipSpace(head, afterBom(head, 0));
  const lineEnd = !head.includes("\n") && /\r[^\r]/.test(head) ? "\r" : "\n";
  if (first === head.length) {
    if (sequel === "more") return;
    throw new ContentError("it is empty, so it holds no JSON array.");
  }
  if (head[first] !== "[" && head[first] !== "{")
    throw new ContentError("it does not start as a JSON array or object does.");
  const end = endOfValue(head, first);
  const next = end < 0 ? undefined : head[skipSpace(head, end)];
  if (next === "{" || next === "[") throw otherFormat("JSON Lines", "jsonl");
  if (head[first] === "[") {
    if (at === "") return { start: first + 1, lineEnd, depth: 0 };
    throw new ContentError("it is itself an array. Leave out `at` (--at).");
  }

  const paths: string[] = [];
  for (const { path, start } of arraysIn(head, first)) {
    if (path.join(".") === at) return { start: start + 1, lineEnd, depth: path.length };
    if (paths.length < MOST_NAMED) paths.push(JSON.stringify(path.join(".").slice(0, 100)));
  }
  const isSearched = at === "" && paths.length > 0 && head.length >= SEARCHED_BYTES;
  if (sequel === "more" && next === undefined && !isSearched) return;
  const problem =
    at === "" ? "it is a JSON object, not an array" : `it has no array at ${JSON.stringify(at)}`;
  const where = sequel === "excess" ? " in its first 64 MiB" : "";
  throw new ContentError(
    paths.length > 0
      ? `${problem}${where}. Set \`at\` (--at) to an array that it holds: ${paths.join(", ")}.`
      : `${problem}, and holds none${where} for \`at\` (--at) to name. If it is one record on one line, pass \`format: "jsonl"\` (--format jsonl).`,
  );
}

/** The arrays in an object that are not inside another array, each with the keys that lead to it. */
function* arraysIn(
  raw: string,
  from: number,
): Generator<{ readonly path: string[]; readonly start: number }, void> {
  const path: string[] = [];
  for (let at = from; at >= 0 && at < raw.length; at++) {
    if (raw[at] === '"') {
      const end = endOfString(raw, at);
      if (end === -1) return;
      if (raw[skipSpace(raw, end + 1)] === ":")
        path[path.length - 1] = String(tryJson(decodeRaw(raw.slice(at, end + 1))));
      at = end;
    } else if (raw[at] === "{" && path.length < DEEPEST) path.push("");
    else if (raw[at] === "}") {
      path.pop();
      if (path.length === 0) return;
    } else if (raw[at] === "[" || raw[at] === "{") {
      if (raw[at] === "[") yield { path: [...path], start: at };
      at = endOfValue(raw, at) - 1;
      if (at < 0) return;
    }
  }
}
