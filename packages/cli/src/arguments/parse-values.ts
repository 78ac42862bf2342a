import { parseDuration } from "./parse-time.ts";

/** Makes the parser of a whole number within a range. */
export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    const range = most === Number.MAX_SAFE_INTEGER ? `, ${least} or more` : ` from ${least} to ${most}`;
    throw new Error(`Give a whole number${range}.`);
  };
}

/** Makes the parser of one word among several. */
export function oneOf(...words: string[]): (text: string) => string {
  return (text) => {
    if (words.includes(text)) return text;
    throw new Error(`Give ${words.join(" or ")}.`);
  };
}

/** A rate such as `50` (a second), `600/m` or `10/5s`. */
export function parseRate(text: string): { limit: number; perMs: number } {
  const [, limit, period = "s"] = /^([1-9]\d{0,14})(?:\/(.+))?$/.exec(text) ?? [];
  const perMs = parseDuration(/^[a-z]/.test(period) ? `1${period}` : period);
  if (!limit || !perMs)
    throw new Error("Give a number a second, such as 50, or with a period, such as 600/m.");
  return { limit: Number(limit), perMs };
}

/** Adds one `key=value` to those given before it. */
export function addContextPair(text: string, context: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf("=");
  if (at < 1) throw new Error("Give key=value, such as line=7.");
  const key = text.slice(0, at);
  if (Object.hasOwn(context, key)) throw new Error("Give each key once: a failure must match every filter.");
  return { ...context, [key]: text.slice(at + 1) };
}

/** A tab is hard to type in a shell, so it can be spelt out. */
export function parseDelimiter(text: string): string {
  return text === "tab" || text === "\\t" ? "\t" : text;
}

/** A length of time such as `90s` or `5m`, in milliseconds. */
export function parseLength(text: string): number {
  const ms = parseDuration(text);
  if (!ms) throw new Error("Give a length of time, such as 90s or 5m.");
  return ms;
}

const MOST_THREADS = 256;

export function parseThreads(text: string): number | "auto" {
  if (text === "auto") return text;
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_THREADS) return Number(text);
  throw new Error(`Give auto, or a whole number from 1 to ${MOST_THREADS}.`);
}
