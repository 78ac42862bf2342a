import type { Chunks } from "./content.ts";

/** The bytes between what has been dealt with and what has been read. Its buffer is reused: fresh pages cost more. */
export class ByteWindow {
  /** Where its first byte lies in the content. */
  offset: number;
  /** Whether nothing more will come, because the content has ended or reading it has failed. */
  hasEnded = false;
  #failure: { readonly error: unknown } | undefined;
  readonly #chunks: AsyncIterator<Uint8Array>;
  #buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;

  constructor(chunks: Chunks, offset = 0) {
    this.#chunks = chunks[Symbol.asyncIterator]();
    this.offset = offset;
  }

  get size(): number {
    return this.#end - this.#start;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  /** An error waits for this call, so that what came before it can be used. */
  throwIfFailed(): void {
    if (this.#failure) throw this.#failure.error;
  }

  /** Reads until it holds `size` bytes, or until `isEnough` says so of a chunk. */
  async fill(size: number, isEnough?: (chunk: Uint8Array) => boolean): Promise<void> {
    try {
      while (this.size < size && !this.hasEnded) {
        const next = await this.#chunks.next();
        if (next.done) this.hasEnded = true;
        else {
          this.#append(next.value, size);
          if (isEnough?.(next.value)) return;
        }
      }
    } catch (error) {
      this.hasEnded = true;
      this.#failure = { error };
    }
  }

  /** Its first bytes. They last until the next `fill`. */
  bytes(most: number): Buffer {
    return this.#buffer.subarray(this.#start, Math.min(this.#end, this.#start + most));
  }

  drop(length: number): void {
    this.#start += length;
    this.offset += length;
  }

  async close(): Promise<void> {
    await this.#chunks.return?.();
  }

  #append(chunk: Uint8Array, wanted: number): void {
    if (this.#end + chunk.length > this.#buffer.length) {
      const needed = this.size + chunk.length;
      const room = Math.max(Math.ceil(needed * 1.5), wanted + chunk.length);
      const target = needed * 1.25 > this.#buffer.length ? Buffer.allocUnsafe(room) : this.#buffer;
      this.#end = this.#buffer.copy(target, 0, this.#start, this.#end);
      this.#start = 0;
      this.#buffer = target;
    }
    this.#buffer.set(chunk, this.#end);
    this.#end += chunk.length;
  }
}
