import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Contestant, Row, Suite } from "../harness/suite.ts";
import { atMostTimes, timesAsFast } from "../harness/targets.ts";
import {
  type Input,
  inNewFolder,
  inputFile,
  program,
  runProgram,
  wholeJob,
} from "../record-jobs/whole-job.ts";
import { scratchFolder } from "../scratch-folder.ts";

const CSV: Input = { kind: "csv", records: 700_000 };
const JSON_ARRAY: Input = { kind: "json", records: 200_000 };

function csvMemory(times: number): Contestant {
  return (trial) =>
    inNewFolder(trial, async (folder) => {
      const input = join(folder, "orders.csv");
      const table = await readFile(await inputFile(CSV, trial));
      await writeFile(input, table);
      for (let more = 1; more < times; more++)
        await appendFile(input, table.subarray(table.indexOf("\n") + 1));
      return { value: runProgram([program("spillway")], input, folder) };
    });
}

function race(name: string, input: Input, peers: Record<string, [program: string, times: number]>): Row {
  const others = Object.entries(peers);
  return {
    name,
    unit: "ns/element",
    maxRounds: 3,
    contestants: {
      Spillway: wholeJob(input, program("spillway")),
      ...Object.fromEntries(others.map(([peer, [name]]) => [peer, wholeJob(input, program(name))])),
    },
    targets: others.map(([peer, [, times]]) => timesAsFast(times, peer)),
  };
}

/** Whole jobs from a file to JSON Lines, 1% failing, each timed from the start of its process to the end. */
export const suite: Suite = {
  setUp: scratchFolder,
  rows: [
    race("CSV to JSON Lines", CSV, { "csv-parse": ["csv-parse", 3], papaparse: ["papaparse", 1] }),
    race("a JSON array to JSON Lines", JSON_ARRAY, { "stream-json": ["stream-json", 3] }),
    {
      name: "memory of a CSV job",
      unit: "MB",
      maxRounds: 1,
      contestants: { Spillway: csvMemory(1), "ten times the rows": csvMemory(10) },
      targets: [atMostTimes(1.25, "Spillway", "ten times the rows")],
    },
  ],
};
