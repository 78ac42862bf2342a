import type { ValueKind } from "./layout.ts";

const DAY_MS = 86_400_000;
const DAY_AND_MONTH = /^\s*(\d\d?)[-./](\d\d?)[-./]\d/;
const TIME_OF_DAY = /[T ](?=[0:.]*[1-9])\d\d?:\d\d/;
const OFFSET = /:\d\d(?:\.\d+)? ?(?:GMT|UTC)?[+-](?!0+(?::00)?\b)\d/;

/** A valid `Date` as Postgres reads it, in UTC. For a `date` it must be a midnight, in UTC or here. */
export function dateText(date: Date, kind: ValueKind): string | undefined {
  if (kind === "date" && date.getTime() % DAY_MS !== 0) {
    if (date.getHours() + date.getMinutes() + date.getSeconds() + date.getMilliseconds() > 0)
      return undefined;
    date = new Date(new Date(0).setUTCFullYear(date.getFullYear(), date.getMonth(), date.getDate()));
  }
  const text = date.toISOString();
  const year = date.getUTCFullYear();
  if (year >= 1 && year <= 9999) return text;
  // Postgres has no year 0, and no sign before a year.
  const rest = text.slice(text.indexOf("-", 1));
  return year > 0 ? `${year}${rest}` : `${String(1 - year).padStart(4, "0")}${rest} BC`;
}

/** Why Postgres would guess at this text, or drop a part of it. */
export function timeProblem(text: string, kind: "date" | "timestamp" | "timestamptz"): string | undefined {
  if (text[4] !== "-" || text[2] === "-" || text[1] === "-") {
    const [, first, second] = (DAY_AND_MONTH.exec(text) ?? []).map(Number);
    if (first !== second && first! <= 12 && second! <= 12) {
      return "either of its first two numbers could be the month. Write it as year-month-day in a step";
    }
  }
  if (kind === "date" && text.length > 10 && TIME_OF_DAY.test(text))
    return "it has a time of day, which would be lost";
  if (kind === "timestamp" && OFFSET.test(text))
    return "its time zone would be ignored. Give a Date, or use timestamptz";
  return undefined;
}
