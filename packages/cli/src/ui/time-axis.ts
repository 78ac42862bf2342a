import type { TimeAxis } from "./api.ts";

const MOST_SPANS = 80;
const FEWEST_SPANS = 24;
const MOST_TICKS = 7;

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const ROUND_WIDTHS = [
  ...[1, 2, 5, 10, 15, 30].map((n) => n * SECOND),
  ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
];

/** Spans that cover two moments, and are round so many minutes behind UTC. A short range is extended into the past. */
export function timeAxis(first: number, last: number, minutesBehind: number): TimeAxis {
  const width = roundDuration((last - first) / (MOST_SPANS - 1), SECOND);
  const zone = minutesBehind * MINUTE;
  const end = (Math.floor((last - zone) / width) + 1) * width + zone;
  const length = Math.max(FEWEST_SPANS, Math.ceil((end - first) / width));
  return {
    start: end - length * width,
    width,
    length,
    tick: roundDuration((length * width) / MOST_TICKS, width),
  };
}

/** The shortest round duration that is long enough and a multiple of the unit. */
function roundDuration(least: number, unit: number): number {
  const days = Math.max(DAY, unit);
  return ROUND_WIDTHS.find((round) => round >= least && round % unit === 0) ?? Math.ceil(least / days) * days;
}

/** The index of the span that holds a moment. */
export function spanAt({ start, width }: TimeAxis, time: number): number {
  return Math.floor((time - start) / width);
}
