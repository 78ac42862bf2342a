import { CollectionComposer } from "@spillway/core";
import { consume, redisDeadLetters, type StreamEntry, streamEntryCoder } from "@spillway/redis";
import { type Broker, OUTPUT_STREAM } from "./work.ts";

const names = { stream: "orders", group: "pricing" };

/** `consume` with its defaults. */
export const broker: Broker = {
  fill: (redis, lines) =>
    redis.pipeline(lines.map((line) => ["xadd", names.stream, "*", "data", line])).exec(),

  async drain(redis, [parse, check, reshape], count, writesOutputs) {
    const composer = CollectionComposer.create<StreamEntry>()
      .map(parse.name, (entry) => parse.fn(entry.fields.data))
      .map(check.name, check.fn)
      .map(reshape.name, reshape.fn);
    const outputs = writesOutputs ? { stream: OUTPUT_STREAM } : undefined;
    const { elements } = await consume({ redis, ...names, composer, outputs, stopWhenDrained: true });
    if (elements !== count) throw new Error(`Committed ${elements} of ${count} entries.`);
  },

  async failures(redis) {
    const failures: [string, string][] = [];
    for await (const { originElementBytes, exceptionType } of redisDeadLetters({ redis, ...names }).read()) {
      failures.push([streamEntryCoder.decode(originElementBytes!).fields.data!, exceptionType]);
    }
    return failures;
  },
};
