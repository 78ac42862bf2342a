import type { RowResult } from "./run-row.ts";
import type { SavedSuite } from "./saved-suite.ts";
import type { Verdict } from "./suite.ts";

const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** A figure to three significant digits. */
export function figure(value: number): string {
  return threeDigits.format(value);
}

/** Prints each contestant's median and range, then each target. */
export function printRow(suite: string, row: RowResult): void {
  console.log(`\n${suite}: ${row.name} (${row.unit})`);
  const width = Math.max(...row.contestants.map(({ name }) => name.length));
  for (const { name, median, min, max, values } of row.contestants) {
    const range = values.length > 1 ? `   ${figure(min)} to ${figure(max)}` : "";
    console.log(`  ${name.padEnd(width)} ${figure(median).padStart(11)}${range}`);
  }
  for (const target of row.targets) console.log(`  ${verdictLine(target, "")}`);
}

/** Prints every target beside its saved result, and names the rows that have none. */
export function printTargets(suites: ReadonlyMap<string, SavedSuite | undefined>): void {
  for (const [suite, saved] of suites) {
    console.log(`\n${suite}${saved ? "" : ": not measured"}`);
    for (const { name, result } of saved?.rows ?? []) {
      if (!result) console.log(`  ${name}: not measured`);
      for (const target of result?.targets ?? []) console.log(`  ${verdictLine(target, `${name}: `)}`);
    }
  }
}

function verdictLine({ met, subject, goal, measured }: Verdict, prefix: string): string {
  return `${met ? "met   " : "MISSED"} ${prefix}${subject}: ${goal} (measured ${figure(measured)})`;
}
