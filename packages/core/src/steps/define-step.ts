import { type BreakerOptions, checkBreaker } from "../attempts/breaker.ts";
import { checkKeys, checkRange } from "../engine/check-option.ts";
import type { Step } from "../engine/plan.ts";
import { RateLimiter, type RateOptions } from "../engine/rate-limiter.ts";
import { DELIVERY_STEP, HELD_STEP, OUTPUT_STEP, SOURCE_STEP } from "../engine/reserved-steps.ts";
import { checkRetry, type RetryOptions } from "../engine/retry.ts";

/** The options that every step takes. */
export interface StepOptions {
  /** Tries again, each time with the element as it was. */
  readonly retry?: RetryOptions | undefined;
  /** Fails an attempt that takes longer with a `TimeoutError`, and aborts its signal. */
  readonly timeoutMs?: number | undefined;
  /** Limits the calls of this step in this process, retries included. Waiting is outside the timeout. */
  readonly rate?: RateOptions | undefined;
  /** Pauses the step while the service that it calls is down. On by default in jobs and `consume`. */
  readonly breaker?: BreakerOptions | boolean | undefined;
  /** Which errors become failures. One that it declines, after any retries, rejects the run. */
  readonly catchIf?: ((error: unknown) => boolean) | undefined;
  /** Replaces the message's part in grouping failures by cause. */
  readonly fingerprint?: ((error: unknown) => string | undefined) | undefined;
}

/** Checks a step's name and options, and describes it for the engine. */
export function defineStep(
  name: string,
  kind: Step["kind"],
  work: Step["work"],
  options: StepOptions = {},
): Step {
  if (typeof name !== "string" || name.trim() === "") {
    throw new TypeError("A step's first argument must be its name, which its failures and replay go by.");
  }
  const label = `Step "${name}"`;
  if ([SOURCE_STEP, DELIVERY_STEP, HELD_STEP, OUTPUT_STEP].includes(name)) {
    throw new TypeError(`${label}: this name is reserved. Choose another.`);
  }
  checkKeys(label, options, ["retry", "timeoutMs", "rate", "breaker"], ["catchIf", "fingerprint"]);
  const { retry, timeoutMs, rate, breaker, catchIf, fingerprint } = options;
  if (retry !== undefined) checkRetry(`${label}: retry`, retry);
  if (timeoutMs !== undefined) checkRange(`${label}: timeoutMs`, timeoutMs, 1);
  if (breaker !== undefined) checkBreaker(`${label}: breaker`, breaker);
  const limiter = rate === undefined ? undefined : new RateLimiter(`${label}: rate`, rate);
  return {
    name,
    kind,
    work,
    retry: retry && { ...retry },
    timeoutMs,
    limiter,
    breaker,
    catchIf,
    fingerprint,
  };
}
