import { BIN } from "../cli/run-command.ts";
import type { Suite } from "../harness/suite.ts";
import { timesAsFast } from "../harness/targets.ts";
import { type Input, program, wholeJob } from "../record-jobs/whole-job.ts";
import { scratchFolder } from "../scratch-folder.ts";

const ORDERS: Input = { kind: "jsonl", records: 2_000_000 };

/** The `file` suite's first job through the command, on two threads and on none. */
export const suite: Suite = {
  setUp: scratchFolder,
  rows: [
    {
      name: "JSON Lines to JSON Lines, --threads 2",
      unit: "ns/element",
      maxRounds: 2,
      contestants: {
        Spillway: wholeJob(ORDERS, BIN, "run", program("job"), "--threads", "2"),
        "Spillway without threads": wholeJob(ORDERS, BIN, "run", program("job")),
        "readline loop": wholeJob(ORDERS, program("readline")),
      },
      targets: [timesAsFast(2, "readline loop")],
    },
  ],
};
