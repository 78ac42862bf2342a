import type { Row, Suite } from "../harness/suite.ts";
import { atMostTimes, timesAsFast, under } from "../harness/targets.ts";
import { backlogMemory, idleLatency } from "../redis/one-consumer.ts";
import { startServer } from "../redis/server.ts";
import { type Backlog, throughput } from "../redis/work.ts";

function besideBullMq(name: string, kind: Backlog["kind"], writesOutputs: boolean, times: number): Row {
  return {
    name,
    unit: "elements/s",
    maxRounds: 2,
    contestants: {
      Spillway: throughput("spillway", kind, writesOutputs),
      BullMQ: throughput("bullmq", kind, writesOutputs),
    },
    targets: [timesAsFast(times, "BullMQ")],
  };
}

/** One consumer on one Redis. */
export const suite: Suite = {
  setUp: startServer,
  rows: [
    besideBullMq("JSON, 1% failing, with an output stream", "json", true, 10),
    besideBullMq("JSON, 1% failing, consume only", "json", false, 15),
    { ...besideBullMq("tiny entries, 1% failing, consume only", "tiny", false, 18), maxRounds: 1 },
    {
      name: "an idle consumer",
      unit: "ms",
      maxRounds: 1,
      contestants: { Spillway: idleLatency },
      targets: [under(5)],
    },
    {
      name: "memory of consume",
      unit: "MB",
      maxRounds: 1,
      contestants: { "400,000 entries": backlogMemory(4), "4 million entries": backlogMemory(40) },
      targets: [atMostTimes(1.2, "400,000 entries", "4 million entries")],
    },
  ],
};
