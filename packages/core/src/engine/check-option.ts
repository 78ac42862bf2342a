import { MAX_DELAY_MS } from "./clock.ts";

function check(valid: boolean, name: string, expected: string, value: unknown): void {
  if (valid) return;
  const shown = typeof value === "number" || value === undefined || value === null ? value : typeof value;
  const Problem = typeof value === "number" ? RangeError : TypeError;
  throw new Problem(`${name} must be ${expected}: got ${shown}.`);
}

/** Throws unless the option is a whole number of at least `least`. */
export function checkCount(name: string, value: unknown, least = 1): void {
  check(
    Number.isInteger(value) && (value as number) >= least,
    name,
    `a whole number, ${least} or more`,
    value,
  );
}

/** Throws unless the option is a number in the range. */
export function checkRange(name: string, value: unknown, least: number, most: number = MAX_DELAY_MS): void {
  const valid = typeof value === "number" && value >= least && value <= most;
  check(valid, name, `a number from ${least} to ${most}`, value);
}

/** Throws unless the option is a boolean, or left out. */
export function checkFlag(name: string, value: unknown): void {
  check(value === undefined || typeof value === "boolean", name, "true or false", value);
}

/** Throws unless the option is a function. */
export function checkFunction(name: string, value: unknown): void {
  check(typeof value === "function", name, "a function", value);
}

/** Throws on a misspelt option, which would otherwise be ignored, and on a callback that is no function. */
export function checkKeys(name: string, options: unknown, keys: string[], callbacks: string[] = []): void {
  check(typeof options === "object" && options !== null, name, "an object", options);
  for (const [key, value] of Object.entries(options as object)) {
    if (value === undefined || keys.includes(key)) continue;
    if (!callbacks.includes(key)) {
      throw new TypeError(`${name}: "${key}" is not an option. Use ${[...keys, ...callbacks].join(", ")}.`);
    }
    checkFunction(`${name}: ${key}`, value);
  }
}
