import { type Cancel, nextTurn, SOURCE_GRACE_MS, systemClock } from "../engine/clock.ts";
import { isThenable } from "../engine/deferred.ts";
import type { Element } from "../engine/element.ts";
import type { Engine } from "../engine/engine.ts";
import { FailureSinkError } from "../engine/errors.ts";
import type { EngineHost } from "../engine/host.ts";
import type { Lifecycles } from "../engine/lifecycle.ts";
import { Results } from "./results.ts";
import { NOTHING, type SourceReader } from "./source-reader.ts";

const BATCH_SIZE = 1024;
/** Text and bytes count as one element for each 16 KiB, so that a batch of large ones stays near 16 MiB. */
const SIZE_SHIFT = 14;

/** How one pass over a source goes. */
export interface PumpOptions<Output = unknown, Record = unknown> {
  /**
   * Stores one batch, while later elements are processed. Calls never overlap, and come in the order in which the
   * results were released. Once one has rejected there is no other, and the run rejects with its error.
   */
  store(results: Results<Output, Record>): unknown;
  /** Takes what has finished after `store` has rejected, for a caller with several sinks of which some still work. */
  readonly salvage?: ((results: Results<Output, Record>) => unknown) | undefined;
  /** Cancels the work in flight, stores what has finished, and rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Begins no more elements, finishes and stores those in flight, and resolves. */
  readonly stop?: AbortSignal | undefined;
  /** Asked on `stop`: whether to also run the rest of the batch that was read, for a source that cannot take records back. */
  readonly finishesBatch?: () => boolean;
  /** How many elements may finish ahead of the batch being stored. */
  readonly batchSize?: number;
  /** Takes each result in place of `Results.items`, for a caller that keeps them all. */
  readonly take?: (result: Element) => void;
}

/** One pass over a source: feeds the engine as it has room, and stores its results in batches. */
export class Pump implements EngineHost {
  readonly #engine: Engine;
  readonly #lifecycles: Lifecycles;
  readonly #reader: SourceReader;
  readonly #admit: (item: unknown) => Element;
  readonly #options: PumpOptions;
  readonly #batchSize: number;
  readonly #take: PumpOptions["take"];
  #results = new Results();
  #size = 0;
  #storing = false;
  #store: PumpOptions["salvage"];
  #ended = false;
  #turnHasPassed = false;
  #cancelTurn: Cancel | undefined;
  #cancelGrace: Cancel | undefined;
  #problem: { readonly error: unknown } | undefined;
  #done: (() => void) | undefined;

  constructor(
    engine: Engine,
    lifecycles: Lifecycles,
    reader: SourceReader,
    admit: (item: unknown) => Element,
    options: PumpOptions,
  ) {
    this.#engine = engine;
    this.#lifecycles = lifecycles;
    this.#reader = reader;
    this.#admit = admit;
    this.#options = options;
    this.#batchSize = options.batchSize ?? BATCH_SIZE;
    this.#take = options.take;
    this.#store = (results) => options.store(results);
  }

  async run(): Promise<void> {
    const { signal, stop } = this.#options;
    const onAbort = (): void => this.#cancel(signal?.reason);
    const onStop = (): void => {
      const finishesBatch = this.#options.finishesBatch?.();
      this.#engine.stopWaiting(!finishesBatch);
      if (finishesBatch) void this.#reader.finish(stop?.reason).then(() => this.changed());
      else void this.#reader.close(stop?.reason);
      this.#engine.workSoon();
    };
    signal?.addEventListener("abort", onAbort);
    stop?.addEventListener("abort", onStop);
    await new Promise<void>((resolve) => {
      this.#engine.attach(this);
      this.#done = resolve;
      if (signal?.aborted) onAbort();
      else if (stop?.aborted) onStop();
      else this.#engine.workSoon();
    });
    signal?.removeEventListener("abort", onAbort);
    stop?.removeEventListener("abort", onStop);
    this.#cancelTurn?.();
    this.#cancelGrace?.();
    await this.#reader.close(this.#problem?.error);
    if (this.#problem) throw this.#problem.error;
  }

  result(element: Element): void {
    if (this.#take) return this.#take(element);
    this.#results.items.push(element);
    const { value, failure } = element;
    if (failure)
      this.#size += (failure.inputElement.length + (failure.inputElementBytes?.length ?? 0)) >> SIZE_SHIFT;
    else if (typeof value === "string") this.#size += value.length >> SIZE_SHIFT;
    else if (ArrayBuffer.isView(value)) this.#size += value.byteLength >>> SIZE_SHIFT;
  }

  finished({ record, children }: Element): void {
    this.#size += children?.length || 1;
    this.#results.elements++;
    if (children) noteDropped(children, record, this.#results.dropped);
    if (record) this.#results.records.push(record);
  }

  halted(error: unknown): void {
    this.#problem ??= { error };
    void this.#reader.close(error);
  }

  sourceBroke(error: unknown): void {
    this.halted(error);
    this.#cancelGrace = systemClock.after(SOURCE_GRACE_MS, () => this.#cancel(error));
    this.#engine.workSoon();
  }

  next(): Element | undefined {
    if (this.#size >= this.#batchSize) return undefined;
    const item = this.#reader.next(this);
    try {
      return item === NOTHING ? undefined : this.#admit(item);
    } catch (error) {
      this.sourceBroke(error);
      return undefined;
    }
  }

  readable(): void {
    if (this.#reader.givesRecords) return this.#engine.workSoon();
    // For a single value, two more microtasks would cost more than a deeper stack does.
    this.#engine.work();
    this.changed();
  }

  changed(): void {
    if (!this.#done) return;
    if (!this.#ended && this.#reader.hasEnded) {
      this.#ended = true;
      this.#engine.end();
    }
    if (!this.#storing) this.#storeIfDue();
  }

  #storeIfDue(): void {
    const isOver = this.#ended && this.#engine.isIdle;
    if (this.#size > 0 && this.#store) {
      if (isOver || this.#turnHasPassed || this.#size >= this.#batchSize) void this.#storeBatch(this.#store);
      else this.#awaitTurn();
    } else if (isOver) {
      this.#done?.();
      this.#done = undefined;
    }
  }

  /** A partial batch waits for one turn of the event loop, and no longer. */
  #awaitTurn(): void {
    this.#cancelTurn ??= nextTurn(() => {
      this.#cancelTurn = undefined;
      this.#turnHasPassed = this.#size > 0;
      this.#engine.workSoon();
    });
  }

  async #storeBatch(store: PumpOptions["store"]): Promise<void> {
    const results = this.#results;
    this.#results = new Results();
    this.#size = 0;
    this.#storing = true;
    this.#turnHasPassed = false;
    // Feeding resumes a turn later, when the sink has had the chance to start its I/O.
    this.#awaitTurn();
    try {
      // After a flush that throws, no result can be trusted to have had its effects.
      this.#store = undefined;
      this.#engine.checkOutputs();
      const flushed = this.#lifecycles.flushes && this.#lifecycles.flush();
      if (isThenable(flushed)) await flushed;
      this.#store = this.#options.salvage;
      await store(results);
      this.#store = store;
    } catch (error) {
      if (error instanceof FailureSinkError) this.#problem = { error: merged(this.#problem?.error, error) };
      this.#cancel(error);
    }
    this.#storing = false;
    this.#engine.workSoon();
  }

  #cancel(error: unknown): void {
    this.halted(error);
    this.#engine.cancel(error);
    // Not at once: a step or a sink may be aborting its own run, and must return first.
    this.#engine.workSoon();
  }
}

function noteDropped(children: readonly Element[], record: unknown, dropped: unknown[]): void {
  if (children.length === 0) dropped.push(record);
  for (const child of children) if (child.children) noteDropped(child.children, record, dropped);
}

/** Unstored failures outrank any other error, since the caller may hold their only copy. */
function merged(earlier: unknown, error: FailureSinkError): FailureSinkError {
  return earlier instanceof FailureSinkError ? earlier.including(error.failures) : error;
}
