import type { Cluster, Redis, RedisOptions } from "ioredis";
import type { RedisClient } from "./client.ts";
import { retryDelayMs } from "./persist.ts";

/** A client of our own with the address and login of `template`. It reconnects for ever, also after `socketTimeout` of silence. */
export function duplicate(template: RedisClient, socketTimeout: number): RedisClient {
  const always = { lazyConnect: true, enableOfflineQueue: true, enableAutoPipelining: false };
  const node = {
    ...always,
    autoResendUnfulfilledCommands: true,
    autoResubscribe: true,
    maxRetriesPerRequest: null,
    // These two end the wait but not the command, so entries would be taken and never seen.
    ...({ commandTimeout: undefined, blockingTimeout: undefined } as object),
    socketTimeout,
    disconnectTimeout: 100,
    stringNumbers: false,
    replyMapping: "legacy",
  } satisfies RedisOptions;
  if (template.isCluster) {
    const cluster = template as Cluster;
    const copy = cluster.duplicate([], {
      ...always,
      clusterRetryStrategy: retryDelayMs,
      // ioredis 5 replaces these whole, password included.
      redisOptions: { ...cluster.options.redisOptions, ...node },
    });
    return copy.on("+node", clearSocketTimerOnClose);
  }
  const single = template as Redis;
  const copy = single.duplicate({
    ...node,
    db: single.condition?.select ?? single.options.db ?? 0,
    retryStrategy: retryDelayMs,
    sentinelRetryStrategy: retryDelayMs,
    failoverDetector: true,
    reconnectOnError: ({ message }: Error) => message.startsWith("READONLY"),
  });
  clearSocketTimerOnClose(copy);
  return copy;
}

/** ioredis 5 leaves this timer running, so it would cut the next socket, or keep the process alive. */
function clearSocketTimerOnClose(redis: Redis): void {
  const internals = redis as unknown as { socketTimeoutTimer: NodeJS.Timeout | undefined };
  redis.on("close", () => {
    clearTimeout(internals.socketTimeoutTimer);
    internals.socketTimeoutTimer = undefined;
  });
}
