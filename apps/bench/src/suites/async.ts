import type { Suite } from "../harness/suite.ts";
import { atMostTimes } from "../harness/targets.ts";
import { pipelineContestant } from "../pipeline-contestant.ts";
import { IN_FLIGHT } from "../pipelines/async-steps.ts";
import { json } from "../workloads.ts";

const POOL = "hand-written pool";
const work = { workload: json, elements: 10_000, failing: 0.01, async: true };

/** Three steps that return promises but wait for nothing, so that only the scheduling differs. */
export const suite: Suite = {
  rows: [
    {
      name: `JSON, 1% failing, ${IN_FLIGHT} in flight`,
      unit: "ns/element",
      contestants: {
        Spillway: pipelineContestant("spillway-concurrent", work),
        [POOL]: pipelineContestant("pool", work),
        "p-map": pipelineContestant("p-map", work),
        "Readable.map": pipelineContestant("readable-map", work),
      },
      targets: [atMostTimes(1.1, POOL)],
    },
  ],
};
