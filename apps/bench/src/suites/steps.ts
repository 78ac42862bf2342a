import type { Row, Suite, Target } from "../harness/suite.ts";
import { atMostTimes } from "../harness/targets.ts";
import { pipelineContestant } from "../pipeline-contestant.ts";
import { json, light, type Workload } from "../workloads.ts";

const LOOP = "try/catch loop";

function row(name: string, workload: Workload, targets: Target[]): Row {
  const work = { workload, elements: 10_000, failing: 0.01 };
  return {
    name: `${name}, 1% failing`,
    unit: "ns/element",
    contestants: {
      Spillway: pipelineContestant("spillway", work),
      [LOOP]: pipelineContestant("loop", work),
      neverthrow: pipelineContestant("neverthrow", work),
      "Effect (mapEffect)": pipelineContestant("effect", work),
      "Effect (map, Result)": pipelineContestant("effect-result", work),
    },
    targets,
  };
}

/** Three synchronous steps over an array. */
export const suite: Suite = { rows: [row("JSON", json, [atMostTimes(1.1, LOOP)]), row("light", light, [])] };
