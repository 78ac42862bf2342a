import { isError } from "../failure/error-snapshot.ts";
import type { Failure } from "../failure/failure.ts";
import { Attempts } from "./attempts.ts";
import { Call } from "./call.ts";
import { type Clock, systemClock } from "./clock.ts";
import { guarded, isThenable, whenSettled } from "./deferred.ts";
import { type Element, newElement, type Wait } from "./element.ts";
import { type BytesPolicy, Evidence } from "./evidence.ts";
import { exceededLimit } from "./failure-limit.ts";
import { Fifo } from "./fifo.ts";
import type { EngineHost } from "./host.ts";
import { Origin } from "./origin.ts";
import { Outlet } from "./outlet.ts";
import { copiesInputs, giverBefore, hasDefaultBytes, type Plan } from "./plan.ts";
import { type ElementError, Recorder, type RecorderOptions } from "./recorder.ts";
import { OUTPUT_STEP } from "./reserved-steps.ts";
import { ReuseGuard, reuseError } from "./reuse-guard.ts";
import type { Stats, Totals } from "./stats.ts";
import { StepRunner } from "./step-runner.ts";
import { TimeSlice } from "./time-slice.ts";

/** Options of an {@link Engine}. */
export interface EngineOptions extends RecorderOptions {
  readonly clock?: Clock;
  /** Never yields to the event loop, for a host that promises synchronous results. */
  readonly synchronous?: boolean;
  /** Which bytes failures keep: by default, only those that the plan asks for. */
  readonly bytes?: BytesPolicy | undefined;
}

const NO_CHILDREN: readonly Element[] = [];

/**
 * Moves elements through the steps of a plan. It works by callbacks, so that a synchronous step costs no promise,
 * and from a loop, so that no backlog deepens the stack.
 */
export class Engine {
  readonly plan: Plan;
  readonly runners: readonly StepRunner[];
  readonly #clock: Clock;
  readonly #slice: TimeSlice | undefined;
  readonly #outputGuard = new ReuseGuard();
  readonly #guardsOutputs: boolean;
  readonly #evidence: Evidence;
  readonly #recorder: Recorder;
  readonly #concurrency: number;
  readonly #failureLimit: Plan["failureLimit"];
  #windowLimit: number;
  readonly #outlet: Outlet;
  #limitCountsFrom: Totals;

  #backlog = new Fifo<Element>();
  /** Elements that can go on. A stack, so that children go depth first. */
  #ready: Element[] = [];
  #dueBatches: StepRunner[] = [];
  #inFlight = 0;
  /** Serves call after call, until one keeps it. */
  #call = new Call();
  /** Counts cancellations, since a step's own code can cause one. */
  #epoch = 0;
  #working = false;
  /** Whether an element pushed now would begin at once. */
  #hasRoom = false;
  #paused = false;
  #ended = false;

  constructor(plan: Plan, options: EngineOptions = {}) {
    const { clock = systemClock, synchronous, bytes = "asked" } = options;
    const last = plan.captures.at(-1)!;
    this.plan = plan;
    this.runners = plan.steps.map((step, index) => new StepRunner(step, plan.captures[index]!));
    this.#outlet = new Outlet(plan.ordered);
    this.#limitCountsFrom = { ...this.#outlet.totals };
    this.#clock = clock;
    this.#slice = synchronous ? undefined : new TimeSlice();
    const isOverruled = bytes === "default" ? !hasDefaultBytes(plan) : last.keepsBytes === false;
    this.#evidence = new Evidence(isOverruled ? "asked" : bytes, last.contexts);
    this.#recorder = new Recorder(this.#evidence, options);
    // A synchronous host passes each output on before the next is made.
    this.#guardsOutputs = !synchronous;
    this.#concurrency = plan.concurrency;
    this.#failureLimit = plan.failureLimit;
    // Enough for work to pass a slow element and for batches to fill, and no more, so that memory is bounded.
    const batched = plan.steps.reduce((sum, step) => sum + (step.batch?.size ?? 0), 0);
    this.#windowLimit = 64 * plan.concurrency + (batched && batched * (plan.concurrency + 16));
  }

  get stats(): Stats {
    return { ...this.#outlet.totals, steps: this.runners.map((runner) => runner.stats) };
  }

  /** How many pushed elements have not been released. */
  get held(): number {
    return this.#backlog.size + this.#outlet.held;
  }

  get isIdle(): boolean {
    return !this.#working && this.held === 0;
  }

  /** Sets the host that the next `work` is for. Elements pushed before that wait. */
  attach(host: EngineHost): void {
    this.#outlet.host = host;
    this.#ended = false;
  }

  /** Takes an element. One whose `failure` is set only keeps its place in the order. */
  push(element: Element): void {
    if (!this.#hasRoom) {
      this.#backlog.push(element);
      return this.work();
    }
    this.#hasRoom = false;
    this.#working = true;
    this.#begin(element);
    this.#working = false;
    if (this.held > 0 || this.#failureLimit !== undefined || this.#slice !== undefined) this.work();
    else this.#hasRoom = true;
  }

  /** Says that the host's source has ended, so that no partial batch waits for more. */
  end(): void {
    this.#ended = true;
    this.work();
  }

  /** Makes an element that has not begun a failure, under the settings at its place. Push it afterwards. */
  reject(element: Element, cause: ElementError): void {
    if (!cause.input) this.#prepareEvidence(element);
    element.failure = this.#failureAt(element, cause);
    element.index = this.runners.length;
  }

  /** Turns an output that has been released into a failure. */
  refuse(element: Element, cause: ElementError): void {
    element.failure = this.#failureAt(element, cause);
    this.#outlet.totals.outputs--;
    this.#outlet.totals.failures++;
    this.work();
  }

  /** Takes a refusal back, when the transaction that met it is tried again. */
  unrefuse(element: Element): void {
    element.failure = undefined;
    this.#outlet.totals.outputs++;
    this.#outlet.totals.failures--;
  }

  /** From now on releases only the unbroken run of finished elements, as a position needs. */
  keepUnbroken(): void {
    // Unordered work is meant to pass a slow element, which it now does only within the window.
    if (!this.plan.ordered) this.#windowLimit *= 16;
    this.#outlet.keepUnbroken();
  }

  /** Throws if an output has changed since it finished. Call it before each batch is stored. */
  checkOutputs(): void {
    if (this.#outputGuard.findsChange()) throw reuseError(giverBefore(this.plan, this.runners.length));
  }

  /** Whether the failure of an unreadable record keeps its bytes. */
  get keepsRecordBytes(): boolean {
    const first = this.plan.captures[0]!;
    return first.keepsBytes === true || this.#evidence.policyAt(first) !== "asked";
  }

  resetFailureLimit(): void {
    this.#limitCountsFrom = { ...this.#outlet.totals };
  }

  /** Drops the work under way, records no failure for it, and releases what has finished. Takes more afterwards. */
  cancel(reason: unknown): void {
    const firstSlot = this.#outlet.clear();
    const backlog = this.#backlog;
    const call = this.#call;
    this.#epoch++;
    this.#backlog = new Fifo();
    this.#call = new Call();
    this.#ready = [];
    this.#dueBatches = [];
    this.#inFlight = 0;
    for (const runner of this.runners) {
      runner.waiting = 0;
      runner.unpark();
    }
    call.abort(reason);
    const abort = ({ wait, children }: Element): void => {
      wait?.call.abort(reason);
      children?.forEach(abort);
    };
    let mayRelease = true;
    for (let slot = firstSlot; slot; slot = slot.next) {
      if (slot.unfinished > 0) {
        abort(slot.root);
        mayRelease &&= !this.#outlet.isUnbroken;
      } else if (mayRelease) this.#outlet.release(slot.root);
    }
    while (backlog.size > 0) {
      const element = backlog.shift();
      if (element.failure) this.#outlet.release(element);
    }
  }

  /** Does all that can be done now. */
  readonly work = (): void => {
    const host = this.#outlet.host;
    if (this.#working || host === undefined) return;
    this.#hasRoom = false;
    this.#working = true;
    while (this.#isWithinLimit() && !this.#paused && this.#inFlight < this.#concurrency) {
      if (this.#slice?.isOver()) this.#pause(this.#slice);
      else if (this.#dueBatches.length > 0) this.#sendBatch(this.#dueBatches.pop()!);
      else if (this.#ready.length > 0) this.#resume(this.#ready.pop()!);
      else {
        const isFull = this.#outlet.isFull(this.#windowLimit);
        const next = isFull ? undefined : this.#backlog.size > 0 ? this.#backlog.shift() : host.next?.();
        if (next !== undefined) this.#begin(next);
        else if (!(isFull || this.#ended) || !this.#sendStarvedBatch()) {
          this.#hasRoom = !isFull;
          break;
        }
      }
    }
    this.#working = false;
  };

  /**
   * Works from an empty stack, and then tells the host. Each frame under a step lengthens the stacks of its errors,
   * and formatting those is most of what a failure costs.
   */
  workSoon(): void {
    void Promise.resolve()
      .then(this.work)
      .then(() => this.#outlet.host?.changed());
  }

  /** For work that a timer or a promise sets off, which the host cannot know of. */
  #wake(): void {
    if (this.#working) return;
    this.work();
    this.#outlet.host?.changed();
  }

  #pause(slice: TimeSlice): void {
    this.#paused = true;
    slice.next(() => {
      this.#paused = false;
      this.workSoon();
    });
  }

  #isWithinLimit(): boolean {
    if (this.#failureLimit === undefined) return true;
    const error = exceededLimit(this.#failureLimit, this.#outlet.totals, this.#limitCountsFrom);
    if (error) this.#halt(error);
    return !error;
  }

  #halt(error: unknown): void {
    this.cancel(error);
    this.#outlet.host?.halted(error);
  }

  #begin(element: Element): void {
    if (this.#guardsOutputs) this.#outputGuard.passing = element.value;
    if ((!this.#evidence.isIdle || element.capture !== undefined) && !element.failure)
      this.#prepareEvidence(element);
    this.#advance(element);
  }

  #prepareEvidence(element: Element): void {
    const { index } = element;
    const step = this.plan.steps[index]?.name ?? OUTPUT_STEP;
    this.#evidence.begin(element, step, element.capture ?? this.plan.captures[index]!);
  }

  /** A failure that no step threw. */
  #failureAt(element: Element, cause: ElementError): Failure {
    const { index } = element;
    const capture = element.capture ?? this.plan.captures[index]!;
    if (!cause.input)
      this.#evidence.keepInput(element, this.plan.steps[index]?.name ?? cause.step, capture, false);
    return this.#recorder.failureOf(element, capture, cause);
  }

  /** The hot loop: runs an element through steps until it ends or must wait. */
  #advance(element: Element): void {
    const { runners } = this;
    const epoch = this.#epoch;
    const mayCopy = element.capture !== undefined && copiesInputs(element.capture);
    for (let index = element.index; index < runners.length; index++) {
      const runner = runners[index]!;
      const { value } = element;
      runner.inputs++;
      element.snapshot = value;
      if ((mayCopy || element.restartsAtStep || !runner.isPlain) && !this.#prepare(element, runner)) return;

      const { fn } = runner;
      const call = this.#call;
      let result: unknown;
      try {
        result = fn(value, call);
        if (isThenable(result)) return this.#await(element, runner, call, result);
      } catch (error) {
        if (call.used) this.#call = new Call();
        if (epoch === this.#epoch) this.#fail(element, runner, error, 1);
        return;
      }
      if (call.used) this.#call = new Call();
      if (epoch !== this.#epoch || !this.#accept(element, runner, result)) return;
    }
    if (this.#guardsOutputs) this.#outputGuard.watch(element.value);
    this.#outlet.finish(element);
  }

  /** Takes the snapshots that a step needs, and tells whether its function can simply be called. */
  #prepare(element: Element, runner: StepRunner): boolean {
    const capture = element.capture ?? runner.capture;
    this.#evidence.keepInput(element, runner.step.name, capture, runner.retried);
    if (runner.kind === "batch") this.#park(element, runner);
    else if (runner.controlled) this.#attempt([element], runner);
    else return true;
    return false;
  }

  /** Applies a step's result, and tells whether the element goes on. */
  #accept(element: Element, runner: StepRunner, result: unknown): boolean {
    if (runner.kind === "map" || runner.kind === "batch") element.value = result;
    else if (runner.kind === "filter") {
      if (!result) return this.#drop(element, runner);
    } else {
      const values = result as unknown[];
      if (values.length === 0) return this.#drop(element, runner);
      if (values.length > 1) return this.#fanOut(element, runner, values);
      element.value = values[0];
    }
    runner.outputs++;
    element.index++;
    return true;
  }

  #drop(element: Element, runner: StepRunner): false {
    runner.filtered++;
    this.#outlet.totals.filtered++;
    element.children = NO_CHILDREN;
    this.#outlet.finish(element);
    return false;
  }

  #fanOut(parent: Element, runner: StepRunner, values: unknown[]): false {
    const slot = this.#outlet.hold(parent);
    const origin = parent.origin ?? new Origin();
    const { record, capture } = parent;
    const restartsAtStep = this.#evidence.policyAt(capture ?? runner.capture) !== "asked";
    const children = values.map((value, at) => {
      const child = newElement(value, record, origin, true, capture);
      child.index = parent.index + 1;
      child.slot = slot;
      child.restartsAtStep = restartsAtStep;
      if (record) child.path = `${parent.path}.${at}`;
      return child;
    });
    parent.children = children;
    slot.unfinished += children.length - 1;
    runner.outputs += children.length;
    this.#makeReady(children);
    return false;
  }

  #makeReady(elements: readonly Element[]): void {
    for (let index = elements.length - 1; index >= 0; index--) this.#ready.push(elements[index]!);
  }

  #fail(element: Element, runner: StepRunner, error: unknown, attempts: number): void {
    const { name, catchIf, fingerprint } = runner.step;
    const epoch = this.#epoch;
    if (catchIf && !guarded(() => catchIf(error), true)) return this.#halt(error);
    const capture = element.capture ?? runner.capture;
    element.failure = this.#recorder.failureOf(element, capture, {
      step: name,
      error,
      attempts,
      fingerprint,
    });
    runner.failures++;
    if (epoch === this.#epoch) this.#outlet.finish(element);
  }

  #await(element: Element, runner: StepRunner, call: Call, promise: unknown): void {
    const wait = this.#waitFor(element, call);
    this.#checkMayWait(runner);
    if (!call.aborted) {
      this.#call = new Call();
      this.#outlet.hold(element);
      this.#inFlight++;
      runner.waiting++;
    }
    whenSettled(promise, wait.resolve, wait.reject);
  }

  #checkMayWait({ step }: StepRunner): void {
    if (step.promiseMistake !== undefined) this.#halt(new TypeError(step.promiseMistake));
  }

  /** One `Wait` serves all the steps of an element, which saves making its callbacks for each. */
  #waitFor(element: Element, call: Call): Wait {
    const wait: Wait = (element.wait ??= {
      call,
      attempts: 1,
      threw: false,
      result: undefined,
      resolve: (value) => this.#returned(element, false, value),
      reject: (error) => this.#returned(element, true, error),
    });
    wait.call = call;
    return wait;
  }

  #returned(element: Element, threw: boolean, result: unknown): void {
    const wait = element.wait!;
    if (wait.call.aborted) return;
    wait.attempts = 1;
    wait.threw = threw;
    wait.result = result;
    this.#inFlight--;
    this.runners[element.index]!.waiting--;
    if (this.#working || this.#paused || this.#slice?.isOver()) {
      this.#ready.push(element);
      return this.#wake();
    }
    // Mostly it goes straight on to wait for its next step, and then nothing else has changed.
    this.#hasRoom = false;
    this.#working = true;
    this.#resume(element);
    this.#working = false;
    if (this.#inFlight < this.#concurrency) this.#wake();
  }

  #attempt(elements: readonly Element[], runner: StepRunner): void {
    const call = new Call();
    for (const element of elements) {
      this.#outlet.hold(element);
      this.#waitFor(element, call);
    }
    this.#inFlight++;
    runner.waiting++;
    const onPending = (): void => this.#checkMayWait(runner);
    const attempts = new Attempts(runner, elements, this.#clock, onPending, (threw, result, count) => {
      const itemized = runner.kind === "batch" && !threw;
      for (let index = 0; index < elements.length; index++) {
        const wait = elements[index]!.wait!;
        wait.attempts = count;
        wait.result = itemized ? (result as unknown[])[index] : result;
        wait.threw = threw || (itemized && isError(wait.result));
      }
      this.#makeReady(elements);
      this.#inFlight--;
      runner.waiting--;
      this.#wake();
    });
    call.onAbort((reason) => attempts.cancel(reason));
    attempts.begin();
  }

  #resume(element: Element): void {
    const { wait } = element;
    if (wait !== undefined) {
      const runner = this.runners[element.index]!;
      if (wait.threw) return this.#fail(element, runner, wait.result, wait.attempts);
      if (!this.#accept(element, runner, wait.result)) return;
    }
    this.#advance(element);
  }

  /** A parked element takes no share of the concurrency, so batches fill even one element at a time. */
  #park(element: Element, runner: StepRunner): void {
    const { size, maxWaitMs } = runner.step.batch!;
    this.#outlet.hold(element);
    if (runner.parked.push(element) >= size) return this.#sendBatch(runner);
    runner.cancelBatchTimer ??= this.#clock.after(maxWaitMs, () => {
      this.#dueBatches.push(runner);
      this.#wake();
    });
  }

  #sendBatch(runner: StepRunner): void {
    if (runner.parked.length > 0) this.#attempt(runner.unpark(), runner);
  }

  /** Sends the first partial batch, unless an earlier step can still add to it. */
  #sendStarvedBatch(): boolean {
    const runner = this.runners.find(({ parked, waiting }) => parked.length > 0 || waiting > 0);
    if (!runner?.parked.length) return false;
    this.#sendBatch(runner);
    return true;
  }
}
