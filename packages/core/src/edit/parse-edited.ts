import { parseJsonText } from "../coders/parse-json-text.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import type { Json } from "./json-view.ts";

/** Parses JSON that a person wrote. Throws a `SyntaxError` that names the line and column at fault. */
export function parseEdited(text: string): Json {
  try {
    return parseJsonText(text) as Json;
  } catch (error) {
    const at = error instanceof SyntaxError ? firstBadPosition(text) : undefined;
    const lines = text.slice(0, at).split("\n");
    const place = at === undefined ? "" : ` at line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
    // The engine's message may quote the text, in which a secret may have been typed.
    const why = errorMessage(error).replace(/(?: in JSON)? at position \d+.*|, (?:\.\.\.)?".*/s, "");
    throw new SyntaxError(
      `The edit is not valid JSON${place}: ${error instanceof SyntaxError ? `${why}.` : errorMessage(error)}`,
    );
  }
}

/** Engines do not always say where JSON goes wrong. It is the end of the longest start that is only cut short. */
function firstBadPosition(text: string): number {
  const isOnlyCutShort = (length: number): boolean => {
    try {
      JSON.parse(text.slice(0, length));
      return true;
    } catch (error) {
      const { message } = error as Error;
      return (
        message.startsWith("Unexpected end") ||
        /at position (\d+)(?: \(line.*)?$/.exec(message)?.[1] === String(length)
      );
    }
  };
  let [good, bad] = [0, text.length + 1];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (isOnlyCutShort(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
