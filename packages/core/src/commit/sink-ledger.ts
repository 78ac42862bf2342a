import type { Refusal, Sink, WriteOptions } from "../engine/sink.ts";
import { writeTo } from "../session/sinks.ts";
import type { Ledger } from "./ledger.ts";

const NO_STATES: ReadonlyMap<string, string> = new Map();

/** Makes a write to a sink, perhaps several times. */
export type Persist = <Result>(sink: Sink<never>, write: () => Promise<Result>) => Promise<Result>;

/**
 * A plain sink, or none, as the simplest ledger: it writes the outputs, and then leaves the checkpoint to `keeper`, if
 * there is one. A crash between the two repeats those outputs.
 */
export function sinkLedger<T>(
  sink: Sink<T> | undefined,
  keeper?: Ledger<never>,
  persist?: Persist,
): Ledger<T> {
  return {
    state: keeper?.state,
    others: keeper?.others ?? NO_STATES,
    pending: keeper?.pending,
    outputsAreGone: false,
    changesQueue: keeper?.changesQueue ?? false,
    refusesAtCommit: sink !== undefined,
    // Only a sink that can keep a position is known to expect options.
    encode: (outputs, options) => ({
      payload: sink && [outputs, "ledger" in sink ? options : undefined],
      size: 0,
      refusals: [],
    }),
    async commit(batches, conclude) {
      const refusals: Refusal[][] = [];
      for (const { payload } of batches) {
        const [outputs, options] = (payload ?? []) as [T[], WriteOptions | undefined];
        const write = (): Promise<Refusal[]> => writeTo(sink!, outputs, options);
        refusals.push(sink ? await (persist ? persist(sink, write) : write()) : []);
      }
      const checkpoint = await conclude(refusals);
      await keeper?.commit([], () => checkpoint);
    },
    settle: async () => keeper?.settle(),
    close: async () => keeper?.close(),
  };
}
