import type { StandardSchema } from "@spillway/core";
import { defineValidate } from "@spillway/core/internal";
import { type StepOperator, type StepOptions, stepOperator } from "../host/step-operator.ts";

/**
 * Checks each element against a Standard Schema, such as zod's, and goes on with the schema's output.
 *
 * @example
 * bodies$.pipe(track(), validateStep("Check", z.object({ id: z.number() })));
 */
export function validateStep<T, U>(
  name: string,
  schema: StandardSchema<U>,
  options?: StepOptions<NoInfer<T>>,
): StepOperator<T, U> {
  return stepOperator<T, U>((coreOptions) => defineValidate(name, schema, coreOptions), options);
}
