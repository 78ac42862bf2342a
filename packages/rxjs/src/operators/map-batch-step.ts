import type { BatchOptions, StepContext } from "@spillway/core";
import {
  andThen,
  type Call,
  checkCount,
  checkFunction,
  defineBatch,
  type NotError,
} from "@spillway/core/internal";
import { isObservable, last, type Observable } from "rxjs";
import { type StepOperator, type StepOptions, stepOperator } from "../host/step-operator.ts";
import { valuesOf } from "../host/values-of.ts";

/** Options of {@link mapBatchStep}. */
export interface MapBatchStepOptions<T> extends BatchOptions, StepOptions<T> {
  /** How many calls run at once: 1 by default. Results keep the source's order. */
  readonly concurrency?: number | undefined;
}

/**
 * Turns an array of elements into an array as long: at once, or as a promise's value or an observable's last. An
 * `Error` in it fails that element alone; a throw or a wrong length fails each.
 *
 * @example
 * ids$.pipe(track(), mapBatchStep("Look up", (ids) => lookUp(ids), { size: 100, maxWaitMs: 50 }));
 */
export function mapBatchStep<T, U>(
  name: string,
  fn: (
    elements: T[],
    step: StepContext,
  ) => readonly U[] | PromiseLike<readonly U[]> | Observable<readonly U[]>,
  { concurrency = 1, ...options }: MapBatchStepOptions<NoInfer<T>>,
): StepOperator<T, NotError<U>> {
  checkCount(`Step "${name}": concurrency`, concurrency);
  checkFunction(`Step "${name}": its second argument`, fn);
  const work = (elements: T[], call: StepContext): unknown => {
    const results = fn(elements, call);
    if (!isObservable(results)) return results;
    return andThen<unknown>(
      valuesOf(results.pipe(last()), call as Call),
      (values) => (values as unknown[])[0],
    );
  };
  return stepOperator<T, NotError<U>>(
    (coreOptions) => defineBatch(name, work, coreOptions as BatchOptions),
    options,
    {
      concurrency,
    },
  );
}
