// One consumer process, started by demo.ts. It ends when its group has nothing left to do.
import { CollectionComposer } from "@spillway/core";
import { consume, type StreamEntry } from "@spillway/redis";
import { Redis } from "ioredis";
import { cloudSinks } from "../cloud-sinks.ts";
import type { Feature } from "../feed.ts";
import { firstSteps } from "../first-pipeline.ts";
import { fixedSteps } from "../fixed-pipeline.ts";
import { count, oneLine } from "../report.ts";

/** What the demo asks of a consumer. */
export interface Job {
  address: string;
  stream: string;
  group: string;
  outputStream: string;
  pipeline: "first" | "fixed";
  /** The consumer that takes the group's counter at `key` to `at` is killed there and then. */
  kill?: { key: string; at: number };
}

const { address, stream, group, outputStream, pipeline, kill }: Job = JSON.parse(process.env.QUAKES_JOB!);
const redis = new Redis(address);

const parse = ({ fields }: StreamEntry): Feature => JSON.parse(fields.data!);
const features = CollectionComposer.create<StreamEntry>({ name: "quakes" }).map("Parse", async (entry) => {
  if (kill && (await redis.incr(kill.key)) === kill.at) process.kill(process.pid, "SIGKILL");
  return parse(entry);
});

try {
  const failures = await cloudSinks();
  const stats = await consume({
    redis,
    stream,
    group,
    composer: pipeline === "first" ? firstSteps(features) : fixedSteps(features),
    outputs: { stream: outputStream },
    failures,
    stopWhenDrained: true,
    batchSize: 100,
    // Short, so that the demo need not wait long for the survivor to take over.
    leaseMs: 2000,
  });
  for (const sink of failures) await sink.close?.();
  const taken = stats.reclaimed > 0 ? ` It took over ${count(stats.reclaimed)} entries.` : "";
  console.log(
    `   Consumer ${process.pid} finished: ${count(stats.outputs)} outputs, ${count(stats.failures)} dead letters.${taken}`,
  );
  redis.disconnect();
} catch (error) {
  console.error(oneLine((error as Error).message));
  process.exit(1);
}
