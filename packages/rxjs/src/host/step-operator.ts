import type { CoderOf, Outcome, StepOptions as CoreStepOptions } from "@spillway/core";
import {
  type Capture,
  captureAfter,
  newCapture,
  newPlan,
  type Step,
  withSettings,
  withStep,
} from "@spillway/core/internal";
import { Observable, type OperatorFunction } from "rxjs";
import { type BacklogOptions, checkedBacklog } from "./backlog.ts";
import { Host, type Hosted } from "./engine-host.ts";
import { chains } from "./fusion.ts";
import { planObservable } from "./plan-observable.ts";
import { isOutcome, notTracked, Tracked } from "./tracked.ts";

/** Options of a step operator: the composer's step options, and these. */
export interface StepOptions<T> extends CoreStepOptions, BacklogOptions {
  /** The coder of this step's input, and of what it lets through if it is a filter. */
  readonly coder?: CoderOf<T> | undefined;
}

/** An operator that takes outcomes of `T` and gives outcomes of `U`. */
export type StepOperator<T, U> = OperatorFunction<Outcome<T>, Outcome<U>>;

/** How a step takes its elements: by default one at a time, in order. */
export interface Flow {
  readonly concurrency?: number;
  readonly ordered?: boolean;
  /** A new element cancels the one in flight. */
  readonly switches?: boolean;
}

/** The operator for one step. `define` gets the options that are core's. */
export function stepOperator<T, U>(
  define: (options: CoreStepOptions) => Step,
  { coder, maxBacklog, ...options }: StepOptions<T> = {},
  { concurrency = 1, ordered = true, switches = false }: Flow = {},
): StepOperator<T, U> {
  const step = define(options);
  const label = `Step "${step.name}"`;
  // A stream's elements nearly always share their settings, so each change to them is worked out once.
  const withCoder = coder && remembered((capture) => withSettings(capture, { coder }));
  withCoder?.(newCapture());
  const next = remembered((capture) => captureAfter(step, capture));
  const hosted: Hosted = {
    label,
    plan: newPlan([step], { concurrency, ordered }),
    maxBacklog: checkedBacklog(label, maxBacklog),
    captureOf: (output) => next(output.capture!),
  };

  const neverWaits = (step.kind === "map" || step.kind === "filter") && !step.retry && !step.limiter;

  return (source) => {
    const chain = neverWaits && chains.get(source);
    if (chain) {
      const plan = withStep(chain.plan, step, withCoder?.(chain.plan.captures.at(-1)!));
      const outcomes = planObservable<U>(chain.source, plan, label, hosted.maxBacklog);
      chains.set(outcomes, { source: chain.source, plan });
      return outcomes;
    }
    return new Observable((subscriber) => {
      const host = new Host(hosted, subscriber);
      host.subscribe(source, (outcome) => {
        if (!isOutcome(outcome)) return host.fail(notTracked(label));
        if (!outcome.ok) return host.pass(outcome);
        const element = Tracked.toElement(outcome);
        if (withCoder) element.capture = withCoder(element.capture!);
        if (switches) host.cancelWork();
        host.push(element);
      });
    });
  };
}

function remembered(derive: (capture: Capture) => Capture): (capture: Capture) => Capture {
  let from: Capture | undefined;
  let derived: Capture;
  return (capture) => (capture === from ? derived : (derived = derive((from = capture))));
}
