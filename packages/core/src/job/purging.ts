import { isOutOfRoom, purge } from "../dead-letters/purge.ts";
import type { Unlock } from "../dead-letters/queue.ts";
import { underLock } from "../dead-letters/under-lock.ts";
import { checkKeys } from "../engine/check-option.ts";
import type { PurgeOptions } from "./job.ts";
import type { Parts } from "./parts.ts";
import { type Scope, within } from "./scope.ts";
import { withQueue } from "./stores.ts";

export async function purgeJob(
  parts: Parts,
  scope: Scope,
  options: PurgeOptions,
): Promise<{ readonly purged: number }> {
  checkKeys("purge", options, ["query", "signal", "stop"], ["onProgress", "onWait"]);
  const selection = { ...options, query: within(scope, options.query) };
  let purged = 0;
  const onPurged = (count: number): unknown => {
    purged += count;
    return options.onProgress?.({ purged });
  };
  const queue = await parts.queue();
  const purgeMatches = (confirm: Unlock["confirm"]) => purge(queue, selection, confirm, onPurged);
  const purgeAll = () => withQueue(parts, options, (_, confirm) => purgeMatches(confirm));
  await purgeAll().catch(async (error: unknown) => {
    if (!isOutOfRoom(error)) throw error;
    // The last commit cannot be finished until there is room, so its failures are purged second.
    await underLock(queue, options, purgeMatches);
    await purgeAll();
  });
  return { purged };
}
