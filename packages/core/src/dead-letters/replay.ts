import { checkFlag, checkKeys } from "../engine/check-option.ts";
import type { Plan } from "../engine/plan.ts";
import { RateLimiter, type RateOptions } from "../engine/rate-limiter.ts";
import type { Sink } from "../engine/sink.ts";
import { TimeSlice } from "../engine/time-slice.ts";
import type { Failure } from "../failure/failure.ts";
import type { AbortOptions } from "../session/endings.ts";
import type { Results } from "../session/results.ts";
import { Session, type SessionRecord } from "../session/session.ts";
import {
  checkSink,
  type FailureSinks,
  failureSinkList,
  storeFailures,
  untilBroken,
} from "../session/sinks.ts";
import type { FailureQuery } from "./failure-query.ts";
import type { DeadLetterQueue } from "./queue.ts";
import { replayRecord, restartIn } from "./replay-record.ts";
import type { ReplayFrom } from "./restart.ts";
import { runKey, SharedRuns } from "./shared-runs.ts";
import { type SkipCount, SkipCounter } from "./skips.ts";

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

/** Options of `replay`. */
export interface ReplayOptions<T> extends AbortOptions {
  /** Where the outputs go. Only a dry run can do without. */
  readonly outputs?: Sink<T> | undefined;
  /** Sinks that get new failures besides the queue. */
  readonly failures?: FailureSinks | undefined;
  readonly query?: FailureQuery | undefined;
  /** Forces where each failure starts. `"origin"` repeats the outputs of siblings that had succeeded. */
  readonly from?: ReplayFrom | undefined;
  /** Calls no step and changes nothing. */
  readonly dryRun?: boolean | undefined;
  /** Limits how fast failures are sent in. */
  readonly rate?: RateOptions | undefined;
  /** Ends the replay gently: it settles the failures that it has begun, and resolves. */
  readonly stop?: AbortSignal | undefined;
  readonly onProgress?: ((progress: ReplayProgress) => unknown) | undefined;
}

/** One run, and the failures that it settles. */
type Rerun = SessionRecord & { readonly ids: readonly string[] };

const BATCH_FAILURES = 256;
const BATCH_BYTES = 4 * 1024 * 1024;

/** One replay of a queue. */
class Replay<T> {
  readonly #plan: Plan;
  readonly #queue: DeadLetterQueue;
  readonly #options: ReplayOptions<T>;
  readonly #limiter: RateLimiter | undefined;
  readonly #otherSinks: Sink<Failure>[];
  readonly #slice = new TimeSlice();
  readonly #skips = new SkipCounter();
  readonly #sharedRuns = new SharedRuns();
  #total = 0;
  #fixed = 0;
  #failedAgain = 0;

  constructor(plan: Plan, queue: DeadLetterQueue, options: ReplayOptions<T>) {
    const keys = ["outputs", "failures", "query", "from", "dryRun", "rate", "signal", "stop"];
    checkKeys("replay", options, keys, ["onProgress"]);
    checkFlag("dryRun", options.dryRun);
    if (typeof queue?.read !== "function") {
      throw new TypeError(
        "replay takes a dead-letter queue. For an array of failures, use memoryDeadLetters(failures).",
      );
    }
    if (!options.dryRun) checkSink("outputs", options.outputs);
    if (![undefined, "origin", "step"].includes(options.from))
      throw new TypeError('from must be "origin" or "step".');
    this.#plan = plan;
    this.#queue = queue;
    this.#options = options;
    this.#limiter = options.rate && new RateLimiter("rate", options.rate);
    this.#otherSinks = failureSinkList(options.failures, false).filter((sink) => sink !== queue);
  }

  async dryRun(): Promise<ReplayResult> {
    await this.#survey();
    let replayable = 0;
    for await (const batch of this.#reruns(undefined, this.#options.signal)) {
      for (const { ids } of batch) replayable += ids.length;
    }
    await this.#report();
    return { ...this.result(), replayable };
  }

  async run(): Promise<ReplayResult> {
    const { signal, stop } = this.#options;
    const session = new Session<T>(this.#plan, { replayable: true });
    const outputs = untilBroken(this.#options.outputs!);
    const queue = [untilBroken(this.#queue)];
    const others = this.#otherSinks.map(untilBroken);
    const store = async (results: Results<T, Rerun>): Promise<void> => {
      await session.writeOutputs(results, outputs);
      const { failures } = results;
      await storeFailures(queue, failures);
      await this.#settle(results);
      if (others.length > 0)
        await storeFailures(
          others,
          failures.map((failure) => session.forSinks(failure)),
        );
      await this.#report();
    };

    await this.#survey();
    const source = {
      batches: (reading?: { signal?: AbortSignal }) => this.#reruns(this.#limiter, reading?.signal),
    };
    await session.within(signal, () => session.run<Rerun>(source, { store, signal, stop }));
    await this.#report();
    return this.result();
  }

  /** Counts the failures and finds those that share an origin. */
  async #survey(): Promise<void> {
    const { query, signal, stop } = this.#options;
    for await (const failure of this.#queue.read(query)) {
      if (this.#slice.isOver()) await this.#slice.pause();
      signal?.throwIfAborted();
      if (stop?.aborted) return;
      this.#total++;
      this.#sharedRuns.note(this.#runKey(failure), failure.id);
    }
  }

  #runKey(failure: Failure): string {
    return runKey(failure, restartIn(this.#plan, failure, this.#options.from));
  }

  async *#reruns(limiter: RateLimiter | undefined, signal: AbortSignal | undefined): AsyncGenerator<Rerun[]> {
    const { query, from, stop } = this.#options;
    let batch: Rerun[] = [];
    let bytes = 0;
    // The limit leaves out whatever has been appended since the survey.
    for await (const failure of this.#queue.read({ ...query, limit: this.#total })) {
      if (this.#slice.isOver()) await this.#slice.pause();
      signal?.throwIfAborted();
      if (stop?.aborted) break;
      const ids = this.#sharedRuns.claim(this.#runKey(failure), failure.id);
      if (ids.length === 0) continue;

      const record = replayRecord(this.#plan, failure, from, this.#queue.coders);
      if ("reason" in record) {
        this.#skips.add(record.reason, ids.length);
        continue;
      }
      if (limiter) await limiter.turn(signal);
      batch.push(Object.assign(record, { ids }));
      bytes += (failure.inputElementBytes?.length ?? 0) + (failure.originElementBytes?.length ?? 0);
      if (!limiter && batch.length < BATCH_FAILURES && bytes < BATCH_BYTES) continue;
      yield batch;
      batch = [];
      bytes = 0;
    }
    if (batch.length > 0) yield batch;
  }

  /** Forgets the failures whose replacements have been stored. */
  async #settle({ records, items }: Results<T, Rerun>): Promise<void> {
    await this.#queue.remove(records.flatMap(({ ids }) => ids));
    const failed = new Set(items.filter((item) => item.failure).map((item) => item.record));
    for (const record of records) {
      if (failed.has(record)) this.#failedAgain += record.ids.length;
      else this.#fixed += record.ids.length;
    }
  }

  #report(): unknown {
    const counts = { fixed: this.#fixed, failedAgain: this.#failedAgain, skipped: this.#skips.total };
    return this.#options.onProgress?.({ total: this.#total, ...counts });
  }

  result(): ReplayResult {
    const skips = this.#skips;
    return { fixed: this.#fixed, failedAgain: this.#failedAgain, skipped: skips.total, skips: skips.list() };
  }
}

export async function replay<T>(
  plan: Plan,
  queue: DeadLetterQueue,
  options: ReplayOptions<T>,
): Promise<ReplayResult> {
  const pass = new Replay(plan, queue, options);
  const { dryRun, signal, stop } = options;
  signal?.throwIfAborted();
  if (dryRun) return pass.dryRun();
  let unlock: (() => Promise<void>) | undefined;
  try {
    unlock = await queue.lock?.({ signal: AbortSignal.any([signal ?? [], stop ?? []].flat()) });
    return await pass.run();
  } catch (error) {
    // Stopped while it waited for the lock.
    if (!unlock && stop?.aborted && error === stop.reason) return pass.result();
    throw error;
  } finally {
    await unlock?.();
  }
}
