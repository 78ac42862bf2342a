import type { Refusal, Sink, WriteOptions } from "../engine/sink.ts";
import type { Failure } from "../failure/failure.ts";

/** One change to a queue: the removals, and then the additions. An id in both is replaced. Making it twice is harmless. */
export interface QueueChange {
  readonly remove: readonly string[];
  readonly add: readonly Failure[];
}

/** Options of a wait for a lock. */
export interface LockOptions {
  /** Gives up, and rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Called once if there is a wait, with a phrase that names the holder, such as `process 412 on web-1`. */
  readonly onWait?: ((holder: string) => void) | undefined;
}

/** What a ledger is opened for. `signal` only ends the wait for its lock, and any wait for its store to come back. */
export interface LedgerOptions extends LockOptions {
  /** The job's name. */
  readonly job: string;
  /** The job's queue. A ledger in the same store may change it in its own commits. */
  readonly queue: Sink<Failure>;
  /** Told why a commit is waiting for its store, and `undefined` once that is over. */
  readonly onOutage?: ((reason: string | undefined) => void) | undefined;
}

/** A batch of outputs in the form in which it is stored. */
export interface EncodedOutputs {
  /** Plain data that only the ledger reads. It shares nothing with the outputs, and can be sent to another thread. */
  readonly payload: unknown;
  /** About how many bytes it takes. */
  readonly size: number;
  /** The outputs that it leaves out, by their index in the batch. */
  readonly refusals: readonly Refusal[];
}

/** What a commit stores besides outputs. */
export interface Checkpoint {
  /** The job's position and whatever else it must remember. A ledger stores this text, and never reads it. */
  readonly state: string;
  readonly change: QueueChange;
}

/**
 * Where one job's commits are kept, together with its outputs.
 *
 * - Opening it waits for its lock, which it holds until `close`. The death of the holder frees the lock at once.
 * - Opening it finishes or undoes a commit that a crash cut short, and rejects if the store cannot take outputs.
 * - A commit is stored whole or not at all, and only while the lock is held and the stored state is the last one that
 *   this ledger saw.
 * - `commit` and `settle` never overlap, and neither is called again after one has rejected.
 */
export interface Ledger<T> {
  /** The `state` of the job's last commit before opening, if there was one. */
  readonly state: string | undefined;
  /** The same for the other jobs that have committed here, by name. */
  readonly others: ReadonlyMap<string, string>;
  /** The last commit's change to the queue, unless that is known to have been made. */
  readonly pending: QueueChange | undefined;
  /** Whether outputs were committed and their file is now gone or empty. It stays so until the next commit. */
  readonly outputsAreGone: boolean;
  /** Whether `commit` itself changes the queue. If so, nothing is ever pending, and `settle` is not called. */
  readonly changesQueue: boolean;
  /** Whether `commit` can refuse outputs that `encode` took. If not, they need not be remembered until then. */
  readonly refusesAtCommit: boolean;
  /** Called in the order of the batches, also while a commit is under way. It stores nothing. */
  encode(outputs: readonly T[], options?: WriteOptions): EncodedOutputs;
  /**
   * Stores the batches in order, with the checkpoint that `conclude` gives, and resolves once that is durable.
   * `conclude` takes the further outputs that were refused: a list for each batch, by their index in that batch as it
   * was given to `encode`. A ledger that starts its transaction again calls it again, and the last call counts.
   * It may give a promise, since a refused output's thread must be asked where it came from.
   */
  commit(
    batches: readonly EncodedOutputs[],
    conclude: (refusals: readonly (readonly Refusal[])[]) => Checkpoint | Promise<Checkpoint>,
  ): Promise<void>;
  /** Notes that the pending change has been made. This need not be durable. */
  settle(): Promise<void>;
  /** Releases the lock. */
  close(): Promise<void>;
}

/** How a sink encodes its outputs, so that each thread can do it with its own copy of the sink, which opens nothing. */
export interface OutputEncoding<T> {
  /** Plain data, such as a table's columns, once the ledger is open. `undefined` until the first output settles it. */
  layout(): unknown;
  /** Takes on the layout of another copy. */
  adopt(layout: unknown): void;
  /** As the ledger's `encode`. */
  encode(outputs: readonly T[]): EncodedOutputs;
  /** Stores a payload where there is no ledger, as for a stream. */
  append?(payload: unknown): Promise<void>;
}

/** A sink that keeps a job's position with its outputs, so that the job stores each exactly once. */
export interface ResumableSink<T> extends Sink<T> {
  /** Gives nothing for a stream or device, where no position can be kept: each run is then a whole run. */
  ledger(options: LedgerOptions): Promise<Ledger<T> | undefined>;
  /** Without it, threads hand over their outputs as values. Set it with {@link withEncoding}. */
  readonly encoding?: OutputEncoding<T> | undefined;
}

/**
 * Gives a sink its `encoding`, which spreading it does not copy: threads would otherwise go round a sink that wraps it.
 *
 * @example
 * return withEncoding({ write, ledger }, { layout: () => null, adopt() {}, encode });
 */
export function withEncoding<T, S extends ResumableSink<T>>(sink: S, encoding: OutputEncoding<T>): S {
  return Object.defineProperty(sink, "encoding", { value: encoding });
}
