/** An item that a sink would not store: its position in the batch, and why. */
export interface Refusal {
  readonly index: number;
  readonly error: unknown;
  /** Set where a replayed output was declined only since newer data may be there. Its dead letter stays as it is. */
  readonly stale?: true;
}

/** What a replay tells a sink about a batch. */
export interface WriteOptions {
  /** By index: whether the output is old, and so must not replace data that may be newer. */
  readonly stale?: readonly boolean[] | undefined;
}

/** Where outputs or failures are stored. Whoever made a sink closes it. */
export interface Sink<T> {
  readonly name?: string;
  /** Marks a reporter, such as Sentry: written last, never rejects a run, and waits for delivery only in `close`. */
  readonly stores?: false;
  /** Resolves once the batch is stored, with the items that it refused. Does its own retries. */
  write(batch: readonly T[], options?: WriteOptions): Promise<void | readonly Refusal[]>;
  /** The paths of the files that it writes, which a job never reads as input. */
  readonly files?: readonly string[];
  /** Rejects, naming the cause, if no write could succeed. Called before the first step. */
  checkWritable?(): Promise<void>;
  close?(): Promise<void>;
}
