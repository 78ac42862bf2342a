import { type Fields, isObject } from "./plain-data.ts";

/** Reading digits takes more than linear time. This holds a 14,000-bit key. */
const MAX_DIGITS = 4300;
/** Beyond this depth, searching the text is safer than recursing. */
const SEARCHED_DEPTH = 200;

/** A number with enough digits, or with an exponent, to be beyond what a double holds. */
const LARGE_NUMBER = /(?<![\w.+-])-?(?:(\d{16,})(\.\d+)?(?![\d.e])|\d+(?:\.\d+)?e\+?\d+)/gi;

/**
 * `JSON.parse`, except that no integer is rounded: one beyond `Number.MAX_SAFE_INTEGER` arrives as a bigint.
 * Throws a `RangeError` on a number that would become `Infinity`.
 *
 * @example
 * parseJsonText('{"id":9007199254740993}'); // { id: 9007199254740993n }
 */
export function parseJsonText(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!mayBeRounded(value, 0)) return value;
  const quoted = quoteLargeIntegers(text);
  return quoted.length === text.length ? value : withBigInts(value, JSON.parse(quoted));
}

/** Looking through the value is several times quicker than looking through its text. */
function mayBeRounded(value: unknown, depth: number): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  if (!isObject(value)) return false;
  if (depth > SEARCHED_DEPTH) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== "string" && mayBeRounded(item, depth + 1)) return true;
    return false;
  }
  for (const key in value) {
    const field = (value as Fields)[key];
    if (typeof field !== "string" && mayBeRounded(field, depth + 1)) return true;
  }
  return false;
}

/** Valid JSON, with each integer that is not safe made a string. */
function quoteLargeIntegers(json: string): string {
  const isInString = stringTracker(json);
  return json.replace(LARGE_NUMBER, (number, digits = "", fraction: string | undefined, at: number) => {
    if (isInString(at)) return number;
    const rounded = Number(number);
    if (!digits || /[1-9]/.test(fraction ?? "")) {
      return Number.isFinite(rounded) ? number : refuse(`is beyond ${Number.MAX_VALUE}`, at);
    }
    if (digits.length > MAX_DIGITS) refuse(`has over ${MAX_DIGITS} digits`, at);
    return Number.isSafeInteger(rounded) ? number : `"${rounded < 0 ? "-" : ""}${digits}"`;
  });
}

function refuse(problem: string, at: number): never {
  throw new RangeError(`A number in JSON at position ${at} ${problem}. Write it as a string.`);
}

/** Tells whether a place in valid JSON is inside a string. Each place must come after the last. */
function stringTracker(json: string): (at: number) => boolean {
  let inside = false;
  let quote = json.indexOf('"');
  return (at) => {
    for (; quote >= 0 && quote < at; quote = json.indexOf('"', quote + 1)) {
      let slashes = 0;
      while (json[quote - slashes - 1] === "\\") slashes++;
      if (slashes % 2 === 0) inside = !inside;
    }
    return inside;
  };
}

/** Puts a bigint wherever `rounded` has a number and `quoted`, otherwise the same, has its digits. */
function withBigInts(rounded: unknown, quoted: unknown): unknown {
  const root = { value: rounded };
  const pairs: [Fields, Fields][] = [[root, { value: quoted }]];
  for (const [target, source] of pairs) {
    for (const key of Object.keys(target)) {
      const field = target[key];
      if (isObject(field)) pairs.push([field as Fields, source[key] as Fields]);
      else if (typeof field !== typeof source[key]) target[key] = BigInt(source[key] as string);
    }
  }
  return root.value;
}
