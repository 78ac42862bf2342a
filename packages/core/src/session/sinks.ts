import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { guarded } from "../engine/deferred.ts";
import { FailureSinkError } from "../engine/errors.ts";
import type { Refusal, Sink, WriteOptions } from "../engine/sink.ts";
import { type Failure, withoutDefaults } from "../failure/failure.ts";

/** One sink of failures, or several. */
export type FailureSinks = Sink<Failure> | readonly Sink<Failure>[];

export function checkSink(name: string, sink: unknown): void {
  if (typeof (sink as Sink<unknown> | undefined)?.write === "function") return;
  throw new TypeError(`${name} must be a sink: an object with write(batch).`);
}

/** The sinks as a checked list. With `mustStore`, throws if they are all reporters. */
export function failureSinkList(sinks: FailureSinks | undefined, mustStore: boolean): Sink<Failure>[] {
  const list = [...new Set([sinks ?? []].flat())];
  for (const sink of list) checkSink("failures", sink);
  if (mustStore && list.every((sink) => sink.stores === false)) {
    throw new TypeError(
      "failures needs a sink that stores them, such as fileDeadLetters(path). A reporter alone would lose them.",
    );
  }
  return list;
}

/** Whether failures can be read back from a sink, and so need the bytes for a replay. */
export function isQueue(sink: Sink<never>): sink is DeadLetterQueue {
  return "read" in sink && sink.stores !== false;
}

function shownTo(sink: Sink<Failure>, failures: readonly Failure[]): Failure[] {
  return isQueue(sink) ? [...failures] : failures.map(withoutDefaults);
}

/** Writes a batch, and gives the items that the sink refused, each once. */
export async function writeTo<T>(sink: Sink<T>, batch: T[], options?: WriteOptions): Promise<Refusal[]> {
  const { length } = batch;
  const answer = length > 0 && (await (options ? sink.write(batch, options) : sink.write(batch)));
  if (!Array.isArray(answer)) return [];
  const refusals = new Map<number, Refusal>();
  // A sink written in JavaScript may hand back its client's own answer, such as the inserted rows.
  for (const refusal of answer as (Refusal | undefined)[]) {
    if (refusal?.index === undefined || !("error" in refusal)) continue;
    const { index } = refusal;
    if (!Number.isInteger(index) || index < 0 || index >= length) {
      throw new RangeError(`${sinkLabel(sink)} refused the item at index ${index} of a batch of ${length}.`);
    }
    if (!refusals.has(index)) refusals.set(index, refusal);
  }
  return [...refusals.values()];
}

/**
 * Writes failures to every sink that stores them, and then to the reporters, which are not waited for. Rejects with
 * a {@link FailureSinkError} that holds those which some sink did not store.
 */
export async function storeFailures(
  sinks: readonly Sink<Failure>[],
  failures: readonly Failure[],
): Promise<void> {
  if (failures.length === 0) return;
  const unstored = new Set<Failure>();
  let first: { sink: Sink<Failure>; error: unknown } | undefined;
  await Promise.all(
    sinks.map(async (sink) => {
      if (sink.stores === false) return;
      const refusals = await writeTo(sink, shownTo(sink, failures)).catch((error: unknown) =>
        failures.map((_, index) => ({ index, error })),
      );
      for (const { index, error } of refusals) {
        unstored.add(failures[index]!);
        first ??= { sink, error };
      }
    }),
  );
  for (const sink of sinks)
    if (sink.stores === false) guarded<unknown>(() => sink.write(shownTo(sink, failures)), undefined);
  if (!first) return;
  const lost = failures.filter((failure) => unstored.has(failure));
  throw new FailureSinkError(sinkLabel(first.sink), lost, first.error);
}

/** A sink that has thrown is not written to again, so that it never holds a later batch without an earlier one. */
export function untilBroken<T>(sink: Sink<T>): Sink<T> {
  if (sink.stores === false) return sink;
  let written: ReturnType<Sink<T>["write"]> = Promise.resolve();
  return {
    ...(sink.name !== undefined && { name: sink.name }),
    ...(isQueue(sink) && { read: true }),
    write: (...args) => (written = written.then(() => sink.write(...args))),
  };
}

export const sinkLabel = (sink: Sink<never>): string => (sink.name ? `The sink "${sink.name}"` : "A sink");

/** Rejects if a sink already knows that it cannot be written to. Gives no promise where none can tell. */
export function checkWritable(sinks: readonly (Sink<never> | undefined)[]): Promise<unknown> | undefined {
  const checks = sinks.flatMap((sink) => sink?.checkWritable?.() ?? []);
  return checks.length > 0 ? Promise.all(checks) : undefined;
}
