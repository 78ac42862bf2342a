import { CollectionComposer, type Failure, type StepOptions } from "@spillway/core";
import type { Pipeline } from "../pipeline-contestant.ts";
import { recordFailure } from "../recorded.ts";
import type { Workload } from "../workloads.ts";

const ACCOUNTS = 1000;

function compose(
  [first, second, third]: Workload["steps"],
  input: readonly unknown[],
  options?: StepOptions,
  keyOf?: (element: unknown) => number,
): CollectionComposer<unknown> {
  const parsed = CollectionComposer.of(input).map(first.name, first.fn, options);
  return (keyOf ? parsed.withKey(keyOf) : parsed)
    .map(second.name, second.fn, options)
    .map(third.name, third.fn, options);
}

function withOptions(options?: StepOptions, keyOf?: (element: unknown) => number): Pipeline {
  return async (steps, input) => {
    const { outputs, failures } = await compose(steps, input, options, keyOf).getResult();
    return { outputs, failures: failures.map(recordFailure) };
  };
}

export const plain: Pipeline = withOptions();
export const retry: Pipeline = withOptions({ retry: { attempts: 3, delayMs: 0 } });
export const timeout: Pipeline = withOptions({ timeoutMs: 60_000 });
export const rate: Pipeline = withOptions({ rate: { limit: 100_000_000, perMs: 1000 } });
export const breaker: Pipeline = withOptions({ breaker: true });
export const keys: Pipeline = withOptions({}, (element) => ((element as { id?: number }).id ?? 0) % ACCOUNTS);

/** Into a queue that only collects, so that each failure gets the bytes for a replay and storing costs nothing. */
export const intoQueue: Pipeline = async (steps, input) => {
  const outputs: unknown[] = [];
  const failures: Failure[] = [];
  const queue = {
    write: async (batch: readonly Failure[]) => void failures.push(...batch),
    async *read() {},
  };
  await compose(steps, input).run({
    outputs: { write: async (batch) => void outputs.push(...batch) },
    failures: queue,
  });
  if (failures.some(({ originElementBytes }) => !originElementBytes))
    throw new Error("A failure has no bytes.");
  return { outputs, failures: failures.map(recordFailure) };
};
