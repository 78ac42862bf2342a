import type { EncodedBatch } from "../commit/committer.ts";
import type { Ledger, OutputEncoding, ResumableSink } from "../commit/ledger.ts";
import { type Cancel, SOURCE_GRACE_MS, systemClock } from "../engine/clock.ts";
import { FailureLimiter } from "../engine/failure-limit.ts";
import type { Plan } from "../engine/plan.ts";
import type { Refusal, Sink } from "../engine/sink.ts";
import type { StepStats, Totals } from "../engine/stats.ts";
import type { Failure } from "../failure/failure.ts";
import { Dealer } from "./dealer.ts";
import type { Briefing, PlacedFailure } from "./messages.ts";
import { unpackFailure, unpackRefusal } from "./packing.ts";
import { unpackOutputs } from "./plain-outputs.ts";
import type { Threads } from "./seam.ts";
import { type Crew, type Finished, Seat } from "./seat.ts";
import { newSharedMemory } from "./shared-memory.ts";
import { type Chunks, type Span, SpanReader } from "./spans.ts";
import { Spare } from "./spare.ts";
import { Thread } from "./thread.ts";

/** What became of some records in a row. */
export interface SpanResults extends Omit<Totals, "failures"> {
  readonly records: Span;
  readonly failures: readonly Failure[];
}

/** What a run gives its threads' results to, and hears from them. */
export interface SpreadOptions<Summary> {
  readonly job: string;
  readonly outputs: Sink<unknown> | undefined;
  /** Whether a function gives the outputs. */
  readonly areOutputsLazy: boolean;
  readonly ledger: Ledger<unknown> | undefined;
  readonly signal: AbortSignal;
  readonly stop: AbortSignal | undefined;
  summarize(results: SpanResults): Summary;
  onPause(reason: string | undefined): void;
  notify(notice: string): void;
}

/** The part of a `Committer` that takes what threads have made. */
interface Store<Summary> {
  storeEncoded(batches: readonly EncodedBatch<unknown, Summary>[]): Promise<void>;
  finish(): Promise<void>;
}

/** One pass over a source whose steps run on threads. It stands where a session's pump does, and commits nothing itself. */
export class Spread<Summary> {
  /** The sink for the `Committer`. Where there is no ledger, it takes what the threads have encoded. */
  readonly outputs: Sink<unknown> | undefined;
  readonly #plan: Plan;
  readonly #options: SpreadOptions<Summary>;
  readonly #encoding: OutputEncoding<unknown> | undefined;
  readonly #crew: Crew;
  readonly #seats: readonly Seat[];
  readonly #limiter: FailureLimiter | undefined;
  /** Of all that was given to the store, in the source's order. */
  readonly #totals: Totals = { elements: 0, outputs: 0, filtered: 0, failures: 0 };
  #spare: Spare | undefined;
  #pause: string | undefined;
  #wakers: (() => void)[] = [];
  #isOver = false;

  constructor(plan: Plan, threads: Threads, options: SpreadOptions<Summary>) {
    const { outputs, ledger } = options;
    const given = (outputs as ResumableSink<unknown> | undefined)?.encoding;
    // A function that makes a sink around a stream may open that stream, which no thread must do again.
    const encoding = (this.#encoding =
      ledger || (given?.append && !options.areOutputsLazy) ? given : undefined);
    this.#plan = plan;
    this.#options = options;
    this.#limiter = plan.failureLimit && new FailureLimiter(plan.failureLimit, false);
    this.outputs = encoding && !ledger ? { write: ([payload]) => encoding.append!(payload) } : outputs;
    const briefing: Briefing = {
      job: options.job,
      steps: plan.steps.map(({ name }) => name),
      memory: newSharedMemory(plan),
      outputs: encoding ? "encoded" : outputs ? "plain" : "none",
      refusesLater: encoding ? ledger?.refusesAtCommit === true : outputs !== undefined,
      sinkName: outputs?.name,
    };
    const told = new Set<string>();
    this.#crew = {
      start: (listener) => new Thread(threads, briefing, listener),
      layout: () => encoding?.layout(),
      adopt: (layout) => encoding!.adopt(layout),
      notify(notice) {
        if (!told.has(notice)) options.notify(notice);
        told.add(notice);
      },
      changed: () => this.#changed(),
    };
    this.#seats = Array.from({ length: threads.count }, () => new Seat(this.#crew));
  }

  /** The counts of each step, over all threads. */
  get steps(): StepStats[] {
    const all = this.#seats.flatMap(({ steps }) => [...steps.values()]);
    return this.#plan.steps.map(({ name }, index) => {
      const sum = { name, inputs: 0, outputs: 0, filtered: 0, failures: 0, retries: 0 };
      for (const count of ["inputs", "outputs", "filtered", "failures", "retries"] as const)
        for (const steps of all) sum[count] += steps[index]![count];
      return sum;
    });
  }

  /** Resolves once the source's results are committed and the threads have ended. The work's error outranks theirs. */
  async run(chunks: Chunks, store: () => Promise<Store<Summary>>): Promise<void> {
    const [worked] = await Promise.allSettled([
      store().then((made) => this.#work(new SpanReader(chunks), made)),
    ]);
    const closed = await Promise.allSettled([...this.#seats, this.#spare].map(async (each) => each?.close()));
    for (const ending of [worked, ...closed]) if (ending.status === "rejected") throw ending.reason;
  }

  async #work(reader: SpanReader, store: Store<Summary>): Promise<void> {
    const { signal, stop } = this.#options;
    const dealer = new Dealer(reader, this.#seats, this.#plan);
    let cancelGrace: Cancel | undefined;
    const onAbort = (): void => this.#endSeats("cancel");
    // A thread that stopped at once would leave a gap, and the others' results after it would be wasted.
    const onStop = (): void => {
      cancelGrace = systemClock.after(SOURCE_GRACE_MS, () => this.#endSeats("stop"));
      this.#changed();
    };
    signal.addEventListener("abort", onAbort);
    stop?.addEventListener("abort", onStop);
    const dealing = this.#deal(dealer);
    try {
      await this.#gather(dealer, store);
    } finally {
      this.#isOver = true;
      cancelGrace?.();
      signal.removeEventListener("abort", onAbort);
      stop?.removeEventListener("abort", onStop);
      this.#endSeats("cancel");
      await reader.close();
      await dealing;
      await store.finish();
    }
    this.#checkLimit();
  }

  async #deal(dealer: Dealer): Promise<void> {
    const goesOn = (): boolean => !this.#isOver && !this.#isCutShort;
    // As without threads, a module or a `setup` that fails does so before any step.
    while (goesOn() && !this.#seats.every(({ isReady }) => isReady)) await this.#change();
    while (goesOn()) {
      // Until the first output has settled the layout, only one thread may see outputs.
      const isUnsettled = this.#encoding !== undefined && this.#encoding.layout() === undefined;
      const dealt = dealer.deal(isUnsettled || this.#seats.some(({ ending }) => ending));
      await (dealt?.then(() => this.#changed()) ?? this.#change());
    }
  }

  /** Stores results in the source's order, up to the end or to the first record that will not finish. */
  async #gather(dealer: Dealer, store: Store<Summary>): Promise<void> {
    for (;;) {
      const batches: EncodedBatch<unknown, Summary>[] = [];
      for (let next; !this.#limiter?.check(this.#totals) && (next = dealer.next()); )
        batches.push(this.#batchOf(next));
      if (batches.length > 0) {
        this.#changed();
        await store.storeEncoded(batches);
        continue;
      }
      this.#checkLimit();
      // A thread that fails with no record, as in a `setup`, leaves no gap for the results to reach.
      const last =
        this.#seats.find(({ ending, isIdle }) => isIdle && ending && "error" in ending) ?? dealer.awaited;
      const ending = last ? last.ending : (dealer.ending ?? (this.#isCutShort && {}));
      if (!ending) await this.#change();
      else if ("error" in ending) throw ending.error;
      else return this.#options.signal.throwIfAborted();
    }
  }

  #batchOf(finished: Finished): EncodedBatch<unknown, Summary> {
    const { piece, records, thread } = finished;
    const { id, elements, filtered, encoded, plain, failures } = piece;
    const totals = this.#totals;
    totals.elements += elements;
    totals.outputs += piece.outputs;
    totals.filtered += filtered;
    totals.failures += failures.length;
    /** Those that the ledger makes as it encodes on this thread. */
    let early: readonly Refusal[] = [];
    let counted = 0;
    return {
      results: Math.max(elements, piece.outputs + failures.length),
      encode: (ledger) => {
        if (encoded && this.#options.ledger)
          return { ...encoded, refusals: encoded.refusals.map(unpackRefusal) };
        const made = ledger.encode(encoded ? [encoded.payload] : plain ? unpackOutputs(plain) : []);
        early = made.refusals;
        return made;
      },
      conclude: async (late) => {
        const refused = await this.#refuse(finished, [...early, ...late]);
        totals.outputs -= refused.length - counted;
        totals.failures += refused.length - counted;
        counted = refused.length;
        const all = [...failures, ...refused].sort((a, b) => a.place - b.place);
        const outputs = piece.outputs - refused.length;
        const made = all.map(({ state }) => unpackFailure(state));
        return this.#options.summarize({ records, elements, outputs, filtered, failures: made });
      },
      committed: () => {
        thread.committed = id;
        if (counted > 0) this.#changed();
      },
    };
  }

  async #refuse(finished: Finished, refusals: readonly Refusal[]): Promise<readonly PlacedFailure[]> {
    if (refusals.length === 0) return [];
    const failures = await finished.thread.refuse(finished.piece.id, refusals);
    return failures ?? (this.#spare ??= new Spare(this.#crew)).refuse(finished, refusals);
  }

  #checkLimit(): void {
    const error = this.#limiter?.check(this.#totals);
    if (error) throw error;
  }

  get #isCutShort(): boolean {
    return this.#options.signal.aborted || this.#options.stop?.aborted === true;
  }

  #endSeats(how: "stop" | "cancel"): void {
    for (const seat of this.#seats) seat.end(how);
    this.#changed();
  }

  #change(): Promise<void> {
    return new Promise((resolve) => this.#wakers.push(resolve));
  }

  #changed(): void {
    const pause = this.#seats.find((seat) => seat.pause !== undefined)?.pause;
    if ((pause === undefined) !== (this.#pause === undefined)) this.#options.onPause((this.#pause = pause));
    for (const wake of this.#wakers.splice(0)) wake();
  }
}
