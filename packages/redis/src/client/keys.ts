import type { RedisClient } from "./client.ts";

/** The keys of a dead-letter queue. Like all keys here, they lack the `keyPrefix`, which ioredis adds. */
export interface QueueKeys {
  /** A stream with one entry for each failure. */
  readonly dead: string;
  /** A hash from a failure's id to its entry in `dead`. */
  readonly index: string;
  /** A hash of the origins that failures share, and of how many hold each. */
  readonly origins: string;
  /** A sorted set of the short facts of each failure, from which questions are answered. */
  readonly facts: string;
  /** A hash of how far `facts` can be trusted, and of each job's position. */
  readonly meta: string;
  /** The older part of `dead`, while an erasure writes that stream anew. */
  readonly rewrite: string;
  readonly lock: string;
}

/** The keys that every script of a queue starts with. */
export function queueKeyList({ dead, index, origins, facts, meta, rewrite, lock }: QueueKeys): string[] {
  return [dead, index, origins, facts, meta, rewrite, lock];
}

/** The keys of a consumer group, all in the Cluster slot of its stream. */
export interface GroupKeys extends QueueKeys {
  readonly source: string;
  /** A stream of requeued failures, which only this group reads. */
  readonly replay: string;
  /** A hash of each consumer's heartbeat and last commit. */
  readonly state: string;
}

/** Throws unless an option is a name for a key or a group. */
export function checkName(option: string, name: unknown): void {
  if (typeof name !== "string" || name === "") throw new TypeError(`"${option}" must be a non-empty string.`);
}

/** A key as Redis knows it. */
export function fullKey(redis: RedisClient, key: string): string {
  return `${redis.options.keyPrefix ?? ""}${key}`;
}

/** A key named after `key`, in the same Cluster slot. */
export function keyBeside(redis: RedisClient, key: string, suffix: string): string {
  const full = fullKey(redis, key);
  if (/^[^{]*\{[^}]+\}/.test(full)) return `${key}:${suffix}`;
  if (redis.isCluster && full.includes("}")) {
    throw new TypeError(
      `No other key can be named into the Cluster slot of "${full}", since it has a "}" but no hash tag. Give it a tag, as in "{orders}".`,
    );
  }
  return `{${full}}:${suffix}`;
}

/** The keys of the queue whose stream is `dead`. */
export function queueKeys(redis: RedisClient, dead: string): QueueKeys {
  checkName("key", dead);
  const beside = (suffix: string): string => keyBeside(redis, dead, suffix);
  return {
    dead,
    index: beside("ids"),
    origins: beside("origins"),
    facts: beside("facts"),
    meta: beside("meta"),
    rewrite: beside("rewrite"),
    lock: beside("lock"),
  };
}

/** The keys of one group on one stream. */
export function groupKeys(redis: RedisClient, stream: string, group: string): GroupKeys {
  checkName("stream", stream);
  checkName("group", group);
  const base = keyBeside(redis, stream, group);
  return {
    ...queueKeys(redis, `${base}:dead`),
    source: stream,
    replay: `${base}:replay`,
    state: `${base}:state`,
  };
}
