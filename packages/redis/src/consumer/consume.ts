import type { CollectionComposer } from "@spillway/core";
import { anyOf, checkWritable } from "@spillway/core/internal";
import type { StreamEntry } from "../stream-entry.ts";
import { Consumer } from "./consumer.ts";
import { type ConsumeOptions, type ConsumeStats, type Settings, settingsOf } from "./options.ts";

/**
 * Runs a stream's entries through a composer, as one consumer of a group. Outputs to a stream, dead letters and
 * acknowledgements commit together, exactly once. Resolves when stopped or drained, and rejects on what cannot heal.
 *
 * @example
 * await consume({ redis, stream: "orders", group: "pricing", composer, outputs: { stream: "{orders}:priced" }, signal });
 */
export async function consume<Out>(options: ConsumeOptions<Out>): Promise<ConsumeStats> {
  return runConsumer(options.composer, settingsOf(options, "consume"));
}

export async function runConsumer<Out>(
  composer: CollectionComposer<Out, StreamEntry>,
  settings: Settings<Out>,
): Promise<ConsumeStats> {
  const { signal, cancel, outputSink, failureSinks } = settings;
  const consumer = new Consumer(composer, settings);
  const ending = anyOf(signal, cancel);
  try {
    await checkWritable([outputSink, ...failureSinks]);
    await consumer.session.within(ending, () => consumer.run());
  } catch (error) {
    // Stopped before or during `setup`.
    if (!signal?.aborted || error !== signal.reason) throw error;
  }
  cancel?.throwIfAborted();
  return consumer.stats;
}
