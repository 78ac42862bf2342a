import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { appendFile, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { REPORT_PEAK } from "../cli/run-command.ts";
import { timePerElement } from "../harness/measure.ts";
import type { Contestant, Row, Suite, Trial } from "../harness/suite.ts";
import { atMostTimes, timesAsFast } from "../harness/targets.ts";
import { inputs } from "../record-jobs/work.ts";
import { scratchFolder } from "../scratch-folder.ts";

type Kind = keyof typeof inputs;

const RECORDS = { jsonl: 500_000, csv: 700_000, json: 200_000 };

const countOf = (kind: Kind, { quick }: Trial) => RECORDS[kind] / (quick ? 10 : 1);

async function inputFile(kind: Kind, trial: Trial): Promise<string> {
  const path = join(trial.shared.folder!, `orders.${kind}`);
  if (!existsSync(path)) await writeFile(path, `${inputs[kind](countOf(kind, trial)).join("\n")}\n`);
  return path;
}

/** Runs one of `record-jobs/` in a process of its own, and gives the most memory that it held. */
function runProgram(program: string, input: string, folder: string): number {
  const script = fileURLToPath(new URL(`../record-jobs/${program}.js`, import.meta.url));
  const args = ["--import", REPORT_PEAK, script, input, join(folder, "outputs"), join(folder, "failures")];
  const { status, output } = spawnSync(process.execPath, args, {
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  if (status !== 0) throw new Error(`${program} ended with ${status}.`);
  return Number(output[3]);
}

async function inNewFolder<T>({ shared }: Trial, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(shared.folder!, "job-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

function wholeJob(kind: Kind, program: string): Contestant {
  return (trial) =>
    inNewFolder(trial, async (folder) => {
      const input = await inputFile(kind, trial);
      const read = (name: string) => readFile(join(folder, name), "utf8");
      return timePerElement(trial, {
        elements: countOf(kind, trial),
        once: true,
        run: () => runProgram(program, input, folder),
        results: async () => [
          await read("outputs"),
          (await read("failures")).match(/"(inputElement|element)":/g)!.length,
        ],
      });
    });
}

function csvMemory(times: number): Contestant {
  return (trial) =>
    inNewFolder(trial, async (folder) => {
      const input = join(folder, "orders.csv");
      const table = await readFile(await inputFile("csv", trial));
      await writeFile(input, table);
      for (let more = 1; more < times; more++)
        await appendFile(input, table.subarray(table.indexOf("\n") + 1));
      return { value: runProgram("spillway", input, folder) };
    });
}

function race(name: string, kind: Kind, peers: Record<string, [program: string, times: number]>): Row {
  const others = Object.entries(peers);
  return {
    name,
    unit: "ns/element",
    maxRounds: 3,
    contestants: {
      Spillway: wholeJob(kind, "spillway"),
      ...Object.fromEntries(others.map(([peer, [program]]) => [peer, wholeJob(kind, program)])),
    },
    targets: others.map(([peer, [, times]]) => timesAsFast(times, peer)),
  };
}

/** Whole jobs from a file to JSON Lines, 1% failing, each timed from the start of its process to the end. */
export const suite: Suite = {
  setUp: scratchFolder,
  rows: [
    race("JSON Lines to JSON Lines", "jsonl", { "readline loop": ["readline", 1.3] }),
    race("CSV to JSON Lines", "csv", { "csv-parse": ["csv-parse", 3], papaparse: ["papaparse", 1] }),
    race("a JSON array to JSON Lines", "json", { "stream-json": ["stream-json", 3] }),
    {
      name: "memory of a CSV job",
      unit: "MB",
      maxRounds: 1,
      contestants: { Spillway: csvMemory(1), "ten times the rows": csvMemory(10) },
      targets: [atMostTimes(1.25, "Spillway", "ten times the rows")],
    },
  ],
};
