import { newId } from "../failure/id.ts";

/** A value that JSON would change or lose, and the way to it from the output. */
interface Loss {
  readonly what: string;
  path: string;
}

/** Starts the string that stands for a number until its quotes are removed. No text that leaves here holds it. */
let marker: string | undefined;
/** Outputs are alike, and having `JSON.stringify` throw at each one's bigint would take longer than writing it. */
let expectsBigInt = false;

/**
 * The JSON of an output. Throws, naming the place, where JSON would silently change or lose data: `NaN`, a
 * `Map`, `undefined` in an array and the like. `toJSON` is honoured, an `undefined` property is left out, and a
 * bigint is written as its digits.
 *
 * @example
 * toJsonText({ id: 9007199254740993n }); // '{"id":9007199254740993}'
 */
export function toJsonText(value: unknown): string {
  // Goes first because it stops at cycles and at endless expansion, which bounds the search below.
  const text = stringify(value);
  refuseLoss(value);
  return text;
}

function stringify(value: unknown): string {
  if (!expectsBigInt) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (!(error instanceof TypeError && /bigint/i.test(error.message))) throw error;
    }
  }
  expectsBigInt = false;
  return stringifyNumbers(value, (number) => {
    if (typeof number !== "bigint") return undefined;
    expectsBigInt = true;
    return String(number);
  });
}

/** `JSON.stringify`, with each number or bigint written as `spell` says, if it says anything. */
export function stringifyNumbers(
  value: unknown,
  spell: (number: number | bigint) => string | undefined,
  indent?: number,
): string {
  const mark = (marker ??= newId());
  const replacer = (_key: string, member: unknown): unknown => {
    const digits = typeof member === "bigint" || typeof member === "number" ? spell(member) : undefined;
    return digits === undefined ? member : mark + digits;
  };
  const text: string = JSON.stringify(value, replacer, indent);
  let unquoted = "";
  let copied = 0;
  for (let at; (at = text?.indexOf(mark, copied)) >= 0; ) {
    const end = text.indexOf('"', at);
    unquoted += text.slice(copied, at - 1) + text.slice(at + mark.length, end);
    copied = end + 1;
  }
  return copied ? unquoted + text.slice(copied) : text;
}

/** Spells a number so that `parseJsonText` gives back its type: a large double must not read as a bigint. */
export function spellExactly(number: number | bigint): string | undefined {
  if (typeof number === "bigint") return String(number);
  if (Object.is(number, -0)) return "-0";
  return Number.isInteger(number) && !Number.isSafeInteger(number) ? number.toExponential() : undefined;
}

function refuseLoss(value: unknown): void {
  const loss = findLoss(value);
  if (!loss) return;
  throw new TypeError(
    `JSON cannot hold ${loss.what}: found at output${loss.path}. Convert it in a step before the sink.`,
  );
}

function findLoss(value: unknown, converted = false): Loss | undefined {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return;
  if (typeof value === "number") return Number.isFinite(value) ? undefined : lost(String(value));
  if (value === undefined) return lost("undefined");

  const { toJSON } = value as { toJSON?: unknown };
  if (typeof toJSON === "function" && !converted) {
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? lost("an invalid Date") : undefined;
    return findLoss(toJSON.call(value), true);
  }
  if (typeof value === "bigint") return;
  if (typeof value !== "object") return lost(`a ${typeof value}`);

  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const loss = findLoss(value[index]);
      if (loss) return within(`[${index}]`, loss);
    }
    return;
  }
  if (value.constructor !== Object && hidesItsData(value)) {
    return lost(`an instance of ${value.constructor?.name}`);
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    const loss = member === undefined ? undefined : findLoss(member);
    if (loss && Object.hasOwn(value, key)) return within(`.${key}`, loss);
  }
  return;
}

/** True of collections, bytes and errors, and of an instance that keeps everything in private fields. */
function hidesItsData(value: object): boolean {
  const prototype = Object.getPrototypeOf(value);
  if (!prototype || !Object.getPrototypeOf(prototype)) return false;
  return Symbol.iterator in value || value instanceof Error || Object.keys(value).length === 0;
}

function lost(what: string): Loss {
  return { what, path: "" };
}

function within(step: string, loss: Loss): Loss {
  loss.path = step + loss.path;
  return loss;
}
