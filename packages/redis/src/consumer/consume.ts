import { Session } from "@spillway/core/adapter";
import { planOf } from "@spillway/core/internal";
import { streamEntryCoder } from "../stream-entry.ts";
import { Consumer } from "./consumer.ts";
import { type ConsumeOptions, type ConsumeStats, settingsOf } from "./options.ts";

/**
 * Runs a stream's entries through a composer, as one consumer of a group. Outputs to a stream, dead letters and
 * acknowledgements commit together, exactly once. Resolves when stopped or drained, and rejects on what cannot heal.
 *
 * ```ts
 * await consume({ redis, stream: "orders", group: "pricing", composer, outputs: { stream: "{orders}:priced" }, signal });
 * ```
 */
export async function consume<Out>(options: ConsumeOptions<Out>): Promise<ConsumeStats> {
  const settings = settingsOf(options);
  const { composer, signal } = options;
  const session = new Session<Out>(planOf(composer), { coder: streamEntryCoder, bytes: "always" });
  const consumer = new Consumer(session, settings);
  try {
    await session.within(signal, () => consumer.run());
  } catch (error) {
    // Stopped before or during `setup`.
    if (!signal?.aborted || error !== signal.reason) throw error;
  }
  return consumer.stats;
}
