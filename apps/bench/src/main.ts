import { parseArgs } from "node:util";
import { printRow, printTargets } from "./harness/print-row.ts";
import { inOwnProcess, runRow } from "./harness/run-row.ts";
import { readSuites, saveRow } from "./harness/saved-suite.ts";
import { writeReport } from "./report/write-report.ts";
import { loadSuite, suiteNames } from "./suites.ts";

const ROUNDS = 3;

/** Runs a suite's matching rows and says whether there were any. A row that breaks does not stop the rest. */
async function runSuite(name: string, filter: string, quick: boolean): Promise<boolean> {
  const suite = await loadSuite(name);
  const rowNames = suite.rows.map((row) => row.name);
  const rows = suite.rows.filter((row) => row.name.toLowerCase().includes(filter.toLowerCase()));
  if (rows.length === 0) return false;

  // Forgotten first, so that a suite which breaks leaves no older figures to be taken for new ones.
  for (const row of quick ? [] : rows) await saveRow(name, rowNames, row.name, undefined);
  const began = performance.now();
  const fixture = await suite.setUp?.({ quick });
  try {
    const trial = { quick, shared: fixture?.shared ?? {} };
    for (const row of rows) {
      const result = await runRow(row, quick ? 1 : ROUNDS, inOwnProcess(name, row.name, trial)).catch(fail);
      if (result) printRow(name, result);
      if (!quick) await saveRow(name, rowNames, row.name, result);
    }
  } finally {
    await fixture?.tearDown();
  }
  console.log(`\n${name} took ${Math.round((performance.now() - began) / 1000)} s.`);
  return true;
}

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: {
      row: { type: "string", default: "" },
      quick: { type: "boolean", default: false },
      publish: { type: "boolean", default: false },
      report: { type: "boolean", default: false },
    },
  });
  const report = async () => writeReport(await readSuites(suiteNames));

  const found = [];
  for (const name of values.report ? [] : positionals.length > 0 ? positionals : suiteNames) {
    found.push(await runSuite(name, values.row, values.quick).catch(fail));
    // After each, so that a run which is cut short has published what it measured.
    if (values.publish) await report().catch(fail);
  }
  if (values.report) await report();
  else if (found.every((any) => any === false)) throw new Error(`No row has "${values.row}" in its name.`);
  if (values.report || values.publish) printTargets(await readSuites(suiteNames));
}

function fail(error: unknown): undefined {
  console.error(String(error));
  process.exitCode = 1;
}

await main().catch(fail);
// A suite whose `setUp` broke halfway may have left a server's pipes open.
process.exit();
