import { Committer } from "../commit/committer.ts";
import type { QueueChange } from "../commit/ledger.ts";
import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { checkFlag, checkKeys } from "../engine/check-option.ts";
import { type Cancel, systemClock } from "../engine/clock.ts";
import { guarded } from "../engine/deferred.ts";
import type { Plan } from "../engine/plan.ts";
import { anyOf } from "../engine/signals.ts";
import type { Sink } from "../engine/sink.ts";
import type { Position } from "../engine/source.ts";
import type { Totals } from "../engine/stats.ts";
import type { Failure } from "../failure/failure.ts";
import type { Results } from "../session/results.ts";
import { Session, type SessionRecord } from "../session/session.ts";
import { type Input, SourceReader } from "../session/source-reader.ts";
import { WITHOUT_THREADS } from "../threads/notices.ts";
import type { Threads } from "../threads/seam.ts";
import { type SpanResults, Spread } from "../threads/spread.ts";
import type { JobProgress, JobRunOptions, JobStats } from "./job.ts";
import type { Parts } from "./parts.ts";
import { beginReading, checkLedger, type Reading } from "./reading.ts";
import { type Stores, withStores } from "./stores.ts";

/** Long enough for an edit to end, so that a scheduled run does not fail on one. */
const HOLDER_GRACE_MS = 1000;

/** A commit costs a millisecond or two whatever its size, which a fast run should not pay for each batch. */
const GATHER_MS = 50;

/** What is kept of a batch until it is committed. */
interface BatchSummary extends QueueChange, Totals {
  readonly position: Position | undefined;
}

/** One run of a job over its source. */
class Run {
  readonly #name: string;
  readonly #areOutputsLazy: boolean;
  readonly #options: JobRunOptions;
  readonly #session: Session;
  readonly #committed: Totals = { elements: 0, outputs: 0, filtered: 0, failures: 0 };
  readonly #broken = new AbortController();
  #stores: Stores | undefined;
  #reading: Reading | undefined;
  #spread: Spread<BatchSummary> | undefined;
  #hasPositions = false;
  #outage: string | undefined;
  #pause: string | undefined;
  /** By record id, the dead letters of earlier runs that go when their record commits anew. */
  readonly #oldLetters = new Map<string | undefined, string[]>();

  constructor({ name, areOutputsLazy }: Parts, plan: Plan, queue: DeadLetterQueue, options: JobRunOptions) {
    this.#name = name;
    this.#areOutputsLazy = areOutputsLazy;
    this.#options = options;
    this.#session = new Session(plan, {
      job: name,
      bytes: "default",
      breakers: true,
      onTiming: options.onTiming,
      keyStore: { read: (query) => this.#holdingFailures(queue, query) },
      onPause: this.#notePause,
      warn: options.onNotice && this.#notify,
      resumable: (hasPositions) => this.#notePositions(hasPositions),
    });
  }

  get stats(): JobStats {
    const { steps } = this.#spread ?? this.#session.stats;
    return { ...this.#committed, steps, resumed: this.#reading?.resumed ?? 0 };
  }

  noteOutage(reason: string | undefined): void {
    this.#outage = reason;
    guarded(() => this.#report(), undefined);
  }

  async over(source: Input<unknown>, stores: Stores): Promise<void> {
    const { stop } = this.#options;
    this.#stores = stores;
    const reading = (this.#reading = await beginReading(
      this.#name,
      source,
      stores,
      this.#options,
      this.#notify,
    ));
    const { resumption } = reading;
    const told = resumption?.notices.length;
    await this.#report();
    if (!resumption?.isFinished) await this.#work(reading, stores);
    for (const notice of resumption?.notices.slice(told) ?? []) this.#notify(notice);
    const isWhole = resumption?.isFinished || (reading.hasEnded() && !stop?.aborted);
    await stores.commit(
      isWhole
        ? { again: undefined, ...(resumption && !resumption.isFinished && { position: resumption.end() }) }
        : {},
    );
    if (isWhole && this.#committed.elements === 0 && reading.resumed > 0) {
      this.#notify(
        "There is nothing new: earlier runs have done all of this input. To run it again, use --again.",
      );
    }
  }

  #work(reading: Reading, stores: Stores): Promise<void> {
    const { threads } = this.#options;
    const { isKeyed } = this.#session;
    if (threads && reading.chunks && !isKeyed) return this.#spreadOver(threads, reading.chunks, stores);
    if (threads) this.#notify(WITHOUT_THREADS[isKeyed ? "keys" : "source"]);
    return this.#pump(reading, stores);
  }

  #spreadOver(threads: Threads, chunks: NonNullable<Reading["chunks"]>, stores: Stores): Promise<void> {
    this.#notePositions(true);
    const spread = (this.#spread = new Spread(this.#session.plan, threads, {
      job: this.#name,
      areOutputsLazy: this.#areOutputsLazy,
      ...stores.sinks,
      signal: anyOf(this.#options.signal, this.#broken.signal),
      stop: this.#options.stop,
      summarize: (results) => this.#summarizeSpan(results),
      onPause: this.#notePause,
      notify: this.#notify,
    }));
    return spread.run(chunks, () => this.#newCommitter(stores, true, spread.outputs));
  }

  async #pump({ input, resumption }: Reading, stores: Stores): Promise<void> {
    const { signal, stop } = this.#options;
    const session = this.#session;
    const reader = new SourceReader(input);
    let committer: Committer<unknown, SessionRecord, BatchSummary> | undefined;
    const options = {
      store: async (results: Results) => {
        committer ??= await this.#newCommitter(
          stores,
          (results.records[0] as SessionRecord | undefined)?.id !== undefined,
        );
        await committer.store(results as Results<unknown, SessionRecord>);
      },
      signal: anyOf(signal, this.#broken.signal),
      stop,
      // What a source without positions has given would otherwise be gone.
      finishesBatch: () => !resumption && !this.#hasPositions,
    };
    try {
      await session.within(signal, () => session.run(reader, options).finally(() => committer?.finish()));
    } catch (error) {
      await reader.close(error);
      throw error;
    }
  }

  #notePositions(hasPositions: boolean): void {
    this.#hasPositions = hasPositions;
    if (!hasPositions) return;
    checkLedger(this.#name, this.#stores!);
    const { outputs, queueLedger } = this.#stores!.sinks;
    if (!outputs || !queueLedger) return;
    this.#notify(
      `Outputs reach ${outputs.name ?? "this sink"} at least once: after a crash, those that were being written are written again.`,
    );
  }

  async #newCommitter(
    stores: Stores,
    hasIds: boolean,
    outputs: Sink<unknown> | undefined = stores.sinks.outputs,
  ): Promise<Committer<unknown, SessionRecord, BatchSummary>> {
    // With no position to guard, an endless pipe need not keep replays and other writers out.
    if (!this.#hasPositions) await stores.release();
    const repeatsRecords = stores.state.again !== undefined || (this.#hasPositions && !stores.keepsPosition);
    if (repeatsRecords && hasIds) await this.#findOldLetters(stores);
    const committer = new Committer<unknown, SessionRecord, BatchSummary>(this.#session, {
      ...stores.sinks,
      outputs,
      gatherMs: GATHER_MS,
      summarize: (results) => this.#summarize(results),
      stateAfter: (batches) => {
        const records =
          this.#reading!.resumed +
          batches.reduce((sum, { elements }) => sum + elements, this.#committed.elements);
        return stores.stateAfter(batches, { position: batches.at(-1)!.position, records });
      },
      committed: (batches) => {
        for (const batch of batches) {
          for (const name of ["elements", "outputs", "filtered", "failures"] as const)
            this.#committed[name] += batch[name];
        }
        return this.#report();
      },
    });
    committer.broken.addEventListener("abort", () => this.#broken.abort(committer.broken.reason));
    return committer;
  }

  /** The job's dead letters, less those of records that it is about to run again. */
  async *#holdingFailures(
    queue: DeadLetterQueue,
    query: FailureQuery | undefined,
  ): AsyncGenerator<Failure, void> {
    const { again, againSince = 0 } = this.#stores!.state;
    const isRepeated = ({ timestamp, context }: Failure): boolean =>
      again !== undefined &&
      timestamp.getTime() < againSince &&
      (again === true || again.some((file) => nameOf(file) === nameOf(String(context.file))));
    for await (const failure of queue.read({ ...query, job: this.#name })) {
      if (!isRepeated(failure)) yield failure;
    }
  }

  async #findOldLetters({ sinks }: Stores): Promise<void> {
    for await (const { id, recordId } of sinks.queue.read({ job: this.#name })) {
      if (recordId !== null && !this.#oldLetters.get(recordId)?.push(id))
        this.#oldLetters.set(recordId, [id]);
    }
  }

  #summarize({
    records,
    items,
    failures: add,
    elements,
    dropped,
    position,
  }: Results<unknown, SessionRecord>): BatchSummary {
    return {
      add,
      remove: this.#oldLettersOf(records),
      elements,
      filtered: dropped.length,
      failures: add.length,
      outputs: items.length - add.length,
      position,
    };
  }

  #summarizeSpan({ records, failures: add, ...counts }: SpanResults): BatchSummary {
    return {
      ...counts,
      add,
      remove: this.#oldLettersOf(records),
      failures: add.length,
      get position() {
        return records.at(records.length - 1).position;
      },
    };
  }

  #oldLettersOf(records: Iterable<{ readonly id?: string | undefined }>): string[] {
    const old = this.#oldLetters;
    return old.size === 0 ? [] : [...records].flatMap(({ id }) => old.get(id?.toString()) ?? []);
  }

  #report(): unknown {
    const resumption = this.#reading?.resumption;
    const progress: JobProgress = {
      ...this.stats,
      state: this.#outage !== undefined ? "waiting" : this.#pause !== undefined ? "paused" : "running",
      reason: this.#outage ?? this.#pause,
      resumable: !!this.#stores?.keepsPosition && (this.#hasPositions || resumption !== undefined),
      share: resumption?.share(),
    };
    return this.#options.onProgress?.(progress);
  }

  readonly #notePause = (reason: string | undefined): void => {
    this.#pause = reason;
    guarded(() => this.#report(), undefined);
  };

  readonly #notify = (notice: string): void => {
    guarded(() => this.#options.onNotice?.(notice), undefined);
  };
}

const nameOf = (path: string): string | undefined => path.split(/[/\\]/).at(-1);

/** Throws on an option of `run` that makes no sense. */
export function checkRunOptions(options: JobRunOptions): void {
  checkKeys(
    "run",
    options,
    ["signal", "stop", "again", "continue", "threads"],
    ["onProgress", "onNotice", "onTiming"],
  );
  const { again } = options;
  if (!(Array.isArray(again) && again.every((file) => typeof file === "string"))) checkFlag("again", again);
  checkFlag("continue", options.continue);
}

/** Runs what is left of a job's input. */
export async function runJob(parts: Parts, options: JobRunOptions): Promise<JobStats> {
  const source = await parts.source();
  if (source === undefined)
    throw new TypeError(`The job "${parts.name}" has no source. Give one to defineJob.`);
  const run = new Run(parts, await parts.plan(), await parts.queue(), options);
  await parts.checkWritable();

  const busy = new AbortController();
  let cancelGrace: Cancel | undefined;
  const onWait = (holder: string): void => {
    const message = `The job "${parts.name}" is already in use by ${holder}. Wait for that to end, and run it again.`;
    cancelGrace = systemClock.after(HOLDER_GRACE_MS, () => busy.abort(new Error(message)));
  };
  const wait = { signal: anyOf(options.signal, busy.signal), stop: options.stop, onWait };
  try {
    await withStores(parts, { ...wait, onOutage: (reason) => run.noteOutage(reason) }, (stores) => {
      cancelGrace?.();
      return run.over(source, stores);
    });
  } finally {
    cancelGrace?.();
  }
  return run.stats;
}
