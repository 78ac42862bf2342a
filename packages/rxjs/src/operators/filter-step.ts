import type { StepContext } from "@spillway/core";
import { defineFilter } from "@spillway/core/internal";
import type { StepOperator, StepOptions } from "../host/step-operator.ts";
import { type Synchronous, synchronousStep } from "../host/synchronous-step.ts";

/**
 * Keeps the elements for which `fn` gives a truthy value. A type guard narrows them.
 *
 * @example
 * orders$.pipe(track(), filterStep("Paid", (order) => order.paid));
 */
export function filterStep<T, U extends T>(
  name: string,
  fn: (element: T, step: StepContext) => element is U,
  options?: StepOptions<NoInfer<T>>,
): StepOperator<T, U>;
export function filterStep<T, Verdict>(
  name: string,
  fn: (element: T, step: StepContext) => Synchronous<Verdict>,
  options?: StepOptions<NoInfer<T>>,
): StepOperator<T, T>;
export function filterStep<T>(
  name: string,
  fn: (element: T, step: StepContext) => unknown,
  options?: StepOptions<T>,
): StepOperator<T, T> {
  return synchronousStep<T, T>(defineFilter, name, fn, options);
}
