import type { Outcome } from "@spillway/core";
import {
  SOURCE_GRACE_MS,
  type Cancel,
  type Capture,
  type Clock,
  type Element,
  Engine,
  type EngineHost,
  isThenable,
  Lifecycles,
  newElement,
  type Plan,
} from "@spillway/core/internal";
import { asyncScheduler, type Observable, type Subscriber } from "rxjs";
import { backlogExceeded } from "./backlog.ts";
import { reportLate } from "./late-error.ts";
import { Tracked } from "./tracked.ts";
import { type Diversion, Upstream } from "./upstream.ts";

/** What an operator gives the host of each of its subscriptions. */
export interface Hosted {
  /** Names the operator in errors. */
  readonly label: string;
  readonly plan: Plan;
  readonly maxBacklog: number;
  /** The settings that an output goes on with. */
  captureOf(output: Element): Capture;
}

/** RxJS's own time, which `TestScheduler` makes virtual. */
const clock: Clock = {
  now: () => asyncScheduler.now(),
  after(ms, callback) {
    const scheduled = asyncScheduler.schedule(() => callback(), ms);
    return () => scheduled.unsubscribe();
  },
};

/** Binds one subscription to an engine of its own. */
export class Host implements EngineHost {
  readonly #hosted: Hosted;
  readonly #subscriber: Subscriber<Outcome<unknown>>;
  readonly #diversion: Diversion | undefined;
  readonly #engine: Engine;
  readonly #lifecycles: Lifecycles;
  #upstream: Upstream<never> | undefined;
  /** Where a step has a `flush`: the outcomes that wait for it, once an element has finished. */
  #unflushed: Outcome<unknown>[] | undefined;
  #flushing = false;
  #isSetUp = false;
  #sourceEnded = false;
  #abandoned = false;
  #isOver = false;
  #problem: { readonly error: unknown } | undefined;
  #cancelGrace: Cancel | undefined;

  constructor(hosted: Hosted, subscriber: Subscriber<Outcome<unknown>>) {
    this.#hosted = hosted;
    this.#subscriber = subscriber;
    this.#diversion = Upstream.diversionOf(subscriber);
    const heldKeys = this.#diversion?.heldKeys;
    const bytes = heldKeys ? "default" : "asked";
    this.#engine = new Engine(hosted.plan, { clock, synchronous: true, endless: true, bytes, heldKeys });
    this.#lifecycles = new Lifecycles(this.#engine.runners);
  }

  /** Sets the steps up and subscribes. While a `setup` is pending, elements wait, since a hot source would not. */
  subscribe<T>(source: Observable<T>, next: (value: T) => void): void {
    const observer = {
      next,
      error: (error: unknown) => {
        this.#problem ??= { error };
        this.#endSource();
        if (!this.#isOver) this.#cancelGrace = clock.after(SOURCE_GRACE_MS, () => this.fail(error));
      },
      complete: () => this.#endSource(),
    };
    const upstream = (this.#upstream = new Upstream<T>(observer, this.#subscriber));
    this.#subscriber.add(() => this.#abandon(undefined));
    after(
      () => this.#lifecycles.setup(),
      () => {
        this.#isSetUp = true;
        this.#engine.attach(this);
        if (this.#sourceEnded) this.#engine.end();
        else this.#engine.work();
        this.changed();
      },
      (error) => this.#abandoned || this.fail(error),
    );
    if (!upstream.closed) source.subscribe(upstream);
  }

  push(element: Element): void {
    const engine = this.#engine;
    engine.push(element);
    if (this.#unflushed || this.#sourceEnded) this.changed();
    const { label, maxBacklog } = this.#hosted;
    if (engine.held + (this.#unflushed?.length ?? 0) > maxBacklog)
      this.fail(backlogExceeded(label, maxBacklog));
  }

  /** Passes an earlier step's failure on, in its place where there is an order to keep. */
  pass(outcome: Outcome<unknown> & { ok: false }): void {
    if (this.#engine.isIdle || !this.#hosted.plan.ordered) return this.#subscriber.next(outcome);
    const element = newElement(outcome);
    element.failure = outcome.failure;
    element.index = this.#hosted.plan.steps.length;
    this.push(element);
  }

  /** Drops the work in flight for a newer element. */
  cancelWork(): void {
    if (this.#engine.held > 0) this.#engine.cancel(undefined);
  }

  /** Errors the stream, after giving what has finished. */
  fail(error: unknown): void {
    this.#problem ??= { error };
    this.#abandon(error);
  }

  result(element: Element): void {
    const { failure, value } = element;
    let outcome: Outcome<unknown>;
    if (!failure)
      outcome = new Tracked(value, this.#hosted.captureOf(element), element.origin, element.fannedOut);
    else {
      this.#diversion?.expect(failure);
      outcome =
        element.index < this.#hosted.plan.steps.length ? { ok: false, failure } : (value as typeof outcome);
    }
    if (this.#lifecycles.flushes) (this.#unflushed ??= []).push(outcome);
    else this.#subscriber.next(outcome);
  }

  finished(): void {
    if (this.#lifecycles.flushes) this.#unflushed ??= [];
  }

  halted(error: unknown): void {
    this.fail(error);
  }

  changed(): void {
    if (this.#flushing) return;
    if (this.#unflushed) this.#flush(this.#unflushed);
    else if (this.#abandoned || (this.#sourceEnded && this.#isSetUp && this.#engine.isIdle)) this.#end();
  }

  #endSource(): void {
    this.#sourceEnded = true;
    this.#engine.end();
    this.changed();
  }

  #abandon(reason: unknown): void {
    if (this.#abandoned || this.#isOver) return;
    this.#abandoned = true;
    this.#upstream?.unsubscribe();
    if (!this.#isSetUp) this.#lifecycles.abortSetup(reason);
    this.#engine.cancel(reason);
    this.changed();
  }

  #flush(outcomes: Outcome<unknown>[]): void {
    this.#unflushed = undefined;
    this.#flushing = true;
    after(
      () => this.#lifecycles.flush(),
      () => {
        for (const outcome of outcomes) this.#subscriber.next(outcome);
        this.#flushing = false;
        this.changed();
      },
      (error) => {
        this.fail(error);
        this.#end();
      },
    );
  }

  #end(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.#cancelGrace?.();
    const subscriber = this.#subscriber;
    const finish = (): void => {
      if (!this.#problem) subscriber.complete();
      else if (!subscriber.closed) subscriber.error(this.#problem.error);
      else reportLate(this.#problem.error);
    };
    after(
      () => this.#lifecycles.teardown(),
      finish,
      (error) => {
        this.#problem ??= { error };
        finish();
      },
    );
  }
}

/** Goes on after work that may give a promise, synchronously if it gives none. */
function after(work: () => unknown, done: () => void, failed: (error: unknown) => void): void {
  let result: unknown;
  try {
    result = work();
  } catch (error) {
    return failed(error);
  }
  if (isThenable(result)) result.then(done, failed);
  else done();
}
