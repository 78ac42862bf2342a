import type { CollectionComposer, Outcome } from "@spillway/core";
import { checkKeys, planOf } from "@spillway/core/internal";
import type { OperatorFunction } from "rxjs";
import { type BacklogOptions, checkedBacklog } from "../host/backlog.ts";
import { planObservable } from "../host/plan-observable.ts";

const LABEL = "applyComposer";

/**
 * Runs plain values through a composer, with its settings, concurrency and failure limit, in place of `track` and
 * its steps. Each subscription has its own `setup` and `teardown`.
 *
 * @example
 * lines$.pipe(applyComposer(pipeline), divertFailures(queue));
 */
export function applyComposer<In, Out>(
  composer: CollectionComposer<Out, In>,
  options: BacklogOptions = {},
): OperatorFunction<In, Outcome<Out>> {
  checkKeys(LABEL, options, ["maxBacklog"]);
  const plan = planOf(composer);
  const maxBacklog = checkedBacklog(LABEL, options.maxBacklog);
  return (source) => planObservable(source, plan, LABEL, maxBacklog);
}
