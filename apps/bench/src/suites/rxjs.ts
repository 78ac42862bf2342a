import type { Suite } from "../harness/suite.ts";
import { timesAsFast } from "../harness/targets.ts";
import { pipelineContestant } from "../pipeline-contestant.ts";
import { json } from "../workloads.ts";

const IDIOM = "mergeMap + catchError";
const work = { workload: json, elements: 10_000, failing: 0.01 };

/** Three synchronous steps as RxJS operators. */
export const suite: Suite = {
  rows: [
    {
      name: "JSON, 1% failing",
      unit: "ns/element",
      contestants: {
        Spillway: pipelineContestant("spillway-rxjs", work),
        [IDIOM]: pipelineContestant("rxjs-catch-error", work),
        "try/catch in map": pipelineContestant("rxjs-by-hand", work),
      },
      targets: [timesAsFast(3, IDIOM)],
    },
  ],
};
