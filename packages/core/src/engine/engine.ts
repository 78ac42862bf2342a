import { Attempts, type AttemptsHost } from "../attempts/attempts.ts";
import { type OutageOptions, Outages } from "../attempts/outages.ts";
import { type KeyOptions, Lanes } from "../keys/lanes.ts";
import { Admission } from "./admission.ts";
import { Batches } from "./batches.ts";
import { Call } from "./call.ts";
import { type Clock, systemClock } from "./clock.ts";
import { guarded, isThenable, whenSettled } from "./deferred.ts";
import { childrenOf, type Element, type Wait } from "./element.ts";
import { type BytesPolicy, Evidence } from "./evidence.ts";
import { FailureLimiter } from "./failure-limit.ts";
import { Fifo } from "./fifo.ts";
import type { EngineHost } from "./host.ts";
import { Outlet } from "./outlet.ts";
import { copiesInputs, giverBefore, type Plan } from "./plan.ts";
import { type ElementError, Recorder, type RecorderOptions } from "./recorder.ts";
import { ReuseGuard, reuseError } from "./reuse-guard.ts";
import type { Stats } from "./stats.ts";
import { StepRunner } from "./step-runner.ts";
import { TimeSlice } from "./time-slice.ts";

/** Options of an {@link Engine}. */
export interface EngineOptions extends RecorderOptions, OutageOptions, KeyOptions {
  readonly clock?: Clock;
  /** Never yields to the event loop, for a host that promises synchronous results. */
  readonly synchronous?: boolean;
  /** Which bytes failures keep: by default, only those that the plan asks for. */
  readonly bytes?: BytesPolicy | undefined;
}

const NO_CHILDREN: readonly Element[] = [];

/**
 * Moves elements through the steps of a plan. It works by callbacks, so that a synchronous step costs no promise,
 * and from a loop, so that no backlog deepens the stack. It makes each first call itself, and leaves whatever must
 * wait to batches, lanes and attempts.
 */
export class Engine {
  readonly plan: Plan;
  readonly runners: readonly StepRunner[];
  readonly evidence: Evidence;
  readonly #slice: TimeSlice | undefined;
  readonly #concurrency: number;
  readonly #outlet: Outlet;
  readonly #admission: Admission;
  readonly #batches: Batches;
  readonly #outages: Outages;
  readonly #recorder: Recorder;
  readonly #limiter: FailureLimiter | undefined;
  readonly #lanes: Lanes | undefined;
  readonly #keyIndex: number;
  /** A synchronous host needs none, since it passes each output on before the next is made. */
  readonly #outputGuard: ReuseGuard | undefined;

  /** Elements that can go on. A stack, so that children go depth first. */
  #ready: Element[] = [];
  /** Other work that needs a share of the concurrency. */
  #due = new Fifo<() => void>();
  #inFlight = 0;
  /** Serves call after call, until one keeps it. */
  #call = new Call();
  /** Counts cancellations, since a step's own code can cause one. */
  #epoch = 0;
  #working = false;
  /** Whether an element pushed now would begin at once. */
  #hasRoom = false;
  #yielding = false;
  #dropsWaiting = false;

  constructor(plan: Plan, options: EngineOptions = {}) {
    const { clock = systemClock, synchronous, bytes = "asked", endless = false } = options;
    const halt = (error: unknown): void => this.#halt(error);
    this.plan = plan;
    this.runners = plan.steps.map((step, index) => new StepRunner(step, plan.captures[index]!, clock));
    this.evidence = new Evidence(plan, bytes);
    this.#slice = synchronous ? undefined : new TimeSlice();
    this.#outputGuard = synchronous ? undefined : new ReuseGuard();
    this.#concurrency = plan.concurrency;
    this.#limiter = plan.failureLimit && new FailureLimiter(plan.failureLimit, endless);
    this.#outlet = new Outlet(releasesInOrder(plan), this.#limiter);
    this.#admission = new Admission(plan, this.#outlet);
    this.#recorder = new Recorder(this.evidence, options);
    this.#outages = new Outages(this.runners, options, {
      clock,
      halt,
      hasEnded: () => this.#admission.hasEnded,
      behindKeys: () => this.#lanes?.waiting ?? 0,
    });
    this.#batches = new Batches(plan, this.runners, {
      clock,
      halt,
      send: (elements, runner) => this.#attempts(elements, runner).begin(),
      whenFree: (callback) => this.#whenFree(callback),
    });
    this.#keyIndex = plan.key?.index ?? -1;
    this.#lanes =
      plan.key &&
      new Lanes(plan, options, {
        halt,
        wake: () => this.#wake(),
        park: (element) => this.#park(element),
        resume: (element) => this.#ready.push(Object.assign(element, { wait: undefined })),
        fail: (element, cause) => {
          this.#failAt(element, cause);
          this.#outlet.finish(element);
        },
      });
  }

  get stats(): Stats {
    return { ...this.#outlet.totals, steps: this.runners.map((runner) => runner.stats) };
  }

  /** How many pushed elements have not been released. */
  get held(): number {
    return this.#admission.waiting + this.#outlet.held;
  }

  get isIdle(): boolean {
    return !this.#working && this.held === 0;
  }

  /** Sets the host that the next `work` is for. Elements pushed before that wait. */
  attach(host: EngineHost): void {
    this.#outlet.host = host;
    this.#admission.hasEnded = this.#dropsWaiting = false;
    this.#outages.turnOff(false);
  }

  /** Takes an element. One whose `failure` is set only keeps its place in the order. */
  push(element: Element): void {
    if (!this.#hasRoom) {
      this.#admission.push(element);
      return this.work();
    }
    this.#hasRoom = false;
    this.#working = true;
    if (this.#begin(element)) this.#advance(element);
    this.#working = false;
    if (this.held > 0 || this.#limiter !== undefined || this.#slice !== undefined) this.work();
    else this.#hasRoom = true;
  }

  /** Says that the host's source has ended, so that no partial batch waits for more. */
  end(): void {
    this.#admission.hasEnded = true;
    this.work();
  }

  /** Waits for no outage or busy key any longer. What waits is dropped if the source will give it again, and else runs now. */
  stopWaiting(canDrop: boolean): void {
    if (!canDrop) return this.#outages.turnOff(true);
    this.#dropsWaiting = true;
    const lanes = this.#lanes;
    // Not at once, since a step may be the caller.
    if (lanes) this.#due.push(() => this.#outlet.dropLast((elements) => lanes.dropLast(elements)));
  }

  /** Makes an element that has not begun a failure, under the settings at its place. Push it afterwards. */
  reject(element: Element, cause: ElementError): void {
    if (!cause.input) this.evidence.begin(element);
    this.#failAt(element, cause);
    element.index = this.runners.length;
  }

  /** Turns an output that has been released into a failure. Gives the function that undoes it. */
  refuse(element: Element, cause: ElementError): () => void {
    const { totals } = this.#outlet;
    this.#failAt(element, cause);
    totals.outputs--;
    totals.failures++;
    this.work();
    return () => {
      this.#lanes?.held.settle([element.failure!]);
      element.failure = undefined;
      totals.outputs++;
      totals.failures--;
    };
  }

  /** From now on releases only the unbroken run of finished elements, as a position needs. */
  keepUnbroken(): void {
    if (!this.plan.ordered) this.#admission.widen();
    this.#outlet.keepUnbroken();
  }

  /** Throws if an output has changed since it finished. Call it before each batch is stored. */
  checkOutputs(): void {
    if (this.#outputGuard?.findsChange()) throw reuseError(giverBefore(this.plan, this.runners.length));
  }

  /** Drops the work under way, records no failure for it, and releases what has finished. Takes more afterwards. */
  cancel(reason: unknown): void {
    const call = this.#call;
    const backlog = this.#admission.clear();
    this.#epoch++;
    this.#call = new Call();
    this.#ready = [];
    this.#due = new Fifo();
    this.#inFlight = 0;
    this.#batches.clear();
    this.#lanes?.clear();
    for (const runner of this.runners) runner.clear();
    this.#outlet.cancel(reason, call);
    while (backlog.size > 0) {
      const element = backlog.shift();
      if (element.failure) this.#outlet.release(element);
    }
  }

  /** Does all that can be done now. */
  readonly work = (): void => {
    if (this.#working || this.#outlet.host === undefined) return;
    const admission = this.#admission;
    this.#hasRoom = false;
    this.#working = true;
    while (this.#isWithinLimit() && !this.#yielding && this.#inFlight < this.#concurrency) {
      if (this.#slice?.isOver()) this.#yield(this.#slice);
      else if (this.#due.size > 0) this.#due.shift()();
      else if (this.#ready.length > 0) {
        const ready = this.#ready.pop()!;
        if (this.#resume(ready)) this.#advance(ready);
      } else {
        const isFull = admission.isFull(false) && admission.isFull(this.#outages.wantFresh);
        const next = isFull ? undefined : admission.next();
        if (next !== undefined) {
          if (this.#begin(next)) this.#advance(next);
        } else if (!this.#unblock(isFull || admission.hasEnded)) {
          this.#hasRoom = !isFull;
          break;
        }
      }
    }
    if (this.#inFlight === 0) for (const runner of this.runners) runner.deadlines?.rest();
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

  #whenFree(callback: () => void): void {
    this.#due.push(callback);
    this.#wake();
  }

  #yield(slice: TimeSlice): void {
    this.#yielding = true;
    slice.next(() => {
      this.#yielding = false;
      this.workSoon();
    });
  }

  /** Ends a wait for further elements when none can come. Tells whether that has set anything going. */
  #unblock(isStarved: boolean): boolean {
    if ((isStarved || !!this.#lanes?.waiting) && this.#batches.sendStarved()) return true;
    if (!isStarved || this.#inFlight > 0 || !this.#outages.holdAny) return false;
    if (!this.#dropsWaiting) return this.#outages.failWaiting();
    this.cancel(undefined);
    return true;
  }

  #isWithinLimit(): boolean {
    const error = this.#limiter?.check(this.#outlet.totals);
    if (error) this.#halt(error);
    return error === undefined;
  }

  #halt(error: unknown): void {
    this.cancel(error);
    this.#outlet.host?.halted(error);
    // A timer or a lookup may be the caller.
    if (!this.#working) this.#outlet.host?.changed();
  }

  /** Tells whether the element goes on now. Its caller advances it, so that this is no frame of a step's errors. */
  #begin(element: Element): boolean {
    if (element.failure) {
      this.#outlet.finish(element);
      return false;
    }
    if (this.#outputGuard) this.#outputGuard.passing = element.value;
    if (!this.evidence.isIdle || element.capture !== undefined) this.evidence.begin(element);
    return this.#lanes === undefined || this.#lanes.begin(element);
  }

  /** The hot loop: runs an element through steps until it ends or must wait. */
  #advance(element: Element): void {
    const { runners } = this;
    const epoch = this.#epoch;
    const mayCopy = element.capture !== undefined && copiesInputs(element.capture);
    for (let index = element.index; index < runners.length; index++) {
      if (index === this.#keyIndex && element.lane === undefined && !this.#lanes!.arrive(element)) return;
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
        if (epoch === this.#epoch) this.#firstCallFailed(element, runner, error);
        return;
      }
      if (call.used) this.#call = new Call();
      if (epoch !== this.#epoch) return;
      if (runner.breaker?.isTroubled) runner.breaker.succeeded();
      if (!this.#accept(element, runner, result)) return;
    }
    if (this.#keyIndex === runners.length && element.lane === undefined && !this.#lanes!.arrive(element))
      return;
    this.#outputGuard?.watch(element.value);
    this.#finish(element);
  }

  /** Takes the snapshots that a step needs, and tells whether its function can simply be called. */
  #prepare(element: Element, runner: StepRunner): boolean {
    this.evidence.keepInput(element, runner.step.name, element.capture ?? runner.capture, runner.retried);
    if (runner.kind === "batch") {
      this.#outlet.hold(element);
      this.#batches.add(element, runner);
    } else if (runner.takeTurn()) return true;
    else {
      this.#park(element);
      this.#attempts([element], runner).begin();
    }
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
    this.#finish(element);
    return false;
  }

  #fanOut(parent: Element, runner: StepRunner, values: unknown[]): false {
    const slot = this.#outlet.hold(parent);
    const children = childrenOf(parent, values, this.evidence.keepsBytesAt(parent.capture ?? runner.capture));
    slot.unfinished += children.length - 1;
    runner.outputs += children.length;
    if (this.#lanes?.fanOut(parent, children) ?? true) this.#makeReady(children);
    return false;
  }

  #finish(element: Element): void {
    this.#outlet.finish(element);
    this.#lanes?.finished(element);
  }

  #makeReady(elements: readonly Element[]): void {
    for (let index = elements.length - 1; index >= 0; index--) this.#ready.push(elements[index]!);
  }

  #firstCallFailed(element: Element, runner: StepRunner, error: unknown): void {
    if (runner.retried || runner.breaker?.isOutage(error))
      return this.#attempts([element], runner).beginAfter(error);
    runner.breaker?.failedOtherwise();
    this.#fail(element, runner, error, 1);
  }

  #fail(element: Element, runner: StepRunner, error: unknown, attempts: number): void {
    const { name, catchIf, fingerprint } = runner.step;
    const epoch = this.#epoch;
    if (catchIf && !guarded(() => catchIf(error), true)) return this.#halt(error);
    this.#record(element, { step: name, error, attempts, fingerprint });
    runner.failures++;
    if (epoch === this.#epoch) this.#finish(element);
  }

  /** For a failure that no step threw. */
  #failAt(element: Element, cause: ElementError): void {
    if (!cause.input) this.evidence.keepInputHere(element);
    this.#record(element, cause);
  }

  #record(element: Element, cause: ElementError): void {
    const lanes = this.#lanes;
    const capture = element.capture ?? this.plan.captures[element.index]!;
    element.failure = this.#recorder.failureOf(
      element,
      capture,
      lanes ? { ...cause, key: lanes.keyOf(element) } : cause,
    );
    lanes?.failed(element.failure);
  }

  #await(element: Element, runner: StepRunner, call: Call, promise: unknown): void {
    const wait = this.#waitFor(element, call);
    this.#checkMayWait(runner);
    const reuse = this.#reuseBy(element);
    if (reuse) this.#halt(reuse);
    if (!call.aborted) {
      this.#call = new Call();
      this.#outlet.hold(element);
      this.#inFlight++;
      runner.waiting++;
      wait.began = runner.breaker?.moment ?? 0;
      wait.deadline = runner.deadlines?.add(() => this.#timedOut(element, runner, call));
    }
    whenSettled(promise, wait.resolve, wait.reject);
  }

  /** The error for an element that must wait with an object which has changed under the one before it. */
  #reuseBy(element: Element): TypeError | undefined {
    if (!this.runners[element.index]?.inputGuard.findsChange(element)) return undefined;
    return reuseError(giverBefore(this.plan, element.index));
  }

  /** For an element that waits for its key or its rate. Whoever has put it there finishes before the run halts. */
  #park(element: Element): void {
    this.#outlet.hold(element);
    const reuse = this.#reuseBy(element);
    if (reuse) this.#due.push(() => this.#halt(reuse));
  }

  #checkMayWait({ step }: StepRunner): void {
    if (step.promiseMistake !== undefined) this.#halt(new TypeError(step.promiseMistake));
  }

  #timedOut(element: Element, runner: StepRunner, call: Call): void {
    // A new one, since the call's promise may still settle the old.
    element.wait = undefined;
    this.#waitFor(element, new Call()).reject(runner.timeOut(call));
  }

  /** One `Wait` serves all the steps of an element, which saves making its callbacks for each. */
  #waitFor(element: Element, call: Call): Wait {
    const wait: Wait = (element.wait ??= {
      call,
      attempts: 1,
      began: 0,
      threw: false,
      isFinal: false,
      result: undefined,
      deadline: undefined,
      resolve: (value) => this.#returned(element, wait, false, value),
      reject: (error) => this.#returned(element, wait, true, error),
    });
    wait.call = call;
    return wait;
  }

  #returned(element: Element, wait: Wait, threw: boolean, result: unknown): void {
    if (wait.call.aborted) return;
    const runner = this.runners[element.index]!;
    if (wait.deadline) runner.deadlines!.remove(wait.deadline);
    wait.threw = threw;
    wait.isFinal = false;
    wait.result = result;
    this.#inFlight--;
    runner.waiting--;
    if (this.#working || this.#yielding || this.#slice?.isOver()) {
      this.#ready.push(element);
      return this.#wake();
    }
    // Mostly it goes straight on to wait for its next step, and then nothing else has changed.
    this.#hasRoom = false;
    this.#working = true;
    if (this.#resume(element)) this.#advance(element);
    this.#working = false;
    if (this.#inFlight < this.#concurrency) this.#wake();
  }

  /** Takes in the end of an element's wait, and tells whether it goes on. */
  #resume(element: Element): boolean {
    const { wait } = element;
    if (wait === undefined) return true;
    const runner = this.runners[element.index]!;
    if (!wait.threw) {
      if (!wait.isFinal && runner.breaker?.isTroubled) runner.breaker.succeeded(wait.began);
      return this.#accept(element, runner, wait.result);
    }
    if (wait.isFinal) this.#fail(element, runner, wait.result, wait.attempts);
    else this.#firstCallFailed(element, runner, wait.result);
    return false;
  }

  /** Gives elements a share of the concurrency, and the attempts that hold it. */
  #attempts(elements: readonly Element[], runner: StepRunner): Attempts {
    const call = new Call();
    for (const element of elements) {
      this.#outlet.hold(element);
      this.#waitFor(element, call);
    }
    this.#inFlight++;
    runner.waiting++;
    const attempts = new Attempts(runner, elements, this.#attemptsHost);
    call.onAbort((reason) => attempts.cancel(reason));
    return attempts;
  }

  readonly #attemptsHost: AttemptsHost = {
    pending: (runner) => this.#checkMayWait(runner),
    leave: (runner, elements, areDone) => {
      if (areDone) this.#makeReady(elements);
      this.#inFlight--;
      runner.waiting--;
      this.#wake();
    },
    enter: (runner, callback) =>
      this.#whenFree(() => {
        this.#inFlight++;
        runner.waiting++;
        callback();
      }),
  };
}

/** A source element that fans out into several keys could otherwise be overtaken by a later one with one of them. */
function releasesInOrder({ ordered, key, steps }: Plan): boolean {
  return ordered || (!!key && steps.slice(0, key.index).some(({ kind }) => kind === "flatMap"));
}
