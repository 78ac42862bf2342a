import type { Chunk } from "../engine/source.ts";
import type { Slice } from "./messages.ts";

/** An order of this many bytes is worth its message, however quick its steps. */
const MOST_BYTES = 1024 * 1024;

interface Part {
  readonly chunk: Chunk;
  readonly start: number;
  readonly end: number;
}

/** Records in a row, as the main thread knows them. */
export class Span {
  readonly length: number;
  readonly #parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.#parts = parts;
    this.length = parts.reduce((sum, { start, end }) => sum + end - start, 0);
  }

  get slices(): Slice[] {
    return this.#parts.map(({ chunk, start, end }) => ({ data: chunk.data, start, end }));
  }

  /** Its records from `from` up to `to`. */
  cut(from: number, to: number = this.length): Span {
    const parts: Part[] = [];
    let before = 0;
    for (const { chunk, start, end } of this.#parts) {
      const part = {
        chunk,
        start: start + Math.max(from - before, 0),
        end: Math.min(end, start + to - before),
      };
      if (part.start < part.end) parts.push(part);
      before += end - start;
    }
    return new Span(parts);
  }

  at(index: number): ReturnType<Chunk["at"]> {
    const { chunk, start } = this.cut(index, index + 1).#parts[0]!;
    return chunk.at(start);
  }

  *[Symbol.iterator](): Generator<ReturnType<Chunk["at"]>, void> {
    for (const { chunk, start, end } of this.#parts) {
      for (let index = start; index < end; index++) yield chunk.at(index);
    }
  }
}

/** Begins to read. The signal aborts if the rest is not wanted. */
export type Chunks = (signal: AbortSignal) => AsyncIterable<Chunk>;

/** Reads a source's chunks as spans of any length. */
export class SpanReader {
  /** How many records it has given. */
  count = 0;
  /** Set once the source has ended, with its error if that was why. */
  ending: { readonly error?: unknown } | undefined;
  readonly #closing = new AbortController();
  readonly #chunks: AsyncIterator<Chunk>;
  #rest: Part | undefined;

  constructor(chunks: Chunks) {
    this.#chunks = chunks(this.#closing.signal)[Symbol.asyncIterator]();
  }

  /** Up to `most` records, or none at the end. Never rejects. */
  async take(most: number): Promise<Span> {
    const parts: Part[] = [];
    for (let bytes = 0; most > 0 && bytes < MOST_BYTES; ) {
      const rest = this.#rest ?? (await this.#read());
      if (!rest) break;
      const end = Math.min(rest.end, rest.start + most);
      parts.push({ ...rest, end });
      this.#rest = end < rest.end ? { ...rest, start: end } : undefined;
      this.count += end - rest.start;
      most -= end - rest.start;
      bytes += rest.chunk.size;
    }
    return new Span(parts);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#chunks.return?.().catch(() => {});
  }

  async #read(): Promise<Part | undefined> {
    try {
      const next = await this.#chunks.next();
      if (!next.done) return { chunk: next.value, start: 0, end: next.value.length };
      this.ending = {};
    } catch (error) {
      this.ending = { error };
    }
    return undefined;
  }
}
