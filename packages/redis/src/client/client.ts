import type { Cluster, Redis } from "ioredis";

/** An ioredis client for one server, a Sentinel set or a Cluster. It is never blocked, changed or closed. */
export type RedisClient = Redis | Cluster;

/** What may be sent to Redis. ioredis silently turns anything else into text such as `[object Object]`. */
export type Argument = string | number | Buffer;

/** Throws unless `redis` is an ioredis client. */
export function checkClient(redis: RedisClient): void {
  if (typeof redis?.callBuffer !== "function") {
    throw new TypeError('"redis" must be an ioredis client, such as new Redis(url) or new Cluster(nodes).');
  }
}

/** Whether a client has been closed, or has given up for good. */
export function isClosed(redis: RedisClient): boolean {
  return redis.status === "end";
}
