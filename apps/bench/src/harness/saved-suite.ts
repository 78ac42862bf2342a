import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { arch, availableParallelism, cpus, totalmem, type } from "node:os";
import type { RowResult } from "./run-row.ts";

const FOLDER = new URL("../../../../out/bench/", import.meta.url);

/** What `out/bench/SUITE.json` holds. */
export interface SavedSuite {
  readonly machine: string;
  /** Every row of the suite, in order. One that broke or has not been run has no result. */
  readonly rows: readonly { readonly name: string; readonly result?: RowResult | undefined }[];
}

function thisMachine(): string {
  const model = cpus()[0]?.model.replace(/^unknown$/, "") || arch();
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores (${model}), ${memory} GiB, ${type()}, Node ${process.versions.node}`;
}

async function readSuite(suite: string): Promise<SavedSuite | undefined> {
  const file = new URL(`${suite}.json`, FOLDER);
  return existsSync(file) ? JSON.parse(await readFile(file, "utf8")) : undefined;
}

/** The saved results of each suite, if it has any. */
export async function readSuites(names: readonly string[]): Promise<Map<string, SavedSuite | undefined>> {
  return new Map(await Promise.all(names.map(async (name) => [name, await readSuite(name)] as const)));
}

/** Saves or forgets the result of one row. The suite's other rows keep what this machine last measured. */
export async function saveRow(
  suite: string,
  rowNames: readonly string[],
  row: string,
  result: RowResult | undefined,
): Promise<void> {
  const machine = thisMachine();
  const before = await readSuite(suite);
  const kept = new Map(
    before?.machine === machine ? before.rows.map((each) => [each.name, each.result]) : [],
  );
  kept.set(row, result);
  const saved: SavedSuite = { machine, rows: rowNames.map((name) => ({ name, result: kept.get(name) })) };
  await mkdir(FOLDER, { recursive: true });
  await writeFile(new URL(`${suite}.json`, FOLDER), `${JSON.stringify(saved, null, 2)}\n`);
}
