import { readdirSync } from "node:fs";
import { formatOfName } from "@spillway/file";

/** `[` alone, or an array of objects. A log's `[2026-03-01]` and a line such as `[1,2]` are neither. */
const ARRAY_START = /^\s*\[\s*(\{|$)/;

const hint = (what: string, format: string): string =>
  `${what}, and is read as plain lines. For its records, add --format ${format}. --format lines hides this hint.`;

/** What to tell a user who gives no `--format` for files that are named as tables. */
export function hintForPaths(paths: readonly string[]): string | undefined {
  const table = paths.flatMap(namesIn).find((name) => formatOfName(name) === "csv");
  return table && hint(`${table} looks like CSV`, "csv");
}

/** The same for an input that starts with this line. */
export function hintForLine(first: string): string | undefined {
  return ARRAY_START.test(first) ? hint("The input looks like a JSON array", "json") : undefined;
}

function namesIn(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [path];
  }
}
