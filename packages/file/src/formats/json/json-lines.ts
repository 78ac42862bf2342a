import { otherFormat } from "../foreign.ts";
import type { Format } from "../format.ts";
import { lines } from "../lines.ts";
import { afterBom } from "../raw-text.ts";
import { isJsonObject, keepJson, parseJson, tryJson } from "./parse-json.ts";

/** An array or object that goes on over several lines. */
const DOCUMENT = /^\s*(\[[ \t]*[\r\n]|\[\s*\{.*[,{][ \t]*[\r\n]|\{[ \t]*[\r\n]\s*")/;

/** The JSON value on each line that is not blank. */
export const jsonLines: Format = {
  ...lines,
  layout(head, sequel, reading) {
    const text = head.slice(afterBom(head, 0));
    // The second line tells a document from a first record that is broken, or is an array.
    const isTooSoon = /^\s*(\{\s*$|\[|$)/.test(text) && !/\S[ \t]*[\r\n]\s*\S/.test(text);
    if (isTooSoon && sequel === "more") return;
    if (DOCUMENT.test(text) || (isTooSoon && isArrayOfObjects(text))) {
      throw otherFormat("one JSON document, not a value on each line", "json");
    }
    return lines.layout(head, sequel, reading);
  },
  parser: () => parseJson,
  copiesText: true,
  keep: keepJson,
};

function isArrayOfObjects(text: string): boolean {
  if (!/^\s*\[\s*\{/.test(text)) return false;
  const value = tryJson(text);
  return !Array.isArray(value) || value.every(isJsonObject);
}
