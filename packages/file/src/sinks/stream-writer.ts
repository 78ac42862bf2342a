import type { Writable } from "node:stream";
import { fileError } from "../file-error.ts";

/** Writes lines to a stream that belongs to someone else, and so is never ended here. */
export class StreamWriter {
  readonly #stream: Writable;
  readonly #name: string;
  /** Each write under way, and how to fail it. */
  readonly #pending = new Map<Promise<void>, (error: unknown) => void>();
  #broken = false;

  constructor(stream: Writable, name: string) {
    this.#stream = stream;
    this.#name = name;
    // An error with no listener would end the process, and a destroyed stream may never call back.
    stream.on("error", this.#failPending).on("close", this.#failPending);
  }

  /** Resolves once the stream has taken the bytes. */
  async append(pieces: readonly Uint8Array[]): Promise<void> {
    try {
      await Promise.all(pieces.map((piece) => this.#send(piece)));
    } catch (error) {
      this.#broken = true;
      throw fileError("write to", this.#name, this.#stream.errored ?? error);
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#pending.keys());
    // A broken stream may have yet to emit the error that was reported here.
    if (!this.#broken) this.#stream.off("error", this.#failPending).off("close", this.#failPending);
  }

  #send(piece: Uint8Array): Promise<void> {
    let fail!: (error: unknown) => void;
    const sent = new Promise<void>((resolve, reject) => {
      fail = reject;
      this.#stream.write(piece, (error) => (error ? reject(error) : resolve()));
    });
    this.#pending.set(sent, fail);
    return sent.finally(() => this.#pending.delete(sent));
  }

  readonly #failPending = (error: unknown): void => {
    const reason = error instanceof Error ? error : new Error("the stream was closed.");
    for (const fail of this.#pending.values()) fail(reason);
  };
}
