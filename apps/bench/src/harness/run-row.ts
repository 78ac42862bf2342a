import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { median } from "./measure.ts";
import type { Measurement, Row, Trial, Unit, Verdict } from "./suite.ts";
import { SPILLWAY } from "./targets.ts";

/** A contestant's figures over all rounds. */
export interface Figures {
  readonly name: string;
  readonly median: number;
  readonly min: number;
  readonly max: number;
  readonly values: readonly number[];
}

/** A measured row, as it is printed and saved. */
export interface RowResult {
  readonly name: string;
  readonly unit: Unit;
  readonly contestants: readonly Figures[];
  readonly baseline: string;
  readonly targets: readonly Verdict[];
}

/** Takes one measurement of the named contestant. */
export type Measure = (contestant: string) => Promise<Measurement>;

/** Measures a row in interleaved rounds, so that a noisy moment falls on every contestant alike. */
export async function runRow(row: Row, rounds: number, measure: Measure): Promise<RowResult> {
  const samples = Object.keys(row.contestants).map((name) => ({ name, values: [] as number[] }));
  let first: { name: string; digest: string | undefined } | undefined;
  for (let round = 0; round < Math.min(rounds, row.maxRounds ?? rounds); round++) {
    for (const { name, values } of round % 2 ? samples.toReversed() : samples) {
      const { value, digest } = await measure(name);
      first ??= { name, digest };
      if (digest !== first.digest) {
        throw new Error(`In "${row.name}", the results of ${name} differ from those of ${first.name}.`);
      }
      values.push(value);
    }
  }

  const contestants = samples.map(({ name, values }) => {
    return { name, median: median(values), min: Math.min(...values), max: Math.max(...values), values };
  });
  function medianOf(name: string) {
    const contestant = contestants.find((each) => each.name === name);
    if (!contestant) throw new Error(`A target of "${row.name}" names ${name}, which is no contestant.`);
    return contestant.median;
  }
  const targets = row.targets.map((target) => target(medianOf, row.unit));
  return { name: row.name, unit: row.unit, contestants, baseline: row.baseline ?? SPILLWAY, targets };
}

/** Gives each measurement a new process. */
export function inOwnProcess(suite: string, row: string, trial: Trial): Measure {
  const script = fileURLToPath(new URL("contestant-process.js", import.meta.url));
  const flags = ["--shared", JSON.stringify(trial.shared), ...(trial.quick ? ["--quick"] : [])];
  return async (name) => {
    const command = [process.execPath, script, ...flags, "--", suite, row, name];
    // A shell stands between, since on Linux a direct child starts with this process's peak memory.
    const child = spawn("sh", ["-c", '"$@"; exit $?', "sh", ...command], {
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    let measurement: Measurement | undefined;
    child.on("message", (message: Measurement) => (measurement = message));
    await once(child, "close");
    if (!measurement) throw new Error(`In "${row}", ${name} ended without a measurement.`);
    return measurement;
  };
}
