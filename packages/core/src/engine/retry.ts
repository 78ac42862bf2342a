import { checkCount, checkKeys, checkRange } from "./check-option.ts";
import { MAX_DELAY_MS, systemClock } from "./clock.ts";
import { guarded } from "./deferred.ts";

/** When and how soon to try again. */
export interface RetryOptions {
  /** Tries in all, the first included. */
  readonly attempts: number;
  /**
   * The first wait, 100 by default. It doubles with each try, and jitter takes off up to half. A function gives
   * the exact wait, as from `Retry-After`, or `undefined` for the default.
   */
  readonly delayMs?: number | ((error: unknown, attempt: number) => number | undefined) | undefined;
  /** The longest wait. By default 30,000, and no limit on what a `delayMs` function gives. */
  readonly maxDelayMs?: number | undefined;
  /** Which errors are worth another try: all by default. */
  readonly retryIf?: ((error: unknown) => boolean) | undefined;
}

export function checkRetry(name: string, retry: RetryOptions): void {
  checkKeys(name, retry, ["attempts", "delayMs", "maxDelayMs"], ["retryIf"]);
  checkCount(`${name}.attempts`, retry.attempts);
  if (typeof retry.delayMs !== "function") checkRange(`${name}.delayMs`, retry.delayMs ?? 0, 0);
  checkRange(`${name}.maxDelayMs`, retry.maxDelayMs ?? 0, 0);
}

/** The wait after the `attempt`th try: exponential, with jitter. */
export function backoffMs(attempt: number, firstMs = 100, maxMs = 30_000): number {
  return Math.min(firstMs * 2 ** Math.min(attempt - 1, 64), maxMs) * (1 - Math.random() / 2);
}

/** The wait before the next try, or `undefined` if there is none. */
export function retryDelayMs(retry: RetryOptions, error: unknown, attempt: number): number | undefined {
  const { attempts, delayMs, maxDelayMs, retryIf } = retry;
  if (attempt >= attempts || (retryIf && !guarded(() => retryIf(error), false))) return undefined;
  if (typeof delayMs !== "function") {
    return backoffMs(attempt, delayMs, maxDelayMs ?? Math.max(delayMs ?? 0, 30_000));
  }
  const asked = guarded(() => delayMs(error, attempt), undefined);
  if (!Number.isFinite(asked)) return backoffMs(attempt, undefined, maxDelayMs);
  return Math.max(0, Math.min(asked as number, maxDelayMs ?? MAX_DELAY_MS));
}

/**
 * Retries work that is not a step, such as a sink's write.
 *
 * @example
 * await retrying(() => client.insert(rows), { attempts: 5 });
 */
export async function retrying<T>(work: () => T | PromiseLike<T>, retry: RetryOptions): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const delay = retryDelayMs(retry, error, attempt);
      if (delay === undefined) throw error;
      await new Promise<void>((resolve) => systemClock.after(delay, resolve));
    }
  }
}
