import { Committer } from "../commit/committer.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Plan } from "../engine/plan.ts";
import { anyOf } from "../engine/signals.ts";
import type { Sink } from "../engine/sink.ts";
import type { Results } from "../session/results.ts";
import { Session, type SessionRecord } from "../session/session.ts";
import { type Input, SourceReader } from "../session/source-reader.ts";
import { WITHOUT_THREADS } from "../threads/notices.ts";
import type { Threads } from "../threads/seam.ts";
import { Spread } from "../threads/spread.ts";
import { type BatchSummary, summarizeBatch, summarizeSpan } from "./batch-summary.ts";
import type { JobRunOptions } from "./job.ts";
import { OldLetters } from "./old-letters.ts";
import type { Parts } from "./parts.ts";
import { Progress } from "./progress.ts";
import { beginReading, checkLedger, type Reading } from "./reading.ts";
import type { Stores } from "./stores.ts";

/** A commit costs a millisecond or two whatever its size, which a fast run should not pay for each batch. */
const GATHER_MS = 50;

/** One run of a job over its source. */
export class Run {
  readonly progress: Progress;
  readonly #name: string;
  readonly #areOutputsLazy: boolean;
  readonly #options: JobRunOptions;
  readonly #session: Session;
  readonly #oldLetters: OldLetters;
  readonly #broken = new AbortController();
  #stores: Stores | undefined;
  #reading: Reading | undefined;
  #spread: Spread<BatchSummary> | undefined;
  #hasPositions = false;

  constructor({ name, areOutputsLazy }: Parts, plan: Plan, queue: DeadLetterQueue, options: JobRunOptions) {
    this.#name = name;
    this.#areOutputsLazy = areOutputsLazy;
    this.#options = options;
    this.#oldLetters = new OldLetters(name, queue);
    this.progress = new Progress(options, () => ({
      steps: (this.#spread ?? this.#session.stats).steps,
      resumed: this.#reading?.resumed ?? 0,
      resumable:
        !!this.#stores?.keepsPosition && (this.#hasPositions || this.#reading?.resumption !== undefined),
      share: this.#reading?.resumption?.share(),
    }));
    this.#session = new Session(plan, {
      job: name,
      bytes: "default",
      breakers: true,
      onTiming: options.onTiming,
      keyStore: { read: (query) => this.#oldLetters.holdingKeys(this.#stores!.state, query) },
      onPause: this.progress.notePause,
      warn: options.onNotice && this.progress.notify,
      resumable: (hasPositions) => this.#notePositions(hasPositions),
    });
  }

  async over(source: Input<unknown>, stores: Stores): Promise<void> {
    const { stop } = this.#options;
    this.#stores = stores;
    const reading = (this.#reading = await beginReading(
      this.#name,
      source,
      stores,
      this.#options,
      this.progress.notify,
    ));
    const { resumption } = reading;
    const told = resumption?.notices.length;
    await this.progress.report();
    if (!resumption?.isFinished) await this.#work(reading, stores);
    for (const notice of resumption?.notices.slice(told) ?? []) this.progress.notify(notice);
    const isWhole = resumption?.isFinished || (reading.hasEnded() && !stop?.aborted);
    await stores.commit(
      isWhole
        ? { again: undefined, ...(resumption && !resumption.isFinished && { position: resumption.end() }) }
        : {},
    );
    if (isWhole && this.progress.committed.elements === 0 && reading.resumed > 0) {
      this.progress.notify(
        "There is nothing new: earlier runs have done all of this input. To run it again, use --again.",
      );
    }
  }

  #work(reading: Reading, stores: Stores): Promise<void> {
    const { threads } = this.#options;
    const { isKeyed } = this.#session;
    if (threads && reading.chunks && !isKeyed) return this.#spreadOver(threads, reading.chunks, stores);
    if (threads) this.progress.notify(WITHOUT_THREADS[isKeyed ? "keys" : "source"]);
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
      summarize: (results) => summarizeSpan(results, this.#oldLetters),
      onPause: this.progress.notePause,
      notify: this.progress.notify,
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
    this.progress.notify(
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
    if (repeatsRecords && hasIds) await this.#oldLetters.load();
    const committer = new Committer<unknown, SessionRecord, BatchSummary>(this.#session, {
      ...stores.sinks,
      outputs,
      gatherMs: GATHER_MS,
      summarize: (results) => summarizeBatch(results, this.#oldLetters),
      stateAfter: (batches) => {
        const records =
          this.#reading!.resumed +
          batches.reduce((sum, { elements }) => sum + elements, this.progress.committed.elements);
        return stores.stateAfter(batches, { position: batches.at(-1)!.position(), records });
      },
      committed: (batches) => this.progress.noteCommit(batches),
    });
    committer.broken.addEventListener("abort", () => this.#broken.abort(committer.broken.reason));
    return committer;
  }
}
