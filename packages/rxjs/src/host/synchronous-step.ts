import type { StepContext, StepOptions as CoreStepOptions } from "@spillway/core";
import type { Step } from "@spillway/core/internal";
import { type StepOperator, type StepOptions, stepOperator } from "./step-operator.ts";

/** Refuses a promise at compile time, with the cure as the message. */
export type Synchronous<U> =
  U extends PromiseLike<unknown> ? "a function that gives a promise needs mergeMapStep" : U;

type StepFunction<T> = (element: T, step: StepContext) => unknown;

/** The operator for a step whose function must not give a promise. */
export function synchronousStep<T, U>(
  define: (name: string, fn: StepFunction<T>, options: CoreStepOptions) => Step,
  name: string,
  fn: StepFunction<T>,
  options: StepOptions<T> | undefined,
): StepOperator<T, U> {
  const promiseMistake = `Step "${name}" gave a promise. Use mergeMapStep or concatMapStep, which say how many run at once.`;
  return stepOperator((coreOptions) => ({ ...define(name, fn, coreOptions), promiseMistake }), options);
}
