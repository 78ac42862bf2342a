import type { CoderOf } from "../coders/coder.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { type ReplayOptions, replay } from "../replay/replay-queue.ts";
import type { ReplayResult } from "../replay/result.ts";
import type { StepContext } from "../engine/call.ts";
import { checkCount, checkFlag, checkFunction, checkKeys } from "../engine/check-option.ts";
import { checkFailureLimit, type FailureLimit } from "../engine/failure-limit.ts";
import { newCapture, newPlan, type Plan, type Step, withStep } from "../engine/plan.ts";
import type { Stats } from "../engine/stats.ts";
import type { ContextValues } from "../failure/context.ts";
import type { RedactionOptions } from "../masking/masking.ts";
import * as endings from "../session/endings.ts";
import { checkInput, type Input } from "../session/source-reader.ts";
import type { StepOptions } from "../steps/define-step.ts";
import * as steps from "../steps/steps.ts";
import { type StandardSchema, defineValidate } from "../steps/validate.ts";
import { type CaptureSettings, type ContextFunction, withSettings } from "./capture-settings.ts";

/** Options of a new composer. */
export interface ComposerOptions {
  /** Recorded in each failure as `pipeline`. A replay leaves the failures of other pipelines alone. */
  readonly name?: string | undefined;
}

type Key = string | number | bigint | boolean;

/** Marks a composer, also one from another copy of this package. */
const COMPOSER: unique symbol = Symbol.for("spillway.composer");

/** A composer's steps and settings, for an adapter to run. */
export let planOf: (composer: CollectionComposer<unknown, never>) => Plan;

/** A composer's own source, if it has one. */
export let sourceOf: (composer: CollectionComposer<unknown, never>) => Input<unknown> | undefined;

/** Whether a composer gives its results in the order of its source. */
export function keepsOrder(composer: CollectionComposer<unknown, never>): boolean {
  return planOf(composer).ordered;
}

/** Whether a value is a composer, also one from another copy of this package. */
export function isComposer(value: unknown): value is CollectionComposer<unknown> {
  return typeof value === "object" && value !== null && COMPOSER in value;
}

/**
 * Describes a pipeline of named steps, in which each error becomes a `Failure` while the other elements flow on.
 * `T` is the type of its outputs and `In` that of its source's elements. It is immutable, and runs nothing until
 * `getResult`, `run`, `outcomes`, `open` or `replay` is called.
 */
export class CollectionComposer<T, In = unknown> {
  readonly #plan: Plan;
  readonly #source: Input<unknown> | undefined;

  static {
    Object.defineProperty(this.prototype, COMPOSER, { value: true });
    sourceOf = (composer) => composer.#source;
    planOf = (composer) => {
      if (#plan in Object(composer)) return composer.#plan;
      throw new TypeError(
        isComposer(composer)
          ? "This composer is from another copy of @spillway/core. Install only one."
          : "Expected a composer. Make one with CollectionComposer.create().",
      );
    };
  }

  private constructor(plan: Plan, source?: Input<unknown>) {
    this.#plan = plan;
    this.#source = source;
  }

  /**
   * A pipeline over an iterable, an async iterable such as a stream, or a `Source`.
   *
   * @example
   * CollectionComposer.of(["1", "2"]).map("Parse", (text) => BigInt(text));
   */
  static of<T>(source: Input<T>, options?: ComposerOptions): CollectionComposer<T, T> {
    return CollectionComposer.create<T>(options).over(source);
  }

  /**
   * A pipeline with no source yet, as adapters, `open` and `replay` take it.
   *
   * @example
   * const pipeline = CollectionComposer.create<string>({ name: "counts" }).map("Parse", (text) => BigInt(text));
   */
  static create<T = unknown>(options: ComposerOptions = {}): CollectionComposer<T, T> {
    checkKeys("A composer's options", options, ["name"]);
    return new CollectionComposer(
      newPlan([], { captures: [withSettings(newCapture({ atSource: true }), options)] }),
    );
  }

  /**
   * The same pipeline over this source.
   *
   * @example
   * await pipeline.over(readLines("counts.txt")).getResult();
   */
  over(source: Input<In>): CollectionComposer<T, In> {
    checkInput(source);
    return new CollectionComposer(this.#plan, source);
  }

  /**
   * Turns each element into one other.
   *
   * @example
   * orders.map("Price", (order, { signal }) => price(order, signal), { retry: { attempts: 3 } });
   */
  map<U>(
    name: string,
    fn: (element: T, step: StepContext) => U,
    options?: StepOptions,
  ): CollectionComposer<Awaited<U>, In> {
    return this.#add(steps.defineMap(name, fn, options));
  }

  /**
   * Turns each element into any number of others. If it throws halfway, none of them goes on.
   *
   * @example
   * orders.flatMap("Items", (order) => order.items);
   */
  flatMap<U>(
    name: string,
    fn: (element: T, step: StepContext) => steps.Awaitable<steps.Many<U>>,
    options?: StepOptions,
  ): CollectionComposer<U, In> {
    return this.#add(steps.defineFlatMap(name, fn, options));
  }

  /**
   * Keeps the elements for which `fn` gives a truthy value. A type guard narrows them.
   *
   * @example
   * orders.filter("Paid", (order) => order.paid);
   */
  filter<U extends T>(
    name: string,
    fn: (element: T, step: StepContext) => element is U,
    options?: StepOptions,
  ): CollectionComposer<U, In>;
  filter(
    name: string,
    fn: (element: T, step: StepContext) => unknown,
    options?: StepOptions,
  ): CollectionComposer<T, In>;
  filter(name: string, fn: (element: T, step: StepContext) => unknown, options?: StepOptions): unknown {
    return this.#add(steps.defineFilter(name, fn, options));
  }

  /**
   * Checks each element against a Standard Schema, such as zod's, and goes on with the schema's output.
   *
   * @example
   * rows.validate("Check", z.object({ id: z.coerce.number() }));
   */
  validate<U>(name: string, schema: StandardSchema<U>, options?: StepOptions): CollectionComposer<U, In> {
    return this.#add(defineValidate(name, schema, options));
  }

  /**
   * Turns an array of elements into an array as long. An `Error` in it fails that element alone; a throw or a
   * wrong length fails each, after the call's retries.
   *
   * @example
   * ids.mapBatch("Look up", (batch) => findUsers(batch), { size: 100 });
   */
  mapBatch<U>(
    name: string,
    fn: (elements: T[], step: StepContext) => steps.Awaitable<readonly U[]>,
    options: steps.BatchOptions,
  ): CollectionComposer<steps.NotError<U>, In> {
    return this.#add(steps.defineBatch(name, fn, options));
  }

  /**
   * Like `flatMap`, with state that is set up before the run and torn down after it.
   *
   * @example
   * orders.apply("Price", {
   *   setup: () => connect(),
   *   process: async (order, client) => [await client.price(order)],
   *   teardown: (client) => client.close(),
   * });
   */
  apply<U, State = undefined>(
    name: string,
    transform: steps.Transform<T, U, State>,
    options?: StepOptions,
  ): CollectionComposer<U, In> {
    return this.#add(steps.defineApply(name, transform, options));
  }

  /**
   * Sets the text of the next steps' elements. The default is used where `fn` throws or gives no string.
   *
   * @example
   * orders.withInputElementToString((order) => `order ${(order as Order).id}`);
   */
  withInputElementToString(fn: (element: unknown) => string): CollectionComposer<T, In> {
    return this.#set({ inputElementToString: fn });
  }

  /**
   * Makes the next steps' failures carry the element as it is here, which is also where a replay starts.
   *
   * @example
   * orders.map("Charge", charge).withOriginElement().map("Mail", mail);
   */
  withOriginElement(toText?: (element: T) => string): CollectionComposer<T, In> {
    return this.#set<T>({ originElement: toText ?? true });
  }

  /**
   * Makes the next steps' failures carry exact bytes in every sink, even where those show what is masked. With `false`
   * they carry none. Either way, the pipeline no longer gives a queue the bytes for replay by default.
   *
   * @example
   * logins.withEncodedElements().map("Check", check);
   */
  withEncodedElements(keep = true): CollectionComposer<T, In> {
    return this.#set({ encodedElements: keep });
  }

  /**
   * Sets the coder of the elements here, and through filters.
   *
   * @example
   * orders.setCoder(avroCoder(orderType)).map("Price", price);
   */
  setCoder(coder: CoderOf<T>): CollectionComposer<T, In> {
    return this.#set<T>({ coder: coder ?? null });
  }

  /**
   * Adds to the context of the next steps' failures. A function gets the failing step's input, and its origin.
   *
   * @example
   * orders.withContext((_input, order: Order) => ({ account: order.account }));
   */
  withContext(values: ContextValues | ContextFunction): CollectionComposer<T, In> {
    return this.#set({ context: values });
  }

  /**
   * Adds keys or a text function to the masking of the whole run, or turns masking off.
   *
   * @example
   * patients.withRedaction({ keys: ["diagnosis"] });
   */
  withRedaction(redaction: RedactionOptions | false): CollectionComposer<T, In> {
    return this.#set({ redaction }, true);
  }

  /**
   * `false` copies no element in the whole run. Only for steps that never mutate their input.
   *
   * @example
   * orders.withSnapshots(false).map("Price", price);
   */
  withSnapshots(snapshots: boolean): CollectionComposer<T, In> {
    return this.#set({ snapshots }, true);
  }

  /**
   * Sets how many elements are in flight, 1 by default. Results keep the source's order unless `ordered: false`.
   *
   * @example
   * urls.map("Fetch", fetchPage).withConcurrency(16, { ordered: false });
   */
  withConcurrency(
    concurrency: number,
    options: { readonly ordered?: boolean | undefined } = {},
  ): CollectionComposer<T, In> {
    checkCount("withConcurrency", concurrency);
    checkKeys("withConcurrency", options, ["ordered"]);
    checkFlag("withConcurrency: ordered", options.ordered);
    return this.#with({ concurrency, ordered: options.ordered ?? true });
  }

  /**
   * From here on, elements with one key go through one at a time, in the source's order. Once one has failed, the next
   * become failures at `(held)` until it is replayed or purged, unless `hold` is `false`.
   *
   * @example
   * events.withKey((event) => event.account).map("Apply", apply).withConcurrency(16);
   */
  withKey(
    of: (element: T) => Key | readonly Key[],
    options: { readonly hold?: boolean | undefined } = {},
  ): CollectionComposer<T, In> {
    checkFunction("withKey: its first argument", of);
    checkKeys("withKey", options, ["hold"]);
    checkFlag("withKey: hold", options.hold);
    if (this.#plan.key) throw new TypeError("This pipeline already has a key. Use withKey once.");
    const index = this.#plan.steps.length;
    return this.#with({
      key: { index, of: of as (element: unknown) => unknown, hold: options.hold ?? true },
    });
  }

  /**
   * Rejects the run with a `FailureLimitError`, its failures stored, once they are past a ratio or a count.
   *
   * @example
   * orders.map("Price", price).withFailureLimit({ ratio: 0.1 });
   */
  withFailureLimit(limit: FailureLimit): CollectionComposer<T, In> {
    checkFailureLimit(limit);
    return this.#with({ failureLimit: { ...limit } });
  }

  /**
   * Runs the pipeline, and gives all its outputs and failures in memory.
   *
   * @example
   * const { outputs, failures, stats } = await pipeline.over(lines).getResult();
   */
  async getResult(options: endings.AbortOptions = {}): Promise<endings.Result<T>> {
    return endings.getResult(this.#plan, this.#boundSource(), options);
  }

  /**
   * Runs the pipeline into sinks, in flat memory. It closes none of them.
   *
   * @example
   * await pipeline.over(lines).run({ outputs: jsonLinesSink("out.jsonl"), failures: fileDeadLetters("dead.jsonl") });
   */
  async run(options: endings.RunOptions<T>): Promise<Stats> {
    return endings.run(this.#plan, this.#boundSource(), options);
  }

  /**
   * Runs the pipeline as its outputs and failures are read. Breaking out of the loop ends the run.
   *
   * @example
   * for await (const outcome of pipeline.over(lines).outcomes()) if (outcome.ok) console.log(outcome.value);
   */
  outcomes(options: endings.AbortOptions = {}): AsyncIterableIterator<endings.Outcome<T>> {
    return endings.outcomes(this.#plan, this.#boundSource(), options);
  }

  /**
   * Sets the pipeline up for a host that hands it batches. `setup` and the failure limit span the calls.
   *
   * @example
   * const opened = await pipeline.open({ outputs, failures });
   * await opened.process(messages);
   * await opened.close();
   */
  open(sinks: endings.Destinations<T>): Promise<endings.OpenPipeline<In>> {
    return endings.open(this.#plan, sinks);
  }

  /**
   * Runs a queue's failures through this pipeline. Each leaves the queue once what replaces it is stored.
   *
   * @example
   * await pipeline.replay(queue, { outputs, query: { step: "Parse" } });
   */
  replay(queue: DeadLetterQueue, options: ReplayOptions<T>): Promise<ReplayResult> {
    return replay(this.#plan, queue, options, this.#source);
  }

  #boundSource(): Input<unknown> {
    if (this.#source === undefined)
      throw new TypeError("This composer has no source. Call .over(source) first.");
    return this.#source;
  }

  #with<U>(changes: Partial<Plan>): CollectionComposer<U, In> {
    return new CollectionComposer({ ...this.#plan, ...changes }, this.#source);
  }

  #add<U>(step: Step): CollectionComposer<U, In> {
    return this.#with(withStep(this.#plan, step));
  }

  #set<U>(settings: CaptureSettings<U>, wholeRun = false): CollectionComposer<T, In> {
    const { captures } = this.#plan;
    const last = withSettings(captures.at(-1)!, settings, this.#plan.steps.at(-1)?.name);
    const { masker, redaction, snapshots } = last;
    const earlier = captures.slice(0, -1);
    const shared = wholeRun
      ? earlier.map((each) => newCapture({ ...each, masker, redaction, snapshots }))
      : earlier;
    return this.#with({ captures: [...shared, last] });
  }
}
