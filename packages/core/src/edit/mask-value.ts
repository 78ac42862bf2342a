import { parseJsonText } from "../coders/parse-json-text.ts";
import { type Fields, isObject } from "../coders/plain-data.ts";
import { ELEMENT_LIMIT, SEARCH_LIMIT } from "../failure/limits.ts";
import { print } from "../failure/print.ts";
import { cleanText, type Masker } from "../masking/masking.ts";
import { MASK, type Secrets } from "../masking/secrets.ts";
import { isSameJson, type Json, type JsonObject, jsonText, jsonView } from "./json-view.ts";
import { withClearPlaceholders } from "./placeholders.ts";

/** A string, or a number of which a part was masked. */
const STRING_OR_MASKED_NUMBER = /("[^"\\]*(?:\\.[^"\\]*)*")|(?<=[:,[])(?:[\d.e+-]*\[REDACTED])+[\d.e+-]*/g;

/**
 * A view in the same shape, with its credentials masked. It is masked as text, so that the same rules hold as for
 * a failure's element.
 */
export function maskJson(view: Json, mask: (text: string) => string): Json {
  const clear = jsonText(view);
  const masked = mask(clear);
  if (masked === clear) return view;
  try {
    const json = masked.replace(STRING_OR_MASKED_NUMBER, (_, string?: string) => string ?? `"${MASK}"`);
    return inShapeOf(view, parseJsonText(json) as Json);
  } catch {
    // Masking has broken the JSON, as a user's function can.
    return MASK;
  }
}

/** Whatever masking has changed the shape of is masked whole. */
function inShapeOf(view: Json, masked: Json | undefined): Json {
  if (typeof view === "string" && typeof masked === "string") return withClearPlaceholders(view, masked);
  if (!isObject(view) || !isObject(masked)) return isSameJson(view, masked) ? view : MASK;
  const keys = Object.keys(view);
  if (!isSameJson(keys, Object.keys(masked))) return MASK;
  const parts = keys.map(
    (key) => [key, inShapeOf((view as JsonObject)[key]!, (masked as JsonObject)[key])] as const,
  );
  return Array.isArray(view) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}

/**
 * A value with its credentials masked, and any of `secrets` that it repeats. What has none stays as it is. One that
 * is too large, or holds itself, is given as its masked text. Never throws.
 */
export function maskValue(masker: Masker, value: unknown, secrets: Secrets = new Map()): unknown {
  if (!masker.patterns && !masker.custom) return value;
  const mask = (text: string): string => {
    if (text.length > SEARCH_LIMIT) throw new RangeError("Too long to search.");
    return cleanText(masker, text, secrets, Infinity);
  };
  try {
    if (typeof value === "string") return mask(value);
    const view = jsonView(value);
    return withOwnParts(value, view, maskJson(view, mask));
  } catch {
    return cleanText(masker, print(masker, value, secrets, ELEMENT_LIMIT), secrets, ELEMENT_LIMIT);
  }
}

/** `masked`, with the value's own parts wherever masking changed nothing. */
function withOwnParts(value: unknown, view: Json, masked: Json): unknown {
  if (isSameJson(view, masked)) return value;
  if (!isObject(masked)) return masked;
  const parts = Object.entries(masked).map(
    ([key, part]) => [key, withOwnParts((value as Fields)[key], (view as JsonObject)[key]!, part)] as const,
  );
  return Array.isArray(masked) ? parts.map(([, part]) => part) : Object.fromEntries(parts);
}
