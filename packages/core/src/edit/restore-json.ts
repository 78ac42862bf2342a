import { type Fields, isObject } from "../coders/plain-data.ts";
import { classOf } from "../failure/inspect.ts";
import { MASK } from "../masking/secrets.ts";
import {
  hasParts,
  isDescribed,
  isJsonObject,
  isSameJson,
  type Json,
  type JsonObject,
  jsonText,
} from "./json-view.ts";
import { isMaskingOf, misplaced, restoreText } from "./placeholders.ts";

const ISO_TIME = /^[+-]?\d{4,6}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/;

/**
 * The value that `edited` means. `shown` is the masked view of `real` that it was made from. Whatever was left
 * alone is `real`'s own: hidden values, and those that JSON cannot hold.
 */
export function restoreJson(real: unknown, shown: Json, edited: Json, path = "element"): unknown {
  if (isSameJson(shown, edited)) return real;
  if (Array.isArray(shown) && Array.isArray(edited))
    return restoreItems(real as unknown[], shown, edited, path);
  if (isJsonObject(shown) && isJsonObject(edited)) return restoreFields(real as Fields, shown, edited, path);
  if (typeof edited === "string" && typeof real === "string") {
    return restoreText(real, shown as string, edited, `in ${path}`);
  }
  if (typeof edited === "string" && isDescribed(real) && shown !== MASK) {
    if (!(real instanceof Date)) {
      if (!isObject(real)) return typed(edited, path);
      throw new Error(
        `${path} is a ${classOf(real)}, which cannot be edited as JSON. Leave it as it is, or use a patch.`,
      );
    }
    const date = new Date(ISO_TIME.test(edited) ? edited : Number.NaN);
    if (!Number.isNaN(date.getTime())) return date;
    throw new Error(`${path} is a Date. Write it as 2030-01-31T09:30:00Z, with its zone.`);
  }
  return typeof real === "bigint" && Number.isSafeInteger(edited)
    ? BigInt(edited as number)
    : typed(edited, path);
}

/** A value that the editor wrote, in which a placeholder can stand for nothing. */
function typed(edited: Json, path: string): Json {
  if (jsonText(edited).includes(MASK)) throw misplaced(`in ${path}`);
  return edited;
}

function restoreFields(real: Fields, shown: JsonObject, edited: JsonObject, path: string): Fields {
  const unshown = Object.entries(real).filter(
    ([key]) => !Object.hasOwn(shown, key) && !Object.hasOwn(edited, key),
  );
  const fields = Object.entries(edited).map(([key, field]) => [
    key,
    Object.hasOwn(shown, key)
      ? restoreJson(real[key], shown[key]!, field, `${path}.${key}`)
      : (typed({ [key]: field }, `${path}.${key}`) as JsonObject)[key],
  ]);
  const added = Object.keys(edited).filter((key) => !Object.hasOwn(shown, key));
  for (const key of Object.keys(shown)) {
    if (Object.hasOwn(edited, key) || !holdsDescribed(real[key])) continue;
    const renamed = added.find((name) => isSameJson(shown[key], edited[name]));
    // Under its new name, a Date would have become text.
    if (renamed !== undefined) fields.find(([name]) => name === renamed)![1] = real[key];
  }
  return Object.setPrototypeOf(Object.fromEntries([...fields, ...unshown]), Object.getPrototypeOf(real));
}

function holdsDescribed(value: unknown): boolean {
  if (!hasParts(value)) return isDescribed(value);
  return Object.values(value).some(
    (part) => (part !== undefined || Array.isArray(value)) && holdsDescribed(part),
  );
}

/** An item is known by its content, so that removing one does not give its secrets to the next. */
function restoreItems(real: unknown[], shown: Json[], edited: Json[], path: string): unknown[] {
  const isSameLength = shown.length === edited.length;
  const sources = edited.map((item, at) => (isSameLength && isSameJson(shown[at], item) ? at : undefined));
  const left = new Set([...shown.keys()].filter((at) => sources[at] === undefined));
  const byText = new Map<string, number[]>();
  for (const at of [...left].reverse()) {
    const text = jsonText(shown[at]!);
    if (!byText.get(text)?.push(at)) byText.set(text, [at]);
  }
  const texts = edited.map((item) => jsonText(item));
  texts.forEach((text, at) => {
    if (sources[at] !== undefined) return;
    const source = byText.get(text)?.at(-1);
    // A bare placeholder has only its place to be known by.
    if (source === undefined || (source !== at && typeof edited[at] === "string" && text.includes(MASK)))
      return;
    left.delete((sources[at] = byText.get(text)!.pop()!));
  });

  const items = edited.map((item, at) => {
    const place = `${path}[${at}]`;
    const source = sources[at];
    if (source === undefined) {
      if (isSameLength && left.delete(at)) return restoreJson(real[at], shown[at]!, item, place);
      return typed(item, place);
    }
    // Of two that look alike one is gone, and there is no telling which.
    if (!isSameLength && texts[at]!.includes(MASK) && byText.get(texts[at]!)!.length > 0)
      throw misplaced(`in ${place}`);
    return real[source];
  });
  const lost = [...left].find((at) => holdsDescribed(real[at]));
  if (lost !== undefined && sources.includes(undefined)) {
    throw new Error(
      `${path}[${lost}] holds a value that JSON cannot, such as a Date, and can no longer be found. Add, remove or move items in one edit, and change them in another.`,
    );
  }
  return items;
}

/** Throws if `reshown`, the masked view of what `edited` means, shows what one of its placeholders hides. */
export function checkStillHidden(edited: Json, reshown: Json | undefined, path = "element"): void {
  if (reshown === MASK) return;
  if (isObject(edited)) {
    for (const [key, part] of Object.entries(edited)) {
      const place = Array.isArray(edited) ? `${path}[${key}]` : `${path}.${key}`;
      checkStillHidden(part, (reshown as JsonObject | undefined)?.[key], place);
    }
  } else if (typeof edited === "string" && edited.includes(MASK)) {
    if (typeof reshown !== "string" || !isMaskingOf(edited, reshown)) throw misplaced(`in ${path}`);
  }
}
