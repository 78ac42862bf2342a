import { figure } from "../harness/print-row.ts";
import type { Figures, RowResult } from "../harness/run-row.ts";
import type { SavedSuite } from "../harness/saved-suite.ts";
import type { Unit } from "../harness/suite.ts";

const CORNERS: Partial<Record<Unit, string>> = {
  "ns/element": "ns a record",
  "elements/s": "records a second",
};
const twoDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

/** A Markdown table, of which the first row is the head. */
export function table([head, ...body]: readonly (readonly string[])[]): string {
  return [head!, head!.map(() => "---"), ...body].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** A ratio to two significant digits, or to three where it is little more than 1. */
export function times(ratio: number): string {
  return `${ratio >= 1 && ratio < 1.5 ? figure(ratio) : twoDigits.format(ratio)}×`;
}

const namesIn = (row: RowResult) => row.contestants.map(({ name }) => name);

/** Rows share a table if they have one unit, and the contestants of one are all among the other's. */
function fitTogether(a: RowResult, b: RowResult): boolean {
  const both = new Set([...namesIn(a), ...namesIn(b)]);
  return a.unit === b.unit && both.size === Math.max(a.contestants.length, b.contestants.length);
}

function cell({ name, median, min, max, values }: Figures, row: RowResult): string {
  const spread = Math.ceil((100 * Math.max(max - median, median - min)) / median);
  const baseline = row.contestants.find((each) => each.name === row.baseline && each.name !== name);
  const parts = [
    figure(median),
    values.length > 1 && `±${spread}%`,
    baseline && `(${times(median / baseline.median)})`,
  ];
  return parts.filter(Boolean).join(" ");
}

function tableOf(rows: readonly RowResult[]): string {
  const { unit } = rows[0]!;
  const names = rows.map(namesIn).reduce((most, each) => (each.length > most.length ? each : most));
  const body = rows.map((row) => {
    const cells = new Map(row.contestants.map((each) => [each.name, cell(each, row)]));
    return [row.name, ...names.map((each) => cells.get(each) ?? "")];
  });
  return table([[CORNERS[unit] ?? unit, ...names], ...body]);
}

/** The rows of a suite that have a result. */
export function resultsOf(suite: SavedSuite | undefined): RowResult[] {
  return suite?.rows.flatMap(({ result }) => result ?? []) ?? [];
}

/** A suite's figures, in as few tables as will hold them. */
export function suiteTables(suite: SavedSuite | undefined): string {
  if (!suite) return "Not measured.";
  const groups: RowResult[][] = [];
  for (const row of resultsOf(suite)) {
    const group = groups.find((rows) => rows.every((other) => fitTogether(row, other)));
    if (group) group.push(row);
    else groups.push([row]);
  }
  const missing = suite.rows.filter(({ result }) => !result).map(({ name }) => name);
  return [
    ...groups.map(tableOf),
    ...(missing.length > 0 ? [`Not measured: ${missing.join("; ")}.`] : []),
  ].join("\n\n");
}

/** The hardware that all the figures are from. */
export function machineOf(suites: ReadonlyMap<string, SavedSuite | undefined>): string {
  const machines = new Set([...suites.values()].flatMap((suite) => suite?.machine ?? []));
  if (machines.size === 1) return [...machines].join();
  throw new Error(
    `The report needs results from one machine, not ${machines.size}. Run the suites here first.`,
  );
}
