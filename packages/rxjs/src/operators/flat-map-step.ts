import type { StepContext } from "@spillway/core";
import { defineFlatMap } from "@spillway/core/internal";
import type { StepOperator, StepOptions } from "../host/step-operator.ts";
import { synchronousStep } from "../host/synchronous-step.ts";

/**
 * Turns each element into the items of an iterable. If it throws halfway, none of them goes on.
 *
 * @example
 * orders$.pipe(track(), flatMapStep("Items", (order) => order.items));
 */
export function flatMapStep<T, U>(
  name: string,
  fn: (element: T, step: StepContext) => Iterable<U> & object,
  options?: StepOptions<NoInfer<T>>,
): StepOperator<T, U> {
  return synchronousStep<T, U>(defineFlatMap, name, fn, options);
}
