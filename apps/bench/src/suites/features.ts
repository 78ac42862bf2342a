import type { Row, Suite } from "../harness/suite.ts";
import { atMostTimes } from "../harness/targets.ts";
import { pipelineContestant, type Work } from "../pipeline-contestant.ts";
import { json } from "../workloads.ts";

const PLAIN = "no option";
const LOOP = "try/catch loop";

/** Each contestant's export in `pipelines/spillway-features.ts`, and the most that it may cost. */
const FEATURES = {
  "`retry`": ["retry", 1.5],
  "`timeoutMs`": ["timeout", 1.5],
  "`rate`": ["rate", 1.5],
  "`breaker`": ["breaker", 1.03],
  "`withKey`": ["keys", 1.2],
} as const;

function unneeded(name: string, work: Work): Row {
  const features = Object.entries(FEATURES);
  const contestant = (exported: string) => pipelineContestant("spillway-features", work, exported);
  return {
    name,
    unit: "ns/element",
    contestants: {
      [PLAIN]: contestant("plain"),
      ...Object.fromEntries(features.map(([feature, [exported]]) => [feature, contestant(exported)])),
    },
    baseline: PLAIN,
    targets: features.map(([feature, [, times]]) => atMostTimes(times, PLAIN, feature)),
  };
}

const allFailing: Work = { workload: json, elements: 2000, failing: 1 };

/** What the safeguards cost: the options of a step that never needs them, and the record of a failure. */
export const suite: Suite = {
  rows: [
    unneeded("JSON, none failing", { workload: json, elements: 20_000, failing: 0 }),
    {
      name: "JSON, all failing",
      unit: "ns/element",
      contestants: {
        [LOOP]: pipelineContestant("loop", allFailing),
        "Spillway, no bytes": pipelineContestant("spillway", allFailing),
        Spillway: pipelineContestant("spillway-features", allFailing, "intoQueue"),
      },
      baseline: LOOP,
      targets: [atMostTimes(1.5, LOOP)],
    },
  ],
};
