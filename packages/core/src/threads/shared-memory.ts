import type { Streak } from "../attempts/breaker.ts";
import type { Plan } from "../engine/plan.ts";
import type { RateOptions, RateWindow } from "../engine/rate-limiter.ts";

/** What the threads of one run count together, by the index of each step. */
export interface SharedMemory {
  readonly streaks: Int32Array;
  readonly openings: Int32Array;
  readonly windows: readonly (BigInt64Array | undefined)[];
}

/** A larger limit is kept as a share of it in the same share of its time, which is no laxer. */
const MOST_STARTS = 4 * 1024 * 1024;

function bounded({ limit, perMs }: RateOptions): RateOptions {
  const shares = Math.ceil(limit / MOST_STARTS);
  return { limit: Math.floor(limit / shares), perMs: perMs / shares };
}

export function newSharedMemory({ steps }: Plan): SharedMemory {
  return {
    streaks: new Int32Array(new SharedArrayBuffer(4 * steps.length)),
    openings: new Int32Array(new SharedArrayBuffer(4 * steps.length)),
    windows: steps.map(
      ({ limiter }) =>
        limiter && new BigInt64Array(new SharedArrayBuffer(8 * (1 + bounded(limiter.rate).limit))),
    ),
  };
}

/** Makes each rate of a plan count the calls of all threads. */
export function shareRates({ steps }: Plan, { windows }: SharedMemory): void {
  for (const [index, { limiter }] of steps.entries()) {
    if (limiter) limiter.window = sharedWindow(windows[index]!, bounded(limiter.rate));
  }
}

/**
 * The first cell counts turns, and the others are a ring of their starts, in microseconds. No cell is taken twice
 * within the period. It takes no lock, which a thread that dies could leave held.
 */
function sharedWindow(cells: BigInt64Array, { limit, perMs }: RateOptions): RateWindow {
  return {
    take(now) {
      for (;;) {
        const turn = Atomics.load(cells, 0);
        const at = 1 + (Number(turn) % limit);
        const start = Atomics.load(cells, at);
        const age = now - Number(start) / 1000;
        if (Math.abs(age) < perMs) {
          if (Atomics.load(cells, 0) === turn) return perMs - age;
        } else if (
          Atomics.compareExchange(cells, 0, turn, turn + 1n) === turn &&
          Atomics.compareExchange(cells, at, start, BigInt(Math.ceil(now * 1000))) === start
        ) {
          return 0;
        }
      }
    },
  };
}

/** The streak of one step's breaker, to which the calls of all threads add. */
export function sharedStreak({ streaks, openings }: SharedMemory, index: number): Streak {
  return {
    add: (calls) => Atomics.add(streaks, index, calls) + calls,
    reset: () => void Atomics.store(streaks, index, 0),
    addOpenings: (more) => Atomics.add(openings, index, more) + more,
  };
}
