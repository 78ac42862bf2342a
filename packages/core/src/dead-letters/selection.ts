import { systemClock } from "../engine/clock.ts";
import { anyOf } from "../engine/signals.ts";
import { RateLimiter, type RateOptions } from "../engine/rate-limiter.ts";
import { TimeSlice } from "../engine/time-slice.ts";
import type { Failure } from "../failure/failure.ts";
import { BEHIND_REASON, Chains } from "../keys/chains.ts";
import type { FailureQuery } from "./failure-query.ts";
import { queryMatcher, readMatches } from "./query.ts";
import type { DeadLetterQueue } from "./queue.ts";
import type { Restart, Skip } from "./restart.ts";
import { runKey, SharedRuns } from "./shared-runs.ts";
import { SkipCounter } from "./skips.ts";

/** What to select from a queue, and how fast. */
export interface SelectionOptions {
  readonly query?: FailureQuery | undefined;
  /** Where each failure would start, or why it is skipped. Left out, as for a purge, each is selected by itself. */
  readonly restartOf?: ((failure: Failure) => Restart | Skip) | undefined;
  /** Leaves out the failures that are held behind those which match. */
  readonly matchesOnly?: boolean | undefined;
  readonly rate?: RateOptions | undefined;
  /** Rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Selects no more. */
  readonly stop?: AbortSignal | undefined;
  /** Told of each failure that is skipped. */
  readonly onSkip?: ((failure: Failure, reason: string) => void) | undefined;
}

/** A failure to act on, with the ids of all that it stands for: its own, and those that restart from the same origin. */
export interface Selected {
  readonly failure: Failure;
  readonly restart: Restart | undefined;
  readonly ids: readonly string[];
}

const BATCH_FAILURES = 256;
const BATCH_BYTES = 4 * 1024 * 1024;

/** The failures that a replay, requeue, preview or purge acts on: those that match when it starts, each run once. */
export class FailureSelection {
  /** How many match, with those that are held behind them. Known once `survey` has resolved. */
  total = 0;
  readonly skips: SkipCounter = new SkipCounter();
  readonly #queue: Pick<DeadLetterQueue, "read">;
  readonly #options: SelectionOptions;
  readonly #limiter: RateLimiter | undefined;
  readonly #chains: Chains;
  #matches = 0;
  readonly #slice = new TimeSlice();
  readonly #sharedRuns = new SharedRuns();

  /** Throws on a query or a rate that makes no sense. */
  constructor(queue: Pick<DeadLetterQueue, "read">, options: SelectionOptions) {
    queryMatcher(options.query);
    this.#queue = queue;
    this.#options = options;
    this.#chains = new Chains(queue);
    this.#limiter = options.rate && new RateLimiter("rate", options.rate);
  }

  /** Counts the failures and finds those that share an origin. Call it first, under the queue's lock. */
  async survey(): Promise<void> {
    const { query, restartOf, matchesOnly, signal } = this.#options;
    const runKeyOf = (failure: Failure): string => runKey(failure, restartOf!(failure));
    for await (const failure of this.#read(readMatches(this.#queue, query), signal)) {
      this.#matches++;
      if (!restartOf) continue;
      if (failure.keyHash === null) this.#sharedRuns.note(runKeyOf(failure), failure.id);
      else this.#chains.select(failure);
    }
    const { links, added } = await this.#chains.link(runKeyOf, !matchesOnly);
    for (const link of links) this.#sharedRuns.note(link.runKey, link.id);
    this.total = this.#matches + added;
  }

  /** Batches of a bounded size, no faster than the rate. `signal` also ends a wait for it. */
  async *batches(signal: AbortSignal | undefined = this.#options.signal): AsyncGenerator<Selected[], void> {
    const limiter = this.#limiter;
    const { stop } = this.#options;
    let batch: Selected[] = [];
    let bytes = 0;
    let lastOrigin: unknown;
    for await (const selected of this.#selected(signal)) {
      if (limiter && !limiter.tryTake(systemClock)) {
        if (batch.length > 0) yield batch.splice(0);
        await limiter.turn(anyOf(signal, stop)).catch(() => signal?.throwIfAborted());
        if (stop?.aborted) return;
      }
      batch.push(selected);
      const { inputElementBytes: input, originElementBytes: origin } = selected.failure;
      bytes += (input?.length ?? 0) + (origin === lastOrigin ? 0 : (origin?.length ?? 0));
      lastOrigin = origin;
      if (batch.length < BATCH_FAILURES && bytes < BATCH_BYTES) continue;
      yield batch;
      batch = [];
      bytes = 0;
    }
    if (batch.length > 0 && !stop?.aborted) yield batch;
  }

  /** Leaves selected failures as they are, and counts the reason. */
  skip({ failure, ids }: Pick<Selected, "failure" | "ids">, reason: string): void {
    this.skips.add(reason, ids.length);
    this.#chains.stopAt(failure);
    this.#options.onSkip?.(failure, reason);
  }

  /** Skips a failure if an earlier one with its key has been skipped, and tells whether it did. */
  skipIfBehind(selected: Pick<Selected, "failure" | "ids">): boolean {
    const isBehind = this.#chains.isBehind(selected.failure);
    if (isBehind) this.skip(selected, BEHIND_REASON);
    return isBehind;
  }

  async *#selected(signal: AbortSignal | undefined): AsyncGenerator<Selected, void> {
    const { query, restartOf } = this.#options;
    // The limit leaves out whatever has been appended since the survey.
    for await (const failure of this.#read(
      readMatches(this.#queue, { ...query, limit: this.#matches }),
      signal,
    )) {
      const isLinked = restartOf && failure.keyHash !== null && !this.#chains.isBehind(failure);
      const selected = !isLinked && this.#select(failure);
      if (selected) yield selected;
    }
    for await (const failure of this.#read(this.#chains.failures(), signal)) {
      const selected = this.#select(failure);
      if (selected) yield selected;
    }
  }

  #select(failure: Failure): Selected | undefined {
    const restart = this.#options.restartOf?.(failure);
    if (!restart) return { failure, restart, ids: [failure.id] };
    if (this.skipIfBehind({ failure, ids: [failure.id] })) return undefined;
    const ids = this.#sharedRuns.claim(runKey(failure, restart), failure.id);
    if (ids.length === 0) return undefined;
    if (!("reason" in restart)) return { failure, restart, ids };
    this.skip({ failure, ids }, restart.reason);
    return undefined;
  }

  async *#read(
    failures: AsyncIterable<Failure>,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<Failure, void> {
    for await (const failure of failures) {
      if (this.#slice.isOver()) await this.#slice.pause();
      signal?.throwIfAborted();
      if (this.#options.stop?.aborted) return;
      yield failure;
    }
  }
}
