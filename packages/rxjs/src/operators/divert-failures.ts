import type { Outcome } from "@spillway/core";
import { checkKeys } from "@spillway/core/internal";
import { Observable, type OperatorFunction } from "rxjs";
import { Diverter, LABEL } from "../divert/diverter.ts";
import { type FailureTarget, writersFor } from "../divert/writers.ts";
import { type BacklogOptions, checkedBacklog } from "../host/backlog.ts";

/**
 * Sends failures to a callback, an Observer or sinks, and passes plain values on. The stream completes or errors
 * only once its failures are stored, and errors with a `FailureSinkError` if they cannot be. It neither closes a
 * sink nor completes an Observer, which other pipes may share.
 *
 * @example
 * lines$.pipe(track(), mapStep("Parse", parse), divertFailures(fileDeadLetters("dead.jsonl")));
 */
export function divertFailures<T>(
  target: FailureTarget,
  options: BacklogOptions = {},
): OperatorFunction<Outcome<T>, T> {
  checkKeys(LABEL, options, ["maxBacklog"]);
  const maxBacklog = checkedBacklog(LABEL, options.maxBacklog);
  const writers = writersFor(target);
  return (source) =>
    new Observable((subscriber) => {
      source.subscribe(new Diverter(subscriber, writers, maxBacklog).upstream);
    });
}
