import { setTimeout as sleep } from "node:timers/promises";
import { CollectionComposer } from "@spillway/core";
import { consume, type StreamEntry } from "@spillway/redis";
import { Redis } from "ioredis";
import { median, peakMemory } from "../harness/measure.ts";
import type { Contestant } from "../harness/suite.ts";
import { light } from "../workloads.ts";

const names = { stream: "readings", group: "scaling" };

/** Measures `ms`: from before an `XADD` until an idle consumer's output is committed and read by a third party. */
export const idleLatency: Contestant = async ({ quick, shared }) => {
  const redis = new Redis(shared.url!);
  await redis.flushall();
  const stopping = new AbortController();
  const composer = CollectionComposer.create<StreamEntry>().map("Read", ({ fields }) => fields.data);
  const consumer = consume({
    redis,
    ...names,
    composer,
    outputs: { stream: "out" },
    signal: stopping.signal,
  });

  const samples: number[] = [];
  for (let last = "0"; samples.length < (quick ? 20 : 100); ) {
    await sleep(10);
    const start = performance.now();
    await redis.xadd(names.stream, "*", "data", "1");
    last = (await redis.xread("BLOCK", 0, "STREAMS", "out", last))![0]![1][0]![0];
    samples.push(performance.now() - start);
  }
  stopping.abort();
  await consumer;
  redis.disconnect();
  return { value: median(samples) };
};

// Filled by Redis itself, so that the producer adds nothing to this process's memory.
const FILL_COUNT = 100_000;
const FILL = `for n = 1, ${FILL_COUNT} do redis.call('XADD', KEYS[1], '*', 'value', n % 100 == 0 and '-1' or '7') end`;

/** Measures `MB`: the peak of a consumer that works off so many hundred thousand entries, 1% of them failing. */
export function backlogMemory(fills: number): Contestant {
  return async ({ quick, shared }) => {
    const redis = new Redis(shared.url!);
    await redis.flushall();
    const count = (quick ? Math.ceil(fills / 10) : fills) * FILL_COUNT;
    for (let added = 0; added < count; added += FILL_COUNT) await redis.eval(FILL, 1, names.stream);

    const [scale, check, offset] = light.steps;
    const composer = CollectionComposer.create<StreamEntry>()
      .map(scale.name, ({ id, fields }) => scale.fn({ id, value: Number(fields.value) }))
      .map(check.name, check.fn)
      .map(offset.name, offset.fn);
    const { elements } = await consume({ redis, ...names, composer, stopWhenDrained: true });
    if (elements !== count) throw new Error(`Committed ${elements} of ${count} entries.`);
    redis.disconnect();
    return peakMemory();
  };
}
