import { checkCount } from "@spillway/core/internal";
import type { ObservableInput, ObservedValueOf } from "rxjs";
import { innerStep, type Project } from "../host/inner-step.ts";
import type { StepOperator, StepOptions } from "../host/step-operator.ts";

/** Options of {@link mergeMapStep}. */
export interface MergeMapStepOptions<T> extends StepOptions<T> {
  /** How many inners run at once. As with `mergeMap`, there is no limit by default. */
  readonly concurrency?: number | undefined;
}

/**
 * Like `mergeMap`, for a promise or an observable. An inner's values are held until it completes, and one that
 * errors is one failure.
 *
 * @example
 * ids$.pipe(track(), mergeMapStep("Fetch", (id, { signal }) => fetchOrder(id, signal), { concurrency: 8 }));
 */
export function mergeMapStep<T, Inner extends ObservableInput<unknown>>(
  name: string,
  project: Project<T, Inner>,
  { concurrency = Infinity, ...options }: MergeMapStepOptions<NoInfer<T>> = {},
): StepOperator<T, ObservedValueOf<Inner>> {
  if (concurrency !== Infinity) checkCount(`Step "${name}": concurrency`, concurrency);
  return innerStep(name, project, options, { concurrency, ordered: false });
}
