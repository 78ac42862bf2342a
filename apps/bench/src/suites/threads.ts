import { BIN } from "../cli/run-command.ts";
import type { Suite } from "../harness/suite.ts";
import { timesAsFast } from "../harness/targets.ts";
import { type Input, program, wholeJob } from "../record-jobs/whole-job.ts";
import { scratchFolder } from "../scratch-folder.ts";

const ON_THREADS = "Spillway, `--threads 2`";
const ORDERS: Input = { kind: "jsonl", records: 2_000_000 };

/** From JSON Lines to JSON Lines through the command, 1% failing, on one thread and on two. */
export const suite: Suite = {
  setUp: scratchFolder,
  rows: [
    {
      name: "JSON Lines to JSON Lines",
      unit: "ns/element",
      maxRounds: 2,
      contestants: {
        Spillway: wholeJob(ORDERS, BIN, "run", program("job")),
        [ON_THREADS]: wholeJob(ORDERS, BIN, "run", program("job"), "--threads", "2"),
        "readline loop": wholeJob(ORDERS, program("readline")),
      },
      targets: [timesAsFast(1.3, "readline loop"), timesAsFast(2, "readline loop", ON_THREADS)],
    },
  ],
};
