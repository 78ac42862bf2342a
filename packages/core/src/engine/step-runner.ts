import type { Breaker } from "../attempts/breaker.ts";
import { Deadlines } from "../attempts/deadlines.ts";
import { Call } from "./call.ts";
import type { Clock } from "./clock.ts";
import { andThen, isThenable } from "./deferred.ts";
import { TimeoutError } from "./errors.ts";
import { type Capture, copiesInputs, type Lifecycle, type Step, type StepFunction } from "./plan.ts";
import { InputGuard } from "./reuse-guard.ts";
import type { StepStats } from "./stats.ts";

/** One step within one run: its counts, its state from `setup`, and whether a call may begin. */
export class StepRunner {
  readonly step: Step;
  readonly kind: Step["kind"];
  readonly capture: Capture;
  readonly clock: Clock;
  readonly deadlines: Deadlines | undefined;
  readonly inputGuard: InputGuard = new InputGuard();
  breaker: Breaker | undefined;
  readonly retried: boolean;
  /** Whether there is nothing to do but call its function. */
  isPlain: boolean;
  fn: StepFunction;
  inputs = 0;
  outputs = 0;
  filtered = 0;
  failures = 0;
  retries = 0;
  /** Elements or batches that wait for it. */
  waiting = 0;
  readonly #lifecycle: Lifecycle | undefined;
  #state: { readonly value: unknown } | undefined;
  #attemptsUnderWay = 0;
  #whenQuiet: (() => void) | undefined;
  #afterFlush: (() => void)[] | undefined;

  constructor(step: Step, capture: Capture, clock: Clock) {
    const { work } = step;
    this.step = step;
    this.kind = step.kind;
    this.capture = capture;
    this.#lifecycle = typeof work === "function" ? undefined : work;
    this.fn = typeof work === "function" ? work : work.bind(undefined);
    this.retried = (step.retry?.attempts ?? 1) > 1;
    this.clock = clock;
    this.deadlines = step.timeoutMs === undefined ? undefined : new Deadlines(step.timeoutMs, clock);
    this.isPlain = this.#needsNoPreparing;
  }

  get stats(): StepStats {
    const { inputs, outputs, filtered, failures, retries } = this;
    return { name: this.step.name, inputs, outputs, filtered, failures, retries };
  }

  get flushes(): boolean {
    return this.#lifecycle?.flush !== undefined;
  }

  get #needsNoPreparing(): boolean {
    const { step, retried, flushes, capture } = this;
    return !retried && !flushes && !step.limiter && step.kind !== "batch" && !copiesInputs(capture);
  }

  notePause(isPaused: boolean): void {
    this.isPlain = !isPaused && this.#needsNoPreparing;
  }

  /** Takes a turn for a call that may begin now and need not be counted for a flush. */
  takeTurn(): boolean {
    return !this.flushes && !this.breaker?.isOpen && (this.step.limiter?.tryTake(this.clock) ?? true);
  }

  /** Aborts a call that has taken too long, and gives its error. */
  timeOut(call: Call): TimeoutError {
    const error = new TimeoutError(`Step "${this.step.name}" timed out after ${this.step.timeoutMs} ms.`);
    call.abort(error);
    return error;
  }

  /** Forgets the calls under way. */
  clear(): void {
    this.waiting = 0;
    this.inputGuard.clear();
    this.deadlines?.clear();
    this.breaker?.clear();
  }

  setup(call: Call): unknown {
    const lifecycle = this.#lifecycle;
    if (!lifecycle) return undefined;
    return andThen(lifecycle.setup(call), (value) => {
      this.#state = { value };
      this.fn = lifecycle.bind(value);
    });
  }

  teardown(): unknown {
    const state = this.#state;
    this.#state = undefined;
    return state && this.#lifecycle?.teardown(state.value, new Call());
  }

  /** Never overlaps an attempt, or a `flush` that empties a buffer would lose what was added meanwhile. */
  flush(): unknown {
    const flush = this.#lifecycle?.flush;
    const state = this.#state;
    if (!flush || !state) return undefined;
    const held: (() => void)[] = (this.#afterFlush = []);
    const reopen = (): void => {
      this.#afterFlush = this.#whenQuiet = undefined;
      for (const resume of held) resume();
    };
    const quiet = this.#attemptsUnderWay > 0 && new Promise<void>((resolve) => (this.#whenQuiet = resolve));
    let flushed: unknown;
    try {
      flushed = andThen<unknown>(quiet, () => flush(state.value, new Call()));
      return isThenable(flushed) ? Promise.resolve(flushed).finally(reopen) : undefined;
    } finally {
      if (!isThenable(flushed)) reopen();
    }
  }

  /** Whether an attempt may begin. If not, `retry` is called when the flush is over. */
  beginAttempt(retry: () => void): boolean {
    if (this.#afterFlush) this.#afterFlush.push(retry);
    else this.#attemptsUnderWay++;
    return !this.#afterFlush;
  }

  endAttempt(): void {
    if (--this.#attemptsUnderWay === 0) this.#whenQuiet?.();
  }
}
