import type { RowResult } from "../harness/run-row.ts";
import type { SavedSuite } from "../harness/saved-suite.ts";
import { cost, SPILLWAY } from "../harness/targets.ts";
import { table, times } from "./tables.ts";

/** Each names a suite, the place of a row in it, and some of that row's peers. */
const HEADLINES = [
  { title: "JSON Lines to JSON Lines", suite: "threads", row: 0, peers: ["readline loop"] },
  {
    title: "The same on two threads",
    suite: "threads",
    row: 0,
    subject: "Spillway, `--threads 2`",
    peers: ["readline loop"],
  },
  { title: "CSV to JSON Lines", suite: "file", row: 0, peers: ["csv-parse", "papaparse"] },
  { title: "A JSON array to JSON Lines", suite: "file", row: 1, peers: ["stream-json"] },
  { title: "CSV to Postgres, all clean", suite: "postgres", row: 0, peers: ["pgloader", "psql's \\copy"] },
  {
    title: "CSV to Postgres, 1% refused",
    suite: "postgres",
    row: 1,
    peers: ["pgloader"],
  },
  { title: "A Redis consumer with an output stream", suite: "redis", row: 0, peers: ["BullMQ"] },
  { title: "Three steps in memory", suite: "steps", row: 0, peers: ["try/catch loop", "Effect (mapEffect)"] },
  { title: "RxJS operators", suite: "rxjs", row: 0, peers: ["mergeMap + catchError"] },
];

/** A measured row that readers see first. */
export interface Headline {
  readonly title: string;
  readonly row: RowResult;
  readonly subject: string;
  readonly peers: readonly string[];
}

/** The headlines that have been measured. */
export function headlinesOf(suites: ReadonlyMap<string, SavedSuite | undefined>): Headline[] {
  return HEADLINES.flatMap(({ title, suite, row: place, subject = SPILLWAY, peers }) => {
    const row = suites.get(suite)?.rows[place]?.result;
    return row ? [{ title, row, subject, peers }] : [];
  });
}

/** Spillway beside each headline's peers, in words that need no key. */
export function headlineTable(headlines: readonly Headline[]): string {
  const lines = headlines.flatMap(({ title, row: { contestants, unit }, subject, peers }) => {
    const ours = contestants.find(({ name }) => name === subject);
    if (!ours) return [];
    return contestants
      .filter(({ name }) => peers.includes(name))
      .map(({ name, median }, index) => {
        const speed = cost(median, unit) / cost(ours.median, unit);
        const result = speed >= 1 ? `${times(speed)} the speed` : `${times(1 / speed)} the time`;
        return [index === 0 ? title : "", name, result];
      });
  });
  return table([["Work", "Beside", "Spillway"], ...lines]);
}
