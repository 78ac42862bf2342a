import type { StepContext } from "@spillway/core";
import { defineMap } from "@spillway/core/internal";
import type { StepOperator, StepOptions } from "../host/step-operator.ts";
import { type Synchronous, synchronousStep } from "../host/synchronous-step.ts";

/**
 * Turns each element into one other. A throw becomes a failure, and the stream goes on.
 *
 * @example
 * lines$.pipe(track(), mapStep("Parse", (line) => JSON.parse(line)));
 */
export function mapStep<T, U>(
  name: string,
  fn: (element: T, step: StepContext) => Synchronous<U>,
  options?: StepOptions<NoInfer<T>>,
): StepOperator<T, U> {
  return synchronousStep<T, U>(defineMap, name, fn, options);
}
