// A lease alone is either lost behind a long synchronous step, or outlives a killed holder. So a holder also keeps a
// connection subscribed to a channel of its own. The system closes that when the process dies, and not before.
import type { Cluster, Redis } from "ioredis";
import type { RedisClient } from "./client.ts";
import { duplicate } from "./duplicate.ts";
import { fullKey } from "./keys.ts";

const CHANNEL = "spillway:alive:";
const SILENCE_MS = 10_000;

/** Lua: `listeners(name)` is 1 while that presence lasts, 0 once it is over, and false where an ACL denies asking. */
export const LISTENERS: string = `
local function listeners(name)
  return redis.acl_check_cmd('PUBSUB', 'NUMSUB') and redis.call('PUBSUB', 'NUMSUB', '${CHANNEL}' .. name)[2]
end`;

/** Shows to scripts that this process lives. Where an ACL denies channels it shows nothing. */
export class Presence {
  readonly #name: string;
  #listener: Redis | undefined;
  #isOver = false;

  constructor(name: string) {
    this.#name = name;
  }

  /** Connects to the server that holds `key`, since each counts only its own subscribers. */
  async begin(redis: RedisClient, key: string): Promise<void> {
    const node = await nodeOf(redis, key);
    if (!node || this.#isOver) return;
    const listener = (this.#listener = (duplicate(node, SILENCE_MS) as Redis).on("error", () => {}));
    try {
      await listener.subscribe(CHANNEL + this.#name);
      // A lock that is never released must not keep the process alive.
      listener.stream.unref();
    } catch {
      listener.disconnect();
    }
  }

  end(): void {
    this.#isOver = true;
    this.#listener?.disconnect();
  }
}

async function nodeOf(redis: RedisClient, key: string): Promise<Redis | undefined> {
  if (!redis.isCluster) {
    // Waits for the connection, so that this client decides how long an outage is put up with.
    await redis.exists(key).catch(passOnOutage);
    return redis as Redis;
  }
  const cluster = redis as Cluster;
  const slot = await cluster.cluster("KEYSLOT", fullKey(redis, key)).catch(passOnOutage);
  const address = cluster.slots[Number(slot)]?.[0];
  return cluster.nodes("master").find(({ options }) => `${options.host}:${options.port}` === address);
}

/** Redis's own answer is left for the script that follows to meet. */
function passOnOutage(error: Error): undefined {
  if (error.name !== "ReplyError") throw error;
  return undefined;
}
