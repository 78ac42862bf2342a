import type { StepContext } from "@spillway/core";
import { type Call, checkFunction, defineStep, isThenable } from "@spillway/core/internal";
import { from, isObservable, type ObservableInput } from "rxjs";
import { type Flow, type StepOperator, type StepOptions, stepOperator } from "./step-operator.ts";
import { valuesOf } from "./values-of.ts";

/** Gives a promise, an observable, or anything else that `mergeMap` takes. */
export type Project<T, Inner extends ObservableInput<unknown>> = (element: T, step: StepContext) => Inner;

/** The operator for a step whose function gives an inner observable. */
export function innerStep<T, U>(
  name: string,
  project: Project<T, ObservableInput<unknown>>,
  options: StepOptions<T> | undefined,
  flow: Flow,
): StepOperator<T, U> {
  checkFunction(`Step "${name}": its second argument`, project);
  const work = (element: unknown, call: Call): unknown => allValuesOf(project(element as T, call), call);
  return stepOperator((coreOptions) => defineStep(name, "flatMap", work, coreOptions), options, flow);
}

function allValuesOf(inner: ObservableInput<unknown>, call: Call): unknown {
  if (!isObservable(inner) && isThenable(inner)) return Promise.resolve(inner).then((value) => [value]);
  if (typeof inner === "string")
    throw new TypeError("The step must give a promise or an observable, not a string.");
  return valuesOf(from(inner), call);
}
