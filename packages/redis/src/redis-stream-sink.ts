import type { Sink } from "@spillway/core";
import { batchesOf } from "./client/batches.ts";
import { checkClient, type RedisClient } from "./client/client.ts";
import { checkName, fullKey } from "./client/keys.ts";
import { runPatiently } from "./client/run-patiently.ts";
import { EXPECT, script } from "./client/script.ts";
import { APPENDER, encodeOutputs, outputArguments, type OutputStream, outputSize } from "./output-fields.ts";

/** Where `redisStreamSink` writes, and how. */
export interface RedisStreamSinkOptions<T> extends OutputStream<T> {
  /** The client that it runs on. */
  readonly redis: RedisClient;
}

/** Keys: stream. Arguments: a JSON list of the outputs' widths, then the outputs. */
const appendScript = script<null>(`#!lua
${EXPECT}${APPENDER}
local stream = KEYS[1]
expect(stream, 'stream', 'XADD', '*', 'data', '')
local append = appender(stream, 2)
for _, width in ipairs(cjson.decode(ARGV[1])) do append(width) end`);

/**
 * Adds each item to a stream, and refuses one that an entry cannot hold exactly. At least once: a batch whose
 * reply was lost is sent again.
 *
 * @example
 * await composer.run({ outputs: redisStreamSink({ redis, stream: "orders" }), failures });
 */
export function redisStreamSink<T>({ redis, stream, toFields }: RedisStreamSinkOptions<T>): Sink<T> {
  checkClient(redis);
  checkName("stream", stream);
  const key = fullKey(redis, stream);

  return {
    name: `redis:${key}`,
    async write(items) {
      const { encoded, refusals } = encodeOutputs(items, toFields);
      for (const batch of batchesOf(encoded, outputSize)) {
        const args = outputArguments(batch);
        await runPatiently(`add to the stream "${key}"`, () => appendScript(redis, [stream], args));
      }
      return refusals;
    },
  };
}
