export const UNDECIDED = -1;
export const DAMAGED = -2;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;

const isSpace = (code: number): boolean => code === 0x20 || code === 0x0a || code === 0x0d || code === 0x09;

export function skipSpace(raw: string, at: number): number {
  while (at < raw.length && isSpace(raw.charCodeAt(at))) at++;
  return at;
}

/** Where the text before `at` ends, less its spaces. */
export function beforeSpace(raw: string, at: number): number {
  while (at > 0 && isSpace(raw.charCodeAt(at - 1))) at--;
  return at;
}

/** The quote that closes the string opened at `open`, or -1. */
export function endOfString(raw: string, open: number): number {
  for (let at = raw.indexOf('"', open + 1); ; at = raw.indexOf('"', at + 1)) {
    if (at === -1) return at;
    let before = at - 1;
    while (raw.charCodeAt(before) === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
}

/**
 * Where the value that starts here ends. It does not validate, but notices the damage after which quotes and brackets
 * cannot be trusted.
 */
export function endOfValue(raw: string, start: number): number {
  const outer: number[] = [];
  let inside = 0;
  for (let at = start; at < raw.length; at++) {
    const code = raw.charCodeAt(at);
    if (code === QUOTE) {
      at = endOfString(raw, at);
      if (at === -1) return UNDECIDED;
      if (inside === 0) return at + 1;
      if (at + 1 === raw.length) return UNDECIDED;
      const next = raw.charCodeAt(at + 1);
      if (next === COLON || next === COMMA) at++;
      else if (next !== CLOSE_OBJECT && next !== CLOSE_ARRAY && !isSpace(next)) return DAMAGED;
    } else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (inside === OPEN_OBJECT && raw.charCodeAt(beforeSpace(raw, at) - 1) !== COLON) return DAMAGED;
      if (inside !== 0) outer.push(inside);
      inside = code;
    } else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY) {
      if (inside === 0) return at > start ? at : DAMAGED;
      // Each closing bracket comes two after its opening one.
      if (code !== inside + 2) return DAMAGED;
      if (outer.length === 0) return at + 1;
      inside = outer.pop() as number;
    } else if (inside === 0 && (code === COMMA || isSpace(code))) return at;
  }
  return UNDECIDED;
}

/** Follows JSON through one text after another, to each comma or closing bracket that is not inside a value. */
export function boundaryFinder(): (raw: string, from: number) => number {
  let depth = 0;
  let isInString = false;
  let isEscaped = false;
  return (raw, from) => {
    for (let at = from; at < raw.length; at++) {
      const code = raw.charCodeAt(at);
      if (isInString) {
        isInString = isEscaped || code !== QUOTE;
        isEscaped = !isEscaped && code === BACKSLASH;
      } else if (code === QUOTE) isInString = true;
      else if (code === OPEN_OBJECT || code === OPEN_ARRAY) depth++;
      else if (code === CLOSE_OBJECT || code === CLOSE_ARRAY || code === COMMA) {
        if (depth === 0) return at;
        if (code !== COMMA) depth--;
      }
    }
    return -1;
  };
}
