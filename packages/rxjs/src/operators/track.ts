import type { Outcome } from "@spillway/core";
import { type CaptureSettings, newCapture, newPlan, withSettings } from "@spillway/core/internal";
import { map, type OperatorFunction } from "rxjs";
import { chains } from "../host/fusion.ts";
import { Tracked } from "../host/tracked.ts";

/** What the failures of the next steps record: the composer's settings. */
export type TrackOptions<T> = CaptureSettings<T>;

/**
 * Turns values into outcomes, which is what the step operators take.
 *
 * @example
 * lines$.pipe(track(), mapStep("Parse", parse), divertFailures(queue));
 */
export function track<T>(options: TrackOptions<NoInfer<T>> = {}): OperatorFunction<T, Outcome<T>> {
  const capture = withSettings(newCapture({ atSource: true }), options);
  const plan = newPlan([], { captures: [capture] });
  return (source) => {
    const outcomes = source.pipe(map((value) => new Tracked(value, capture, undefined, false)));
    chains.set(outcomes, { source, plan });
    return outcomes;
  };
}
