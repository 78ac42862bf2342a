import type { Plan } from "@spillway/core/internal";
import type { Observable } from "rxjs";

/** The plain source of a stream of outcomes, and the steps between the two. */
export interface Chain {
  readonly source: Observable<unknown>;
  readonly plan: Plan;
}

/**
 * The streams that are nothing but `track` and steps that never wait. A further such step joins their plan, so that
 * one engine runs them all with no outcome or subscriber in between.
 */
export const chains: WeakMap<Observable<unknown>, Chain> = new WeakMap();
