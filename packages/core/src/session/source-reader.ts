import { briefly, nextTurn, SOURCE_GRACE_MS } from "../engine/clock.ts";
import type { Source } from "../engine/source.ts";

/** What a pipeline can read: an iterable, an async iterable such as a Node or web stream, or a {@link Source}. */
export type Input<T> = Iterable<T> | AsyncIterable<T> | Source<T>;

/** What a reader gives when it has nothing now. */
export const NOTHING: unique symbol = Symbol("nothing");

interface Listener {
  readable(): void;
  sourceBroke(error: unknown): void;
}

interface Stream {
  on?(event: "error", listener: () => void): unknown;
  destroy?(): unknown;
  getReader?(): { read(): Promise<IteratorResult<unknown>>; cancel(): Promise<void> };
}

export const isSource = (input: unknown): input is Source<unknown> =>
  typeof (input as Source<unknown> | undefined)?.batches === "function";

export function checkInput(input: unknown): void {
  const value = Object(input) as object;
  if (isSource(input) || Symbol.iterator in value || Symbol.asyncIterator in value) return;
  throw new TypeError(
    "The source must be an iterable, an async iterable or a Source. Await a promise first.",
  );
}

/** Reads any {@link Input} one item at a time, synchronously where it can. Reads ahead no more than a batch. */
export class SourceReader {
  /** Whether the items are a Source's records rather than values. */
  readonly givesRecords: boolean;
  readonly #input: Input<unknown> & Stream;
  #iterator: Iterator<unknown> | AsyncIterator<unknown> | undefined;
  #controller: AbortController | undefined;
  #items: readonly unknown[] = [];
  #index = 0;
  #isAsync = false;
  #reading = false;
  #exhausted = false;
  /** Whether what a read gives is no longer wanted. */
  #discards = false;
  #closed: Promise<void> | undefined;

  constructor(input: Input<unknown>) {
    checkInput(input);
    this.#input = input;
    this.givesRecords = isSource(input);
    if (Array.isArray(input)) {
      this.#items = input;
      this.#exhausted = true;
    }
    // A Node stream's error during `setup` would end the process. Reading it throws that error later.
    if (this.#input.destroy) this.#input.on?.("error", () => {});
    // An emitter, such as a readline interface, drops what it emits before its iterator is taken.
    if (!this.givesRecords && Symbol.asyncIterator in Object(input)) this.#iterator = this.#open();
  }

  get hasEnded(): boolean {
    return this.#exhausted && this.#index >= this.#items.length && (this.#discards || !this.#reading);
  }

  /** The next item or `NOTHING`. Tells the listener when a read that it had to wait for has ended. */
  next(listener: Listener): unknown {
    return this.#index < this.#items.length ? this.#items[this.#index++] : this.#read(listener);
  }

  /** Reads no more, and drops what has been read. Never rejects. */
  close(reason: unknown): Promise<void> {
    this.#items = [];
    this.#discards = true;
    return (this.#closed ??= this.#release(reason));
  }

  /** Reads no more, but still gives what has been read, and what a read under way delivers in time. */
  async finish(reason: unknown): Promise<void> {
    if (Array.isArray(this.#input)) this.#items = [];
    await (this.#closed ??= this.#release(reason, SOURCE_GRACE_MS));
    this.#discards = true;
  }

  #read(listener: Listener): unknown {
    if (this.#exhausted || this.#reading) return NOTHING;
    try {
      const step = (this.#iterator ??= this.#open()).next();
      if (this.#isAsync) this.#await(step, listener);
      else if (this.givesRecords) this.#accept(step as IteratorResult<unknown>, listener);
      else if ((step as IteratorResult<unknown>).done) this.#exhausted = true;
      else if (!this.#discards) return (step as IteratorResult<unknown>).value;
    } catch (error) {
      this.#break(error, listener);
    }
    return this.#index < this.#items.length ? this.#items[this.#index++] : NOTHING;
  }

  #await(step: unknown, listener: Listener): void {
    this.#reading = true;
    const broke = (error: unknown): void => {
      this.#reading = false;
      this.#break(error, listener);
    };
    Promise.resolve(step as IteratorResult<unknown>).then((result) => {
      this.#reading = false;
      try {
        this.#accept(result, listener);
      } catch (error) {
        return broke(error);
      }
      listener.readable();
    }, broke);
  }

  #accept({ done, value }: IteratorResult<unknown>, listener: Listener): void {
    if (done) this.#exhausted = true;
    if (done || this.#discards) return;
    const items: unknown = this.givesRecords ? value : [value];
    if (!Array.isArray(items)) throw new TypeError("A Source's batches() must yield arrays of records.");
    this.#items = items;
    this.#index = 0;
    if (items.length > 0) return;
    // A source that polls must not keep timers and signals from running.
    this.#reading = true;
    nextTurn(() => {
      this.#reading = false;
      listener.readable();
    });
  }

  #break(error: unknown, listener: Listener): void {
    if (this.#closed) return;
    void this.close(error);
    listener.sourceBroke(error);
  }

  async #release(reason: unknown, patienceMs?: number): Promise<void> {
    if (this.#exhausted) return;
    this.#exhausted = true;
    // Lets a generator that is itself stopping the run reach its next `yield`.
    await Promise.resolve();
    const closing = (async () => {
      this.#controller?.abort(reason);
      // A stream's iterator would not return before its next chunk.
      if (this.#input.on) this.#input.destroy?.();
      await this.#iterator?.return?.();
    })().catch(() => {});
    return this.#reading ? briefly(closing, patienceMs) : closing;
  }

  #open(): Iterator<unknown> | AsyncIterator<unknown> {
    const input = this.#input;
    const reader = input.getReader?.();
    if (reader) {
      this.#isAsync = true;
      // Unlike the stream's own iterator, this ends a read that is waiting.
      return {
        next: () => reader.read(),
        return: async () => ({ done: true, value: await reader.cancel() }),
      };
    }
    const iterable = isSource(input)
      ? input.batches({ signal: (this.#controller = new AbortController()).signal })
      : (input as Iterable<unknown> | AsyncIterable<unknown>);
    const openAsync = (iterable as AsyncIterable<unknown>)[Symbol.asyncIterator];
    this.#isAsync = openAsync !== undefined;
    return this.#isAsync ? openAsync.call(iterable) : (iterable as Iterable<unknown>)[Symbol.iterator]();
  }
}
