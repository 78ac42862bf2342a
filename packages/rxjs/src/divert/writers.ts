import {
  type DeadLetterQueue,
  type Failure,
  FailureSinkError,
  type FailureSinks,
  type Sink,
} from "@spillway/core";
import { failureSinkList, isQueue, isThenable, storeFailures, untilBroken } from "@spillway/core/internal";
import type { NextObserver } from "rxjs";

/** Where failures go: a callback, an Observer such as a Subject, or one or several sinks. */
export type FailureTarget = ((failure: Failure) => unknown) | NextObserver<Failure> | FailureSinks;

/** Takes one failure. */
export type Write = (failure: Failure) => void;

/** Makes one subscription's writer, which calls `settled` as failures are stored, or turn out not to be. */
type NewWriter = (settled: (failures: readonly Failure[], error?: FailureSinkError) => void) => Write;

const BATCH_SIZE = 1024;

/** How failures reach a target. */
export interface Writers {
  readonly newWriter: NewWriter;
  readonly queue: DeadLetterQueue | undefined;
}

/** Checks the target, and gives the writers for its kind. */
export function writersFor(target: FailureTarget): Writers {
  if (typeof target === "function") return { newWriter: toCallback(target), queue: undefined };
  if (target && "next" in target && !("write" in target))
    return writersFor((failure) => target.next(failure));
  const sinks = failureSinkList(target as FailureSinks, true);
  return { newWriter: toSinks(sinks), queue: sinks.find(isQueue) };
}

function toCallback(callback: (failure: Failure) => unknown): NewWriter {
  return (settled) => (failure) => {
    const broke = (error: unknown): void =>
      settled([failure], new FailureSinkError("The callback", [failure], error));
    let result: unknown;
    try {
      result = callback(failure);
    } catch (error) {
      return broke(error);
    }
    if (isThenable(result)) Promise.resolve(result).then(() => settled([failure]), broke);
    else settled([failure]);
  };
}

/** One write at a time. Whatever arrives meanwhile, or in the same synchronous burst, makes the next batches. */
function toSinks(list: readonly Sink<Failure>[]): NewWriter {
  return (settled) => {
    const sinks = list.map(untilBroken);
    let queued: Failure[] = [];
    let writing = false;
    const drain = async (): Promise<void> => {
      while (queued.length > 0) {
        const failures = queued;
        queued = [];
        for (let start = 0; start < failures.length; start += BATCH_SIZE) {
          const batch = failures.slice(start, start + BATCH_SIZE);
          await storeFailures(sinks, batch).then(
            () => settled(batch),
            (error: FailureSinkError) => settled(batch, error),
          );
        }
      }
      writing = false;
    };
    return (failure) => {
      queued.push(failure);
      if (!writing) queueMicrotask(() => void drain());
      writing = true;
    };
  };
}
