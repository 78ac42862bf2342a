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
  count(query?: FailureQuery): Promise<number>;
  /** As `summarize` would give them. */
  causes(query?: FailureQuery): Promise<FailureGroup[]>;
  /** Counts by cause, in spans of `width` milliseconds that are aligned to `start`. Empty ones are left out. */
  timeline(
    query: FailureQuery,
    spans: { readonly start: number; readonly width: number },
  ): Promise<TimeBucket[]>;
  /** The query's `limit` does not apply. */
  page(query: FailureQuery, options: PageOptions): Promise<FailurePage>;
  /** Up to `limit` keys, those with the most failures first. */
  heldKeys(query: FailureQuery, limit: number): Promise<HeldKey[]>;
  /** A text that changes whenever the failures do. Cheap enough to ask for every second. */
  revision(): Promise<string>;
}
