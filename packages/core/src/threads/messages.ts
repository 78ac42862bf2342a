import type { EncodedOutputs } from "../commit/ledger.ts";
import type { StepStats } from "../engine/stats.ts";
import type { FailureState } from "../failure/fields.ts";
import type { PackedError, PackedRefusal } from "./packing.ts";
import type { PlainOutputs } from "./plain-outputs.ts";
import type { SharedMemory } from "./shared-memory.ts";

/** What a thread is told first. */
export interface Briefing {
  readonly job: string;
  readonly steps: readonly string[];
  readonly memory: SharedMemory;
  /** In which form the main thread wants the outputs. */
  readonly outputs: "encoded" | "plain" | "none";
  /** Whether an output may be refused after it has left the thread, which must then remember where it came from. */
  readonly refusesLater: boolean;
  readonly sinkName: string | undefined;
}

/** The records of a chunk from `start` up to `end`. */
export interface Slice {
  readonly data: unknown;
  readonly start: number;
  readonly end: number;
}

/** Records for a thread to run. */
export interface Order {
  readonly slices: readonly Slice[];
  /** Set where no more will come until these are done, so that nothing must wait for more. */
  readonly isLast?: boolean;
  /** Makes the records failures at `(delivery)` without running them. */
  readonly setAside?: { readonly error: PackedError; readonly attempts: number } | undefined;
}

/** A failure, and its place among a piece's outputs: that of the one it replaces, or halfway between two. */
export interface PlacedFailure {
  readonly place: number;
  readonly state: FailureState;
}

/** The results of some records in a row, all of one order. */
export interface Piece {
  /** Rises within its thread. */
  readonly id: number;
  readonly elements: number;
  readonly outputs: number;
  readonly filtered: number;
  readonly failures: readonly PlacedFailure[];
  readonly encoded?: Omit<EncodedOutputs, "refusals"> & { readonly refusals: readonly PackedRefusal[] };
  readonly plain?: PlainOutputs;
  /** Where outputs may be refused later: for each, the index of its record in the piece. */
  readonly recordOf?: Uint32Array;
}

export type ToThread =
  | { readonly type: "brief"; readonly briefing: Briefing }
  | { readonly type: "layout"; readonly layout: unknown }
  /** The pieces up to the id `committed` can be forgotten. */
  | { readonly type: "order"; readonly order: Order; readonly committed: number }
  | { readonly type: "refuse"; readonly piece: number; readonly refusals: readonly PackedRefusal[] }
  /** Both end the steps, as the options `stop` and `signal` do. */
  | { readonly type: "stop" | "cancel" }
  | { readonly type: "close" };

export type FromThread =
  /** Asks for one more order. The first says that the thread is ready. `busyMs` is how long the last one took to begin. */
  | {
      readonly type: "ask";
      readonly last?: { readonly records: number; readonly busyMs: number } | undefined;
    }
  | { readonly type: "layout"; readonly layout: unknown }
  | { readonly type: "pieces"; readonly pieces: readonly Piece[]; readonly steps: readonly StepStats[] }
  | { readonly type: "refused"; readonly failures: readonly PlacedFailure[] }
  | { readonly type: "pause"; readonly reason: string | undefined }
  | { readonly type: "notice"; readonly notice: string }
  /** No further piece will come. */
  | { readonly type: "halted"; readonly error: PackedError | undefined }
  | { readonly type: "closed"; readonly error: PackedError | undefined };
