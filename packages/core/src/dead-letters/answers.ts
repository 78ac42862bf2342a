import type { Failure } from "../failure/failure.ts";
import type { FailureQuery } from "./failure-query.ts";
import type { FailureGroup } from "./summarize.ts";

/** The failures of one cause in one span of time. */
export interface TimeBucket {
  /** The span's start, in milliseconds since 1970. */
  readonly start: number;
  readonly fingerprint: string;
  readonly count: number;
}

/** Which page of failures to give. */
export interface PageOptions {
  readonly size: number;
  /** Which end of the queue comes first. */
  readonly order: "oldest" | "newest";
  /** Goes on after this failure's cursor, in either order, even if that failure has been removed. */
  readonly after?: string | undefined;
}

/** Some failures, in the order asked for. */
export interface FailurePage {
  readonly failures: readonly Failure[];
  /** One for each failure. */
  readonly cursors: readonly string[];
  readonly hasMore: boolean;
}

/** A key that has dead letters. */
export interface HeldKey {
  readonly keyHash: string;
  readonly count: number;
  /** The failure with the lowest `keyPlace`, behind which the others wait. */
  readonly first: Failure;
}

/** The questions that a queue can answer without giving every failure. Core answers by scanning for one that cannot. */
export interface QueueAnswers {
  /** With `after`, a page's cursor, only those that are newer than its failure, even if that has been removed. */
  count(query?: FailureQuery, after?: string): Promise<number>;
  /** As `summarize` would give them, though `messages` may hold others of the cause's after the first. */
  causes(query?: FailureQuery): Promise<FailureGroup[]>;
  /** Counts by cause, in spans of `width` milliseconds that are aligned to `start`. Empty ones are left out. */
  timeline(
    query: FailureQuery,
    spans: { readonly start: number; readonly width: number },
  ): Promise<TimeBucket[]>;
  /** The query's `limit` does not apply. A cursor that the queue did not make is refused. */
  page(query: FailureQuery, options: PageOptions): Promise<FailurePage>;
  /** Up to `limit` keys, those with the most failures first. Only the failures that match count. */
  heldKeys(query: FailureQuery, limit: number): Promise<HeldKey[]>;
  /** A text that changes whenever the failures do. Cheap enough to ask for every second. */
  revision(): Promise<string>;
}
