import type { Refusal, Sink } from "../engine/sink.ts";

/** A source record that has been through the steps, on its way to a {@link ReceiptSink}. */
export interface FinishedRecord<T> {
  /** The same at each delivery. ASCII, and greater by `>` for a later record, so pad its numbers. */
  readonly id: string;
  /** None if it failed or was filtered. It still needs its receipt, or another delivery could store outputs for it. */
  readonly outputs: readonly T[];
  /** Given only for a replayed record: whether its outputs are old, and so must not replace data that may be newer. */
  readonly stale?: boolean | undefined;
}

/** What became of a record, at whichever of its deliveries came first. */
export interface Receipt {
  /** Whether it was there already, so that this delivery's outputs were not stored. */
  readonly isRepeat: boolean;
  /** What `conclude` gave when it was stored. `undefined` if it has been forgotten: the record is done with. */
  readonly note: string | undefined;
}

/** Options of a call to a {@link ReceiptSink}. */
export interface ReceiptOptions {
  /** Names the records' source. Ids are unique within it, so a source that starts its ids again needs a new one. */
  readonly scope: string;
  /** Ends a wait for the store to come back, and rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Told why the call is waiting for its store, and `undefined` once that is over. */
  readonly onOutage?: ((reason: string | undefined) => void) | undefined;
}

/**
 * A sink that stores a receipt for each record together with its outputs. Several consumers of a source that
 * redelivers then store each record once, with no lock and no position.
 *
 * - A consumer acknowledges a record only after `writeOnce`, and stores the dead letters that its receipt's note
 *   holds, not those of its own run. So no record is both an output and a dead letter.
 * - Calls may overlap, also from other processes, and one that has rejected may be repeated.
 */
export interface ReceiptSink<T> extends Sink<T> {
  /**
   * Stores the outputs and a receipt of each record that has none, all in one step, and gives every record's receipt.
   * `conclude` gives the note of the record at an index: its failures as text, or `""` if it has none. It is told that
   * record's refused outputs, by their index in `outputs`. It may be called again, and the last call counts.
   */
  writeOnce(
    records: readonly FinishedRecord<T>[],
    conclude: (index: number, refusals: readonly Refusal[]) => string,
    options: ReceiptOptions,
  ): Promise<Receipt[]>;
  /**
   * Deletes the receipts of the ids below `id`, which must all have been acknowledged. From then on each such id is
   * a repeat, so a consumer that has lost its lease and wakes up late stores nothing.
   */
  forgetBefore(id: string, options: ReceiptOptions): Promise<void>;
}
