import type { Coder } from "../coders/coder.ts";
import type { OutageOptions } from "../attempts/outages.ts";
import { briefly } from "../engine/clock.ts";
import { isThenable } from "../engine/deferred.ts";
import { type Element, type ElementRecord, newElement } from "../engine/element.ts";
import { Engine } from "../engine/engine.ts";
import type { BytesPolicy } from "../engine/evidence.ts";
import { Lifecycles } from "../engine/lifecycle.ts";
import type { Origin } from "../engine/origin.ts";
import type { Plan } from "../engine/plan.ts";
import type { RecorderOptions } from "../engine/recorder.ts";
import { OUTPUT_STEP, SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { Refusal } from "../engine/sink.ts";
import type { Position, Source } from "../engine/source.ts";
import type { Stats } from "../engine/stats.ts";
import type { Failure } from "../failure/failure.ts";
import { maskText } from "../masking/masking.ts";
import { HeldKeys, type KeyStore } from "../keys/held-keys.ts";
import { Pump, type PumpOptions } from "./pump.ts";
import type { ResultItem, Results } from "./results.ts";
import { type Input, SourceReader } from "./source-reader.ts";
import { type OnTiming, timedPlan } from "./timing.ts";
import { describeUnreadable } from "./unreadable.ts";

/** A Source's record, with what an adapter or a replay may add. Other fields are kept, and come back in `Results`. */
export interface SessionRecord extends ElementRecord {
  readonly value?: unknown;
  readonly error?: unknown;
  readonly position?: Position | undefined;
  readonly fieldNames?: readonly string[] | undefined;
  /** Makes the record a failure at this reserved step without running it. */
  readonly fail?: { readonly step: string; readonly error: unknown; readonly attempts: number } | undefined;
  /** Where a replayed record starts. */
  readonly resume?:
    | { readonly index: number; readonly origin: Origin; readonly fannedOut: boolean }
    | undefined;
}

/** Options of a {@link Session}. */
export interface SessionOptions extends RecorderOptions, OutageOptions {
  /** Told how long each call of a step took and, with no step, each commit. */
  readonly onTiming?: OnTiming | undefined;
  /** The queue whose dead letters hold their keys. Tell the session what is stored there, with `stored`. */
  readonly keyStore?: KeyStore | undefined;
  /** Set where replayed failures are known to come in their keys' order, with none left before them. */
  readonly replaysInOrder?: boolean | undefined;
  /**
   * Which bytes failures keep. By default, only those that the composer `asked` for. With `default`, also those that a
   * replay needs, unless they would show what the text hides. `always` is for a queue in the store that held them.
   */
  readonly bytes?: BytesPolicy | undefined;
  /** The coder of the source's elements, where they are not plain data. */
  readonly coder?: Coder<unknown> | undefined;
  /**
   * Gives each batch its `position`, if the source's records have one. Results are then released in the source's order
   * whatever the composer asks, and none that follows an element which was cancelled. A function is called at the first
   * record, before any step, with whether it has a position. If it throws, so does the run.
   */
  readonly resumable?: boolean | ((hasPositions: boolean) => void) | undefined;
}

/** A pipeline between its `setup` and its `teardown`. Runs that overlap go one after another. */
export class Session<Output = unknown> {
  readonly plan: Plan;
  readonly onTiming: OnTiming | undefined;
  readonly #engine: Engine;
  readonly #heldKeys: HeldKeys | undefined;
  readonly #replaysInOrder: boolean;
  readonly #lifecycles: Lifecycles;
  /** Set until the first record has shown whether there are positions. */
  #resumable: SessionOptions["resumable"];
  #hasPositions = false;
  #lastRun: Promise<unknown> | undefined;

  constructor(plan: Plan, options: SessionOptions = {}) {
    this.onTiming = options.onTiming;
    if (options.onTiming) plan = timedPlan(plan, options.onTiming);
    this.plan = plan = options.coder ? withSourceCoder(plan, options.coder) : plan;
    this.#heldKeys = plan.key && new HeldKeys(options.keyStore);
    this.#engine = new Engine(plan, { ...options, heldKeys: this.#heldKeys });
    this.#lifecycles = new Lifecycles(this.#engine.runners);
    this.#resumable = options.resumable;
    this.#replaysInOrder = options.replaysInOrder ?? false;
  }

  /** The counts of all runs so far. */
  get stats(): Stats {
    return this.#engine.stats;
  }

  /** Whether the pipeline has `withKey`. */
  get isKeyed(): boolean {
    return this.plan.key !== undefined;
  }

  /** Runs `setup`. If that throws or `signal` aborts, tears down what was set up. */
  async open(signal?: AbortSignal): Promise<void> {
    let onAbort = (): void => {};
    try {
      signal?.throwIfAborted();
      const settingUp = this.#lifecycles.setup();
      if (!isThenable(settingUp)) return;
      await new Promise((resolve, reject) => {
        onAbort = () => {
          reject(signal?.reason);
          this.#lifecycles.abortSetup(signal?.reason);
        };
        settingUp.then(resolve, reject);
        if (signal?.aborted) onAbort();
        else signal?.addEventListener("abort", onAbort);
      });
    } catch (error) {
      // A setup that ignores its signal is torn down whenever it ends.
      await (signal?.aborted ? briefly(this.close()) : this.close().catch(() => {}));
      throw error;
    } finally {
      signal?.removeEventListener("abort", onAbort);
    }
  }

  /** Runs a source to its end, and resolves once all its results have been stored. */
  run<Record extends SessionRecord>(
    source: {
      batches(options?: {
        readonly signal?: AbortSignal;
      }): Iterable<readonly Record[]> | AsyncIterable<readonly Record[]>;
    },
    options: PumpOptions<Output, Record>,
  ): Promise<void>;
  run(input: Input<unknown> | SourceReader, options: PumpOptions<Output>): Promise<void>;
  run(input: unknown, options: PumpOptions<Output, never>): Promise<void> {
    const reader = input instanceof SourceReader ? input : new SourceReader(input as Source<unknown>);
    const admit = reader.givesRecords
      ? (record: unknown) => this.#admit(record as SessionRecord)
      : newElement;
    const store = (results: Results<Output, never>): unknown => {
      results.isResumable = this.#hasPositions;
      return options.store(results);
    };
    const pump = new Pump(this.#engine, this.#lifecycles, reader, admit, {
      ...options,
      store,
    } as PumpOptions);
    const run = (): Promise<void> => {
      this.#heldKeys?.settleAll();
      return pump.run();
    };
    const running = this.#lastRun ? this.#lastRun.then(run) : run();
    const forget = (): void => {
      if (this.#lastRun === ended) this.#lastRun = undefined;
    };
    const ended: Promise<void> = (this.#lastRun = running.then(forget, forget));
    return running;
  }

  /**
   * Turns outputs into failures at `(output)`. Each refusal's index is one in `outputs`, which are items of a batch.
   * Gives the function that undoes it, for a transaction that is tried again.
   */
  refuse(
    outputs: readonly ResultItem<Output, unknown>[],
    refusals: readonly Refusal[],
    sink: string | undefined,
  ): () => void {
    const undos = refusals.map(({ index, error }) =>
      this.#engine.refuse(outputs[index] as unknown as Element, {
        step: OUTPUT_STEP,
        error,
        attempts: 1,
        context: { sink },
      }),
    );
    return () => undos.forEach((undo) => undo());
  }

  /** Releases results as a resumable session does, for records whose positions another thread keeps. */
  keepUnbroken(): void {
    this.#engine.keepUnbroken();
  }

  /** Says that failures are now in the key store, so that whoever removes them there frees their keys. */
  stored(failures: readonly Failure[]): void {
    // Those that follow would no longer find them.
    if (!this.#replaysInOrder) this.#heldKeys?.settle(failures);
  }

  /** Reads the held keys afresh in the next run, as after another consumer has had the stream. */
  reloadKeys(): void {
    this.#heldKeys?.settleAll({ reload: true });
  }

  /** Tells of failures in the key store that this session has not made. */
  suspectKeys(failures: readonly Pick<Failure, "keyHash">[]): void {
    for (const { keyHash } of failures) if (keyHash !== null) this.#heldKeys?.suspect(keyHash);
  }

  /** A failure as the user's own sinks may have it: without bytes that were kept `always` and not asked for. */
  forSinks(failure: Failure): Failure {
    if (failure.defaultBytes) return failure;
    const { steps, captures } = this.plan;
    const step = failure.pipelineStep;
    const index = step === OUTPUT_STEP ? steps.length : steps.findIndex(({ name }) => name === step);
    return captures[Math.max(index, 0)]!.keepsBytes ? failure : failure.withoutEncodedElements();
  }

  /** A text as the pipeline's masking would show it. */
  mask(text: string): string {
    return maskText(this.plan.captures[0]!.masker, text);
  }

  /** Waits for the runs under way, and runs `teardown`, once. */
  async close(): Promise<void> {
    if (this.#lastRun) await this.#lastRun;
    await this.#lifecycles.teardown();
  }

  /** Opens the session, does the work and closes it. The work's error outranks that of a `teardown`. */
  async within(signal: AbortSignal | undefined, work: () => Promise<void>): Promise<void> {
    await this.open(signal);
    try {
      await work();
    } catch (error) {
      await this.close().catch(() => {});
      throw error;
    }
    await this.close();
  }

  #admit(record: SessionRecord): Element {
    if (typeof record !== "object" || record === null || !("value" in record || "error" in record)) {
      throw new TypeError("Each record of a Source must be { value } or { error }.");
    }
    if (this.#resumable) this.#notePositions(record.position !== undefined);
    const { value, resume, fail } = record;
    const element = newElement(value, record, resume?.origin, resume?.fannedOut);
    if (record.error !== undefined || (value === undefined && !("value" in record))) {
      const first = this.plan.captures[0]!;
      const input = describeUnreadable(
        record,
        first,
        first.keepsBytes || this.#engine.evidence.keepsBytesAt(first),
      );
      this.#engine.reject(element, { step: SOURCE_STEP, error: record.error, attempts: 1, input });
      return element;
    }
    if (resume) element.index = resume.index;
    if (fail) this.#engine.reject(element, fail);
    return element;
  }

  #notePositions(hasPositions: boolean): void {
    const resumable = this.#resumable;
    this.#resumable = false;
    if (typeof resumable === "function") resumable(hasPositions);
    this.#hasPositions = hasPositions;
    if (hasPositions) this.#engine.keepUnbroken();
  }
}

/** The plan with a coder for its source's elements, as far as filters carry them. */
function withSourceCoder(plan: Plan, coder: Coder<unknown>): Plan {
  const firstChange = plan.steps.findIndex((step) => step.kind !== "filter");
  const captures = plan.captures.map((capture, index) =>
    !capture.coder && (firstChange < 0 || index <= firstChange) ? { ...capture, coder } : capture,
  );
  return { ...plan, captures };
}
