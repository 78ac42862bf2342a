import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { systemClock } from "../engine/clock.ts";
import type { FailureSinkError } from "../engine/errors.ts";
import type { Refusal, Sink } from "../engine/sink.ts";
import type { Failure } from "../failure/failure.ts";
import type { ResultItem, Results } from "../session/results.ts";
import type { Session } from "../session/session.ts";
import { storeFailures, untilBroken } from "../session/sinks.ts";
import { changeQueue } from "./change-queue.ts";
import type { EncodedOutputs, Ledger, QueueChange } from "./ledger.ts";
import { type Persist, sinkLedger } from "./sink-ledger.ts";

/** What may pile up while a commit is under way. More would only add to what a crash wastes. */
const MAX_STAGED_BYTES = 8 * 1024 * 1024;
const MAX_STAGED_RESULTS = { forgotten: 65_536, remembered: 16_384 };

/** A large state, such as the position among thousands of files, is stored less often, so that work goes on between. */
const STATE_LENGTH_PER_MS = 2000;
const MOST_REST_MS = 250;

/** Where a {@link Committer} stores results. Each part is optional. `Summary` is what is kept of a batch until then. */
export interface CommitParts<Out, Rec, Summary extends QueueChange> {
  /** Written through `ledger`, if there is one. */
  readonly outputs?: Sink<Out> | undefined;
  readonly ledger?: Ledger<Out> | undefined;
  /** Keeps the state where there is no `ledger`. */
  readonly queueLedger?: Ledger<never> | undefined;
  readonly queue?: DeadLetterQueue | undefined;
  /** Sinks of failures besides `queue`. */
  readonly failures?: readonly Sink<Failure>[] | undefined;
  /** Rejects if a lock has been lost. */
  readonly confirm?: (() => Promise<void>) | undefined;
  /** Tries a write to a plain sink again, for a caller that waits out its outage. */
  readonly persist?: Persist | undefined;
  /** How long batches gather before a commit, once they come faster than they are committed. */
  readonly gatherMs?: number | undefined;
  /** Whether a record's outputs are old, and must not replace newer data. */
  readonly isStale?: ((record: Rec) => boolean) | undefined;
  /**
   * The change that a batch makes to the queue: by default, adding its failures. `stale` are the items that were
   * refused for their age. It may be called again for the same batch, so it changes nothing.
   */
  readonly summarize?: ((results: Results<Out, Rec>, stale: ReadonlySet<unknown>) => Summary) | undefined;
  /** The state to store with these batches. It may be called again too. */
  readonly stateAfter?: ((summaries: readonly Summary[]) => string) | undefined;
  /** The last stage of a commit, where a host acknowledges its records. */
  readonly committed?: ((summaries: readonly Summary[]) => unknown) | undefined;
}

/** A batch that waits for its commit. */
interface Staged<Summary> {
  readonly encoded: EncodedOutputs;
  /** Applies further refusals, after undoing those of an earlier call. */
  conclude(refusals: readonly Refusal[]): Summary | Promise<Summary>;
  readonly committed?: () => void;
}

/** A batch whose results another thread has made. */
export interface EncodedBatch<Out, Summary> extends Omit<Staged<Summary>, "encoded"> {
  /** How many elements or results it has, whichever is more. */
  readonly results: number;
  encode(ledger: Ledger<Out>): EncodedOutputs;
}

/**
 * The one way in which results are stored. A commit takes whole batches, in order, through these stages:
 *
 * 1. `confirm` that the lock is still held.
 * 2. Store the outputs. Those that are refused become failures. A ledger stores the state and the change to the queue
 *    in the same step.
 * 3. Change the queue, unless the ledger has.
 * 4. Write the failures to their other sinks.
 * 5. Tell the caller, in `committed`.
 *
 * A stage begins only when the one before has succeeded. Commits never overlap, and after one has failed there is no
 * other. With a ledger, `store` does not wait for its commit, and the next takes all the batches that came meanwhile.
 */
export class Committer<Out, Rec = unknown, Summary extends QueueChange = QueueChange> {
  readonly #session: Session<Out>;
  readonly #parts: CommitParts<Out, Rec, Summary>;
  readonly #ledger: Ledger<Out>;
  readonly #failureSinks: readonly Sink<Failure>[];
  readonly #broken = new AbortController();
  #staged: Staged<Summary>[] = [];
  #stagedBytes = 0;
  #stagedResults = 0;
  #underWay: Promise<void> | undefined;
  #outputsBroke = false;
  #endRest: (() => void) | undefined;
  #isAwaited = false;
  #stateLength = 0;

  constructor(session: Session<Out>, parts: CommitParts<Out, Rec, Summary>) {
    this.#session = session;
    this.#parts = parts;
    this.#ledger = parts.ledger ?? sinkLedger(parts.outputs, parts.queueLedger, parts.persist);
    this.#failureSinks = parts.persist ? (parts.failures ?? []) : (parts.failures ?? []).map(untilBroken);
  }

  /** Aborts with the error of a commit that fails, which `store` may not have waited for. */
  get broken(): AbortSignal {
    return this.#broken.signal;
  }

  async store(results: Results<Out, Rec>): Promise<void> {
    this.broken.throwIfAborted();
    this.#add(this.#stage(results), Math.max(results.elements, results.items.length));
    if (this.#parts.ledger) return this.#commitSoon();
    await this.#commitSoon().catch(async (error: unknown) => {
      if (this.#outputsBroke && !this.#parts.queue && !this.#parts.persist)
        await this.#writeFailures(results.failures);
      throw error;
    });
  }

  /** As `store`, for batches from threads. */
  async storeEncoded(batches: readonly EncodedBatch<Out, Summary>[]): Promise<void> {
    this.broken.throwIfAborted();
    for (const batch of batches) this.#add({ ...batch, encoded: batch.encode(this.#ledger) }, batch.results);
    return this.#commitSoon();
  }

  /** For a pass with no memory, after a commit has failed: writes a batch to the sinks that still work. */
  async salvage(results: Results<Out, Rec>): Promise<void> {
    try {
      if (this.#outputsBroke) return;
      const staged = this.#stage(results);
      await this.#ledger.commit([staged.encoded], async ([refusals]) => ({
        state: "",
        change: await staged.conclude(refusals!),
      }));
    } finally {
      await this.#writeFailures(results.failures);
    }
  }

  /** Resolves once all that was given has been committed. */
  async finish(): Promise<void> {
    while (this.#underWay) await this.#commitUnderWay();
    this.broken.throwIfAborted();
  }

  #add(staged: Staged<Summary>, results: number): void {
    this.#staged.push(staged);
    this.#stagedBytes += staged.encoded.size;
    this.#stagedResults += results;
  }

  /** Resolves once there is room for more. */
  async #commitSoon(): Promise<void> {
    this.#underWay ??= this.#commitStaged();
    if (!this.#parts.ledger) return this.finish();
    const most = MAX_STAGED_RESULTS[this.#ledger.refusesAtCommit ? "remembered" : "forgotten"];
    if (this.#stagedBytes >= MAX_STAGED_BYTES || this.#stagedResults >= most) await this.#commitUnderWay();
    this.broken.throwIfAborted();
  }

  #stage(results: Results<Out, Rec>): Staged<Summary> {
    const { outputs: sink, isStale, summarize = addFailures } = this.#parts;
    const items: ResultItem<Out, Rec>[] = [];
    const outputs: Out[] = [];
    for (const item of results.items) {
      if (item.failure) continue;
      items.push(item);
      outputs.push(item.value);
    }
    const encoded = this.#ledger.encode(
      outputs,
      isStale && { stale: items.map(({ record }) => isStale(record)) },
    );
    this.#session.refuse(items, encoded.refusals, sink?.name);
    const summaryAfter = (refusals: readonly Refusal[]): Summary => {
      const stale = [...encoded.refusals, ...refusals].filter((refusal) => refusal.stale);
      return summarize(results, new Set(stale.map(({ index }) => items[index]))) as Summary;
    };
    if (!this.#ledger.refusesAtCommit) return concluded(encoded, summaryAfter([]));
    let undo: (() => void) | undefined;
    return {
      encoded,
      conclude: (refusals) => {
        undo?.();
        undo = this.#session.refuse(items, refusals, sink?.name);
        return summaryAfter(refusals);
      },
    };
  }

  async #commitUnderWay(): Promise<void> {
    this.#isAwaited = true;
    this.#endRest?.();
    await this.#underWay;
    this.#isAwaited = false;
  }

  async #commitStaged(gatherMs = 0): Promise<void> {
    const restMs = Math.max(gatherMs, Math.min(MOST_REST_MS, this.#stateLength / STATE_LENGTH_PER_MS));
    if (restMs >= 5 && !this.#isAwaited) {
      let cancel = (): void => {};
      await new Promise<void>((resolve) => (cancel = systemClock.after(restMs, (this.#endRest = resolve))));
      cancel();
    }
    const staged = this.#staged;
    this.#staged = [];
    this.#stagedBytes = this.#stagedResults = 0;
    try {
      const startedAt = performance.now();
      await this.#commit(staged);
      this.#session.onTiming?.(performance.now() - startedAt);
    } catch (error) {
      this.#broken.abort(error ?? new Error("A sink failed, and gave no reason."));
    }
    const hasMore = this.#staged.length > 0 && !this.broken.aborted;
    this.#underWay = hasMore ? this.#commitStaged(this.#parts.gatherMs) : undefined;
  }

  async #commit(staged: readonly Staged<Summary>[]): Promise<void> {
    const { confirm, queue, stateAfter, committed } = this.#parts;
    const ledger = this.#ledger;
    if (confirm) await confirm();
    let summaries: Summary[] = [];
    let change: QueueChange = { add: [], remove: [] };
    this.#outputsBroke = true;
    await ledger.commit(
      staged.map(({ encoded }) => encoded),
      async (refusals) => {
        summaries = await Promise.all(staged.map(async (batch, at) => batch.conclude(refusals[at] ?? [])));
        change = {
          add: summaries.flatMap(({ add }) => add),
          remove: summaries.flatMap(({ remove }) => remove),
        };
        const state = stateAfter?.(summaries) ?? ledger.state ?? "";
        this.#stateLength = state.length;
        return { state, change };
      },
    );
    this.#outputsBroke = false;
    if (queue && !ledger.changesQueue && change.add.length + change.remove.length > 0) {
      await changeQueue(queue, change);
      await ledger.settle();
    }
    await this.#writeFailures(change.add);
    await committed?.(summaries);
    this.#session.stored(change.add);
    for (const batch of staged) batch.committed?.();
  }

  async #writeFailures(failures: readonly Failure[]): Promise<void> {
    const sinks = this.#failureSinks;
    if (sinks.length === 0 || failures.length === 0) return;
    const { persist } = this.#parts;
    const shown = failures.map((failure) => this.#session.forSinks(failure));
    if (!persist) return storeFailures(sinks, shown);
    // Each by itself, so that one's outage repeats nothing in the others.
    for (const sink of sinks.toSorted((a, b) => Number(a.stores === false) - Number(b.stores === false))) {
      let unstored: readonly Failure[] = shown;
      await persist(sink, () =>
        storeFailures([sink], unstored).catch((error: FailureSinkError) => {
          unstored = error.failures;
          throw error.cause;
        }),
      );
    }
  }
}

function addFailures({ failures }: Results): QueueChange {
  return { add: failures, remove: [] };
}

/** Apart from `#stage`, so that it keeps none of the batch alive. */
function concluded<Summary>(encoded: EncodedOutputs, summary: Summary): Staged<Summary> {
  return { encoded, conclude: () => summary };
}
