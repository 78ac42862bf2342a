import type { Coder } from "../coders/coder.ts";
import type { ContextValues } from "../failure/context.ts";

/** A place in a source: any value that JSON keeps, which only the source reads. */
export type Position = string | number | readonly unknown[] | { readonly [key: string]: unknown };

/** What any record may tell. Each is read rarely, so a getter costs the other records nothing. */
interface RecordDetails {
  /** Added to the context of its failures. */
  readonly context?: ContextValues | undefined;
  /** The same at each delivery of this record, and different for any other. Its failures' ids derive from it. */
  readonly id?: string | undefined;
  /** The place just after this record. A source gives it for all of its records, or for none. */
  readonly position?: Position | undefined;
  /** What `reread` takes to give this record again. It is stored in clear. */
  readonly locator?: string | undefined;
  /**
   * The record as it was read, whatever a step has done to `value`. With a `coder` that decodes them to the value,
   * they spare the copy that a replay would otherwise need. Those of an unreadable record can be edited until they do.
   */
  readonly bytes?: Uint8Array | undefined;
  readonly coder?: Coder<unknown> | undefined;
}

/** One record of a {@link Source}: a value, or the error met in reading it. */
export type SourceRecord<T> = RecordDetails &
  (
    | { readonly value: T }
    | {
        readonly error: unknown;
        /** The names of its fields, such as a header's. If one names a credential, the record is masked whole. */
        readonly fieldNames?: readonly string[] | undefined;
      }
  );

/** What a replay needs from the adapter that read a record. A source has it, and so may a queue. */
export interface RecordFormats {
  /** The coders of its records' bytes, besides those of core and the composer. */
  readonly coders?: readonly Coder<unknown>[];
  /** Reads records again by their `locator`. Gives `undefined` for one that is gone or changed, or is not its own. */
  reread?(locators: readonly string[]): Promise<readonly (SourceRecord<unknown> | undefined)[]>;
}

type Batches<T> = AsyncIterable<readonly SourceRecord<T>[]> | Iterable<readonly SourceRecord<T>[]>;

/** A reader that gives positions, and reports a bad record without ending the run. */
export interface Source<T> extends RecordFormats {
  /**
   * The records, or those after the position `from`. `signal` aborts when the run ends early, so that a source that
   * is waiting can let go.
   */
  batches(options?: { readonly signal?: AbortSignal; readonly from?: Position }): Batches<T>;
  /**
   * For input that can change between runs, such as files. A job calls it in place of `batches`, before any step.
   * It rejects, naming the cure, where going on could lose or double records.
   */
  resume?(request: ResumeRequest): Promise<Resumption<T>>;
  /** Parses the records of a {@link Chunk}, from `start` up to `end`, in another thread. They need no position. */
  recordsOf?(data: unknown, start: number, end: number): Iterable<readonly SourceRecord<T>[]>;
}

/** Records in a row that have been found and not yet parsed. */
export interface Chunk {
  /** Plain data, which the source's `recordsOf` takes. */
  readonly data: unknown;
  /** How many records it has. At least one. */
  readonly length: number;
  /** About how many bytes it takes. */
  readonly size: number;
  /** What one of them tells, without parsing it. */
  at(index: number): Pick<RecordDetails, "context" | "id" | "position">;
}

/** What a job knows when it starts. */
export interface ResumeRequest {
  /** Its position, unless this is its first run. */
  readonly from: Position | undefined;
  /** Whether to forget what was read: of everything, or of the given files. A record read again keeps its `id`. */
  readonly again: boolean | readonly string[];
  /** Whether an unfinished run had the same `again`. What that has read is then forgotten only if it has changed since. */
  readonly isAgainBegun?: boolean | undefined;
  /** The positions of the other jobs that write to the same output, by name. They may be of another kind of source. */
  readonly others: ReadonlyMap<string, Position>;
  /** Whether to count what those jobs have read as done, as after renaming a job. */
  readonly adoptOthers: boolean;
  /** The paths of the job's outputs and queues. They, and what is named `PATH.*` beside them, are not input. */
  readonly ownFiles: readonly string[];
  readonly signal?: AbortSignal | undefined;
}

/** What is left for a job to read. */
export interface Resumption<T> {
  /** How many records of the present input earlier runs have done. */
  readonly resumed: number;
  /** How many of those records `again` has forgotten, and so are read once more. They are not in `resumed`. */
  readonly repeated: number;
  /** Whether there is nothing to read. */
  readonly isFinished: boolean;
  /** Another job that has read some of what is left. The job then stops before any step. */
  readonly loadedBy: string | undefined;
  /** What the user should hear, such as that a file was recognised under a new name. Reading may add more. */
  readonly notices: readonly string[];
  /** The position before the first record. */
  readonly start: Position;
  batches(options?: { readonly signal?: AbortSignal }): Batches<T>;
  /** The same records as `batches`, for threads to parse. A run calls one of the two. Without it, a run uses no threads. */
  chunks?(options?: { readonly signal?: AbortSignal }): AsyncIterable<Chunk>;
  /** The position once `batches` has run to its end, which may lie past the last record. */
  end(): Position;
  /** How much of what was left has been read, and how much that is, in any one unit such as bytes. */
  share(): { readonly done: number; readonly total: number };
}
