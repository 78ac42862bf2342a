import { redisDeadLetters } from "@spillway/redis";
import type { Redis } from "ioredis";
import { UsageError } from "../usage-error.ts";
import { connectRedis } from "./connect-redis.ts";
import { otherData } from "./other-data.ts";
import type { OpenQueue, OpenQueueOptions } from "./queue.ts";
import { warnOfDamage } from "./warn-of-damage.ts";

export async function openRedisQueue(url: string, options: OpenQueueOptions): Promise<OpenQueue> {
  const { stream, group, key, create } = options;
  const address = key ? { key } : stream && group ? { stream, group } : undefined;
  if (!address) throw new UsageError("A queue on Redis needs --stream and --group, or --key.");

  const { redis, server } = await connectRedis(url);
  try {
    const deadLetters = redisDeadLetters({
      redis,
      ...address,
      onDamaged: warnOfDamage("Entry"),
    });
    const name = `${deadLetters.key} on ${server}`;
    // The queue's key includes a `keyPrefix` from the URL, which the client adds by itself.
    const dead = deadLetters.key.slice(redis.options.keyPrefix?.length);
    const type = await redis.type(dead);
    if (type === "none" && create) await createStream(redis, dead);
    else if (type !== "stream") {
      const flags = key ? "--key" : "--stream and --group";
      const found =
        type === "none" ? `There is no queue ${name}` : `${name} is a ${type}, not a dead-letter stream`;
      throw new Error(`${found}. Check ${flags}.${stream ? await groupsOf(redis, stream) : ""}`);
    }
    const foreign = key && (await otherData((onDamaged) => redisDeadLetters({ redis, key, onDamaged })));
    if (foreign) {
      throw new Error(
        `${name} is not a dead-letter queue. For its consumers' failures, give --stream and --group. At its start: ${foreign.message}`,
      );
    }

    return {
      name,
      deadLetters,
      ...(stream && {
        requeue: async ({ query, ...rest }) => ({
          ...(await deadLetters.requeue(query, rest)),
          ...(await deadLetters.requeued()),
        }),
      }),
      disconnect: () => redis.disconnect(),
    };
  } catch (error) {
    redis.disconnect();
    throw error;
  }
}

/** So that a clean run leaves an empty queue. Redis makes an empty stream only for a group. */
async function createStream(redis: Redis, key: string): Promise<void> {
  await redis
    .multi()
    .xgroup("CREATE", key, "create", "$", "MKSTREAM")
    .xgroup("DESTROY", key, "create")
    .exec();
}

/** A hint for a mistyped name. */
async function groupsOf(redis: Redis, stream: string): Promise<string> {
  if ((await redis.type(stream)) !== "stream") return ` There is no stream "${stream}".`;
  const groups = (await redis.xinfo("GROUPS", stream)) as [field: "name", name: string][];
  return ` The groups of "${stream}" are: ${groups.map(([, name]) => name).join(", ") || "none"}.`;
}
