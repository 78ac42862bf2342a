import { restoreSnapshot } from "../coders/snapshot.ts";
import { Call } from "../engine/call.ts";
import type { Cancel } from "../engine/clock.ts";
import { guarded, isThenable, whenSettled } from "../engine/deferred.ts";
import type { Element } from "../engine/element.ts";
import { retryDelayMs } from "../engine/retry.ts";
import type { StepRunner } from "../engine/step-runner.ts";
import { isError } from "../failure/error-snapshot.ts";
import type { Caller } from "./breaker.ts";
import { retryAfterMs } from "./outage.ts";

/** Retries without a delay are synchronous up to here, and then let timers and signals in. */
const MAX_IMMEDIATE_RETRIES = 16;

/** The engine, as attempts see it. They begin with a share of its concurrency. */
export interface AttemptsHost {
  /** A call has given a promise. */
  pending(runner: StepRunner): void;
  /** Gives the share back. The elements go on if `areDone`: each one's `wait` then tells how. */
  leave(runner: StepRunner, elements: readonly Element[], areDone: boolean): void;
  /** Calls back with a share, once one is free. */
  enter(runner: StepRunner, callback: () => void): void;
}

/**
 * The calls for one element or batch that cannot simply be made: they wait for the step's breaker, flush and rate, in
 * that order, and what fails is tried again.
 */
export class Attempts implements Caller {
  firstFailure = 0;
  lastFailure = 0;
  readonly #runner: StepRunner;
  readonly #elements: readonly Element[];
  readonly #host: AttemptsHost;
  #attempt = 0;
  /** The attempts from before an outage, which do not count. */
  #excused = 0;
  /** The breaker's `moment` when the latest call began. */
  #began = 0;
  #isProbe = false;
  #error: unknown;
  /** The attempt under way, from the moment that it waits for its rate. */
  #call: Call | undefined;
  #cancelWait: Cancel | undefined;
  #cancelled = false;

  constructor(runner: StepRunner, elements: readonly Element[], host: AttemptsHost) {
    this.#runner = runner;
    this.#elements = elements;
    this.#host = host;
  }

  get isExcused(): boolean {
    return this.#excused > 0;
  }

  begin(): void {
    const runner = this.#runner;
    if (this.#cancelled || this.#isHeldBack() || !runner.beginAttempt(() => this.begin())) return;
    const call = (this.#call = new Call(this.#attempt + 1));
    const { limiter } = runner.step;
    const { clock } = runner;
    if (!limiter || limiter.tryTake(clock)) return this.#invoke(call);
    // The breaker may open during the wait.
    const invoke = (): unknown => call.aborted || this.#isHeldBack() || this.#invoke(call);
    this.#cancelWait = limiter.wait(clock, clock.keepContext?.(invoke) ?? invoke);
  }

  /** Goes on after a first call that the engine made itself. */
  beginAfter(error: unknown): void {
    this.#attempt = 1;
    this.#failed(error);
  }

  resume(as: "probe" | "usual"): void {
    this.#excused = this.#attempt;
    this.#isProbe = as === "probe";
    this.#host.enter(this.#runner, () => this.begin());
  }

  fail(): void {
    this.#host.enter(this.#runner, () => this.#settle(true, this.#error));
  }

  cancel(reason: unknown): void {
    const call = this.#call;
    this.#cancelled = true;
    this.#leaveCall();
    call?.abort(reason);
  }

  #isHeldBack(): boolean {
    if (!this.#runner.breaker?.isOpen || this.#isProbe) return false;
    this.#leaveCall();
    this.#standAside();
    return true;
  }

  #standAside(): void {
    this.#runner.breaker!.hold(this, this.#attempt === 0);
    this.#endProbe();
    this.#host.leave(this.#runner, this.#elements, false);
  }

  #invoke(call: Call): void {
    const runner = this.#runner;
    const { fn, kind, deadlines } = runner;
    const elements = this.#elements;
    if (this.#attempt++ > 0) runner.retries++;
    this.#began = runner.breaker?.moment ?? 0;
    let result: unknown;
    let pending: boolean;
    try {
      result = fn(kind === "batch" ? elements.map(({ value }) => value) : elements[0]!.value, call);
      pending = isThenable(result);
    } catch (error) {
      return this.#end(call, true, error);
    }
    if (!pending) return this.#end(call, false, result);

    this.#host.pending(runner);
    if (deadlines && !this.#cancelled) {
      const deadline = deadlines.add(() => this.#end(call, true, runner.timeOut(call)));
      this.#cancelWait = () => deadlines.remove(deadline);
    }
    whenSettled(
      result,
      (value) => call.aborted || this.#end(call, false, value),
      (error) => call.aborted || this.#end(call, true, error),
    );
  }

  #end(call: Call, threw: boolean, result: unknown): void {
    if (call !== this.#call) return;
    this.#leaveCall();
    if (threw) return this.#failed(result);
    const { breaker, kind } = this.#runner;
    const items = kind === "batch" ? (result as unknown[]) : [];
    if (breaker && items.length > 0 && items.every((item) => isError(item) && breaker.isOutage(item))) {
      this.#noteOutage(items[0], false);
    } else if (breaker?.isTroubled) breaker.succeeded(this.#began);
    this.#settle(false, result);
  }

  #failed(error: unknown): void {
    const runner = this.#runner;
    const { breaker } = runner;
    const { retry } = runner.step;
    const isOutage = breaker?.isOutage(error) ?? false;
    const attempt = this.#attempt - this.#excused;
    const delay = retry && retryDelayMs(retry, error, attempt);
    const isRepeated =
      isOutage &&
      runner.retried &&
      (delay !== undefined || guarded(() => retry!.retryIf?.(error) ?? true, false));
    if (isOutage) this.#noteOutage(error, isRepeated);
    else breaker?.failedOtherwise();
    const awaitsService = isRepeated && (delay === undefined || breaker!.isOpen);
    if (this.#cancelled) return;
    if (delay === undefined && !awaitsService) return this.#settle(true, error);

    this.#error = error;
    for (const element of this.#elements) {
      if ((element.capture ?? runner.capture).snapshots) element.value = restoreSnapshot(element.snapshot);
    }
    if (awaitsService) this.#standAside();
    else if (delay === 0 && attempt <= MAX_IMMEDIATE_RETRIES) this.begin();
    else this.#cancelWait = this.#runner.clock.after(delay!, () => this.begin());
  }

  #noteOutage(error: unknown, isRepeated: boolean): void {
    const { breaker, step } = this.#runner;
    const { delayMs } = step.retry ?? {};
    const asked =
      typeof delayMs === "function" ? guarded(() => delayMs(error, this.#attempt), undefined) : undefined;
    breaker!.failed(error, {
      mayOpen: !this.isExcused,
      isProbe: this.#isProbe,
      isRepeated,
      waitMs: Number.isFinite(asked) ? asked! : retryAfterMs(error, this.#runner.clock.now()),
    });
    this.lastFailure = breaker!.moment;
    if (this.#attempt - this.#excused === 1) this.firstFailure = this.lastFailure;
  }

  #settle(threw: boolean, result: unknown): void {
    if (this.#cancelled) return;
    const elements = this.#elements;
    const isItemized = this.#runner.kind === "batch" && !threw;
    for (let index = 0; index < elements.length; index++) {
      const wait = elements[index]!.wait!;
      wait.attempts = this.#attempt;
      wait.result = isItemized ? (result as unknown[])[index] : result;
      wait.threw = threw || (isItemized && isError(wait.result));
      wait.isFinal = true;
    }
    this.#endProbe();
    this.#host.leave(this.#runner, elements, true);
  }

  #endProbe(): void {
    if (this.#isProbe) this.#runner.breaker!.probeEnded();
    this.#isProbe = false;
  }

  #leaveCall(): void {
    if (this.#call) this.#runner.endAttempt();
    this.#cancelWait?.();
    this.#call = this.#cancelWait = undefined;
  }
}
