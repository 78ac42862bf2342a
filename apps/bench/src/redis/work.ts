import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { Redis } from "ioredis";
import { elementsPerSecond } from "../harness/measure.ts";
import type { Contestant } from "../harness/suite.ts";
import { json, tiny, type Workload } from "../workloads.ts";

export const OUTPUT_STREAM = "{orders}:priced";

/** What the entries of a backlog can be. */
export const entryKinds: Record<"json" | "tiny", Workload<string>> = { json, tiny };

/** One way to work off a backlog of orders with a single consumer. */
export interface Broker {
  fill(redis: Redis, lines: readonly string[]): Promise<unknown>;
  /** Resolves once each of `count` orders is done or recorded as failed. */
  drain(redis: Redis, steps: Workload["steps"], count: number, writesOutputs: boolean): Promise<unknown>;
  /** The order and error type of each failure, from Redis. */
  failures(redis: Redis): Promise<[line: string, type: string][]>;
}

/** The backlog that `producer.ts` is to write. */
export interface Backlog {
  readonly file: string;
  readonly url: string;
  readonly kind: keyof typeof entryKinds;
  readonly count: number;
}

/** The broker in `redis/FILE.ts`. */
export async function loadBroker(file: string): Promise<Broker> {
  return ((await import(`./${file}.js`)) as { broker: Broker }).broker;
}

/** Measures `elements/s` with 1% failing. */
export function throughput(file: string, kind: Backlog["kind"], writesOutputs: boolean): Contestant {
  return async (trial) => {
    const broker = await loadBroker(file);
    const backlog: Backlog = { file, kind, url: trial.shared.url!, count: trial.quick ? 5000 : 80_000 };
    const redis = new Redis(backlog.url, { maxRetriesPerRequest: null });
    const measurement = await elementsPerSecond(trial, {
      elements: backlog.count,
      warmUpMs: 2500,
      once: true,
      async prepare() {
        await redis.flushall();
        await once(new Worker(new URL("producer.js", import.meta.url), { workerData: backlog }), "exit");
      },
      run: () => broker.drain(redis, entryKinds[kind].steps, backlog.count, writesOutputs),
      results: async () => [
        (await redis.xrange(OUTPUT_STREAM, "-", "+")).map(([, fields]) => fields.join(" ")).sort(),
        (await broker.failures(redis)).map((failure) => failure.join(" ")).sort(),
      ],
    });
    redis.disconnect();
    return measurement;
  };
}
