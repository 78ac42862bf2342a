import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { LockOptions, Unlock } from "@spillway/core";
import type { RedisClient } from "../client/client.ts";
import { fullKey } from "../client/keys.ts";
import { LISTENERS, Presence } from "../client/presence.ts";
import { toRedisError } from "../client/redis-error.ts";
import { answeredWithin, runPatiently } from "../client/run-patiently.ts";
import { script } from "../client/script.ts";
import { unlessAborted, wait } from "../wait.ts";

/** How long the lock outlives its last renewal. A connection also stays open for a while when its machine has died. */
const LIFETIME_MS = { connected: 600_000, leased: 15_000 };
const RENEWAL_MS = 3000;
const POLL_MS = 100;
const PATIENCE_SECONDS = 10;

/**
 * Keys: lock. Arguments: token, the holder's name, and "renew" to extend it only. Gives nothing if the lock is ours,
 * or else who holds it. Its value is the token, how its holder is known to live, and the name.
 */
const takeScript = script<string | null>(`#!lua flags=allow-oom
local lock, token, name, renews = KEYS[1], ARGV[1], ARGV[2], ARGV[3] == 'renew'${LISTENERS}
local holder, proof, holder_name = (redis.call('GET', lock) or ''):match('^(%S*) ?(%S*) ?(.*)')
local is_free = holder == '' or (proof == 'connected' and listeners(holder) == 0)
if holder ~= token and (renews or not is_free) then return holder_name end
if (listeners(token) or 0) > 0 then
  redis.call('SET', lock, token .. ' connected ' .. name, 'PX', ${LIFETIME_MS.connected})
else
  redis.call('SET', lock, token .. ' leased ' .. name, 'PX', ${LIFETIME_MS.leased})
end`);

/** Keys: lock. Arguments: token. */
const releaseScript = script<null>(`#!lua flags=allow-oom
if (redis.call('GET', KEYS[1]) or ''):sub(1, #ARGV[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end`);

/** A lock that is held. A script that is given its `token` writes only while that is so. */
export interface HeldLock {
  readonly token: string;
  readonly release: () => Promise<void>;
  readonly confirm: NonNullable<Unlock["confirm"]>;
}

/** Waits for a lock, and keeps it. `what` says in an error what it guards. */
export async function takeLock(
  redis: RedisClient,
  key: string,
  what: string,
  { signal, onWait }: LockOptions,
): Promise<HeldLock> {
  signal?.throwIfAborted();
  const token = randomUUID();
  const doing = `lock ${what}`;
  const name = `process ${process.pid} on ${hostname()}`;
  const take = (mode: "take" | "renew"): Promise<string | null> =>
    runPatiently(doing, () => takeScript(redis, [key], [token, name, mode]));
  const soon = <T>(call: Promise<T>): Promise<T> =>
    answeredWithin(PATIENCE_SECONDS, doing, signal ? unlessAborted(call, signal) : call);

  const presence = new Presence(token);
  let renewal: NodeJS.Timeout | undefined;
  const letGo = (): Promise<unknown> => {
    clearInterval(renewal);
    // An error here would hide the one that ended the holder's work, and the lock is freed anyway.
    const released = releaseScript(redis, [key], [token]).catch(() => {});
    presence.end();
    return released;
  };

  try {
    await soon(runPatiently(doing, () => presence.begin(redis, key)));
    for (let tries = 0; ; tries++) {
      const holder = await soon(take("take"));
      if (holder === null) break;
      if (tries === 0) onWait?.(holder || "another process");
      await wait(POLL_MS, signal);
      signal?.throwIfAborted();
    }
  } catch (error) {
    void letGo();
    throw error;
  }

  // If Redis is away, the holder's own calls say so.
  renewal = setInterval(() => void take("renew").catch(() => {}), RENEWAL_MS).unref();
  return {
    token,
    async release() {
      await answeredWithin(2, doing, letGo()).catch(() => {});
    },
    async confirm() {
      if ((await take("renew")) === null) return;
      const lost = `LOCKLOST "${fullKey(redis, key)}" is no longer held by this process`;
      throw toRedisError({ name: "ReplyError", message: lost }, `go on with ${what}`);
    },
  };
}
