import { checkSize } from "../coders/check-size.ts";
import { spellExactly, stringifyNumbers } from "../coders/json-text.ts";
import { builtInType, type Fields, isList, isObject, isPlain } from "../coders/plain-data.ts";
import { isError } from "../failure/inspect.ts";
import { ELEMENT_LIMIT } from "../failure/limits.ts";
import { print } from "../failure/print.ts";
import { createMasker } from "../masking/masking.ts";

/** What `parseJsonText` gives. */
export type Json = string | number | bigint | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isJsonObject = (json: unknown): json is JsonObject => isObject(json) && !Array.isArray(json);

export const jsonText = (json: Json, indent?: number): string => stringifyNumbers(json, spellExactly, indent);

/** Whether a value is seen as an array or an object, and not as one text. */
export function hasParts(value: unknown): value is object {
  if (Array.isArray(value)) return isList(value);
  if (!isObject(value) || builtInType(value) !== "Object" || isError(value)) return false;
  return isPlain(value) || (!("toJSON" in value) && Object.keys(value).length > 0);
}

/** Whether JSON has no form for a value, so that its view is a text that only describes it. */
export function isDescribed(value: unknown): boolean {
  if (typeof value === "number") return !Number.isFinite(value);
  return !(value === null || ["string", "boolean", "bigint"].includes(typeof value) || hasParts(value));
}

/** A value as JSON for a person to read. Throws if it holds itself, or is too large. */
export function jsonView(value: unknown): Json {
  checkSize(value);
  return viewOf(value, new Set());
}

function viewOf(value: unknown, parents: Set<unknown>): Json {
  if (isDescribed(value)) {
    return print(createMasker(false), [value], new Map(), ELEMENT_LIMIT).replace(
      /^\["([^"\\]*)"]$|^\[(.*)]$/s,
      "$1$2",
    );
  }
  if (!isObject(value)) return value as Json;
  if (parents.has(value)) throw new TypeError("it holds itself");
  parents.add(value);
  const view = Array.isArray(value)
    ? value.map((item) => viewOf(item, parents))
    : Object.fromEntries(
        Object.entries(value as Fields).flatMap(([key, field]) =>
          field === undefined ? [] : [[key, viewOf(field, parents)]],
        ),
      );
  parents.delete(value);
  return view as Json;
}

/** Whether two views are equal, with their keys in the same order. */
export function isSameJson(a: Json | undefined, b: Json | undefined): boolean {
  // A small bigint is read back as a number.
  if (typeof a === "bigint" || typeof b === "bigint")
    return (
      typeof a !== "string" && typeof b !== "string" && !isObject(a) && !isObject(b) && `${a}` === `${b}`
    );
  if (!isObject(a) || !isObject(b)) return Object.is(a, b);
  const [keys, otherKeys] = [Object.keys(a), Object.keys(b)];
  return (
    Array.isArray(a) === Array.isArray(b) &&
    keys.length === otherKeys.length &&
    keys.every(
      (key, at) => key === otherKeys[at] && isSameJson((a as JsonObject)[key], (b as JsonObject)[key]),
    )
  );
}
