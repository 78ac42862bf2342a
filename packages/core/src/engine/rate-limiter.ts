import { checkCount, checkKeys, checkRange } from "./check-option.ts";
import { type Cancel, type Clock, systemClock } from "./clock.ts";
import { Fifo } from "./fifo.ts";

/** At most `limit` calls begin in any `perMs` milliseconds. */
export interface RateOptions {
  readonly limit: number;
  readonly perMs: number;
}

/** Remembers when the latest calls began. */
export interface RateWindow {
  /** Takes a turn and gives 0, or gives the time until one is free. */
  take(now: number): number;
}

function ownWindow({ limit, perMs }: RateOptions): RateWindow {
  const starts = new Fifo<number>();
  return {
    take(now) {
      // A start far in the future means that the clock was set back.
      while (starts.size > 0 && Math.abs(now - starts.first!) >= perMs) starts.shift();
      if (starts.size >= limit) return starts.first! + perMs - now;
      starts.push(now);
      return 0;
    },
  };
}

/** A sliding window, so that no span of time holds more calls than a service allows. First come, first served. */
export class RateLimiter {
  readonly rate: RateOptions;
  /** Threads put one that they share in its place. */
  window: RateWindow;
  readonly #waiting = new Set<() => void>();
  #cancelTimer: Cancel | undefined;

  /** `name` is the option's name in an error. */
  constructor(name: string, rate: RateOptions) {
    checkKeys(name, rate, ["limit", "perMs"]);
    checkCount(`${name}.limit`, rate.limit);
    checkRange(`${name}.perMs`, rate.perMs, 1);
    this.rate = { ...rate };
    this.window = ownWindow(rate);
  }

  /** Takes a turn if one is free now. */
  tryTake(clock: Clock): boolean {
    return this.#waiting.size === 0 && this.window.take(clock.now()) === 0;
  }

  /** Calls back once it has taken a turn, never synchronously. */
  wait(clock: Clock, granted: () => void): Cancel {
    this.#waiting.add(granted);
    this.#cancelTimer ??= clock.after(0, () => this.#grant(clock));
    return () => {
      if (!this.#waiting.delete(granted) || this.#waiting.size > 0) return;
      this.#cancelTimer?.();
      this.#cancelTimer = undefined;
    };
  }

  /** Resolves once it has taken a turn, or rejects when `signal` aborts. */
  async turn(signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (this.tryTake(systemClock)) return;
    let end = (): void => {};
    const cancel = this.wait(systemClock, () => end());
    await new Promise<void>((resolve) => {
      end = () => resolve();
      signal?.addEventListener("abort", end);
    });
    signal?.removeEventListener("abort", end);
    cancel();
    signal?.throwIfAborted();
  }

  #grant(clock: Clock): void {
    this.#cancelTimer = undefined;
    for (const granted of this.#waiting) {
      const wait = this.window.take(clock.now());
      if (wait > 0) {
        this.#cancelTimer ??= clock.after(Math.ceil(wait), () => this.#grant(clock));
        return;
      }
      this.#waiting.delete(granted);
      granted();
    }
  }
}
