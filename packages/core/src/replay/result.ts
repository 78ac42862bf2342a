import type { SkipCount } from "../dead-letters/skips.ts";

/** Counts of failures so far in a replay. */
export interface ReplayProgress {
  /** All that the replay has selected. */
  readonly total: number;
  readonly fixed: number;
  readonly failedAgain: number;
  readonly skipped: number;
}

/** What became of the failures that a replay selected. */
export interface ReplayResult {
  /** Gave outputs or were filtered out, and have left the queue. */
  readonly fixed: number;
  /** Have been replaced by new failures. */
  readonly failedAgain: number;
  /** Could not run, and stay as they were. */
  readonly skipped: number;
  /** Why, the commonest reason first. */
  readonly skips: readonly SkipCount[];
  /** In a dry run: how many would run. */
  readonly replayable?: number;
}
