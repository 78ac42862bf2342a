import type { LockOptions } from "../commit/ledger.ts";
import { anyOf } from "../engine/signals.ts";
import type { DeadLetterQueue, Unlock } from "./queue.ts";

/** How to wait for a lock. */
export interface WaitOptions extends LockOptions {
  /** Gives up the wait quietly. */
  readonly stop?: AbortSignal | undefined;
}

/** Takes a lock, does the work and releases it. The work is left undone if `stop` aborts during the wait. */
export async function holding<Held>(
  take: (options: LockOptions) => Promise<Held>,
  release: (held: Held) => unknown,
  { signal, stop, onWait }: WaitOptions,
  work: (held: Held) => Promise<void>,
): Promise<void> {
  signal?.throwIfAborted();
  let held: Held;
  try {
    held = await take({ signal: anyOf(signal, stop), ...(onWait && { onWait }) });
  } catch (error) {
    if (stop?.aborted && error === stop.reason && !signal?.aborted) return;
    throw error;
  }
  try {
    await work(held);
  } catch (error) {
    // The work's error is the one to report.
    await Promise.allSettled([release(held)]);
    throw error;
  }
  await release(held);
}

/** Does work under a queue's lock, if it has one. `confirm` rejects once that lock has been lost. */
export function underLock(
  queue: Pick<DeadLetterQueue, "lock">,
  options: WaitOptions,
  work: (confirm: Unlock["confirm"]) => Promise<void>,
): Promise<void> {
  return holding(
    async (lockOptions) => queue.lock?.(lockOptions),
    (unlock) => unlock?.(),
    options,
    (unlock) => work(unlock?.confirm),
  );
}
