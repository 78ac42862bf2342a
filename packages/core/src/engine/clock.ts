/** Stops something that was scheduled. */
export type Cancel = () => void;

/** The time that retries, timeouts, rates and batches go by. An adapter can make it virtual. */
export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  after(ms: number, callback: () => void): Cancel;
  /** Gives what calls back, once, in the async context of now, when another run's timer may be the caller. */
  keepContext?(callback: () => void): () => void;
}

/** The longest wait of a timer: a longer one would fire at once. */
export const MAX_DELAY_MS: number = 2 ** 31 - 1;

/** How long the work under way gets to finish when a source breaks or is stopped. */
export const SOURCE_GRACE_MS = 1000;

const TIME_ORIGIN = performance.timeOrigin;

export const systemClock: Clock = {
  now: () => TIME_ORIGIN + performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  keepContext(callback) {
    let resume = callback;
    void new Promise<void>((resolve) => (resume = resolve)).then(callback);
    return resume;
  },
};

/** Calls back once the event loop has had a turn. */
export function nextTurn(callback: () => void): Cancel {
  if (typeof setImmediate !== "function") return systemClock.after(0, callback);
  const immediate = setImmediate(callback);
  return () => clearImmediate(immediate);
}

/** Waits a moment for a clean-up that may never end, and ignores how it ends. */
export function briefly(cleanUp: unknown, ms = 100): Promise<void> {
  return new Promise((resolve) => {
    const cancel = systemClock.after(ms, resolve);
    const done = (): void => resolve(cancel());
    Promise.resolve(cleanUp).then(done, done);
  });
}
