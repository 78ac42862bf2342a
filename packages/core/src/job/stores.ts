import { changeQueue } from "../commit/change-queue.ts";
import type { Ledger, LedgerOptions, QueueChange, ResumableSink } from "../commit/ledger.ts";
import { readMatches } from "../dead-letters/query.ts";
import type { DeadLetterQueue, Unlock } from "../dead-letters/queue.ts";
import { holding, underLock, type WaitOptions } from "../dead-letters/under-lock.ts";
import type { Sink } from "../engine/sink.ts";
import type { Position } from "../engine/source.ts";
import type { Failure } from "../failure/failure.ts";
import { storeFailures } from "../session/sinks.ts";
import type { Parts } from "./parts.ts";
import { type JobState, parseState, stateText } from "./state.ts";

interface Sinks {
  readonly outputs: Sink<unknown> | undefined;
  readonly queue: DeadLetterQueue;
  readonly failures: readonly Sink<Failure>[];
  /** The outputs' own. */
  readonly ledger: Ledger<unknown> | undefined;
  /** The queue's, for outputs that can have none. */
  readonly queueLedger: Ledger<never> | undefined;
}

/** Where a job stores its results and its state, under its lock. */
export class Stores {
  /** As of the last commit that was begun. */
  state: JobState;
  #sinks: Sinks;
  #stored: string | undefined;

  constructor(job: string, sinks: Sinks) {
    this.#sinks = sinks;
    this.#stored = this.#keeper?.state;
    this.state = parseState(this.#stored, job);
    // The ledger forgets it at the next commit, which may be a replay's.
    if (sinks.ledger?.outputsAreGone) this.state = { ...this.state, outputsWereLost: true };
  }

  /** As a `Committer` takes them. */
  get sinks(): Sinks {
    return this.#sinks;
  }

  get keepsPosition(): boolean {
    return this.#keeper !== undefined;
  }

  /** Whether a position could be kept, but for what the queue lacks. */
  get lacksLedger(): boolean {
    return !this.keepsPosition && !isResumable(this.#sinks.outputs);
  }

  /** The positions of the other jobs that write to the same outputs. */
  get others(): Map<string, Position> {
    const { ledger, outputs } = this.#sinks;
    const others = new Map<string, Position>();
    for (const [job, text] of this.#keeper?.others ?? []) {
      const { position, output } = parseState(text, job);
      if (position !== undefined && (ledger || (output && output === outputs?.name)))
        others.set(job, position);
    }
    return others;
  }

  get #keeper(): Ledger<never> | undefined {
    return this.#sinks.ledger ?? this.#sinks.queueLedger;
  }

  /** The text to commit with these changes to the queue, and to the state. */
  stateAfter(changes: readonly QueueChange[], news?: JobState): string {
    const { failures, queueLedger, outputs } = this.#sinks;
    const ids = failures.length > 0 ? changes.flatMap(({ add }) => add.map(({ id }) => id)) : [];
    const output = queueLedger && outputs?.name;
    this.state = { ...this.state, ...news, output, unreported: ids.length > 0 ? ids : undefined };
    return (this.#stored = stateText(this.state));
  }

  /** Commits a change of state alone. No other commit may be under way. */
  async commit(news: JobState, { evenIfSame = false }: { evenIfSame?: boolean } = {}): Promise<void> {
    const before = this.#stored;
    const state = this.stateAfter([], news);
    if (state === before && !evenIfSame) return;
    await this.#keeper?.commit([], () => ({ state, change: { add: [], remove: [] } }));
  }

  /** Finishes what the last commit left undone. */
  async recover(): Promise<void> {
    const { queue, failures } = this.#sinks;
    const keeper = this.#keeper;
    if (keeper?.pending) {
      const { add, remove } = keeper.pending;
      // Some may have been stored, and a user's simple queue would then hold them twice.
      const stored = queue.replace ? [] : add.map(({ id }) => id);
      await changeQueue(queue, { add, remove: [...remove, ...stored] });
      await keeper.settle();
    }
    if (!this.state.unreported) return;
    const unreported: Failure[] = [];
    for await (const failure of readMatches(queue, { ids: this.state.unreported })) unreported.push(failure);
    await storeFailures(failures, unreported);
    await this.commit({});
  }

  /** Releases the lock. Results can still be stored, with no position. */
  async release(): Promise<void> {
    const keeper = this.#keeper;
    this.#sinks = { ...this.#sinks, ledger: undefined, queueLedger: undefined };
    await keeper?.close();
  }
}

function isResumable(sink: Sink<unknown> | undefined): sink is ResumableSink<unknown> {
  return typeof (sink as ResumableSink<unknown> | undefined)?.ledger === "function";
}

/** Takes a job's lock, finishes its last commit, does the work and lets go. */
export async function withStores(
  parts: Parts,
  options: WaitOptions & Pick<LedgerOptions, "onOutage">,
  work: (stores: Stores) => Promise<void>,
): Promise<void> {
  const [outputs, queue, failures] = [await parts.outputs(), await parts.queue(), await parts.failures()];
  let stores: Stores | undefined;
  await holding(
    async (lockOptions) => {
      const request = { ...lockOptions, job: parts.name, queue, onOutage: options.onOutage };
      if (isResumable(outputs)) return { ledger: await outputs.ledger(request), queueLedger: undefined };
      return {
        ledger: undefined,
        queueLedger: parts.hasPipeline ? await queue.jobLedger?.(request) : undefined,
      };
    },
    ({ ledger, queueLedger }) => (stores ? stores.release() : (ledger ?? queueLedger)?.close()),
    options,
    async (ledgers) => {
      stores = new Stores(parts.name, { outputs, queue, failures, ...ledgers });
      await stores.recover();
      await work(stores);
    },
  );
}

/** As `withStores`, for work that changes the queue, and so needs its lock too. */
export function withQueue(
  parts: Parts,
  wait: WaitOptions,
  work: (stores: Stores, confirm: Unlock["confirm"]) => Promise<void>,
): Promise<void> {
  return withStores(parts, wait, (stores) =>
    underLock(stores.sinks.queue, wait, (confirm) => work(stores, confirm)),
  );
}
