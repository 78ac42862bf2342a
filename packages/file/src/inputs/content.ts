import { finished } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { hasCode } from "../file-error.ts";
import { ContentError } from "../formats/format.ts";

/** Bytes in chunks, each of which lasts only until the next is asked for. */
export type Chunks = AsyncIterable<Uint8Array>;

export const GZIP_START: Buffer = Buffer.from([0x1f, 0x8b, 0x08]);
/** Gzip makes at most about a thousand bytes of one, so this bounds what a piece becomes. */
const GZIP_PIECE_BYTES = 32 * 1024;

/** What some stored bytes hold, in UTF-8: gzip is undone, and then `encoding`. Offsets are counted in this. */
export function contentOf(stored: Chunks, encoding: string | undefined): Chunks {
  return encoding === undefined ? unpacked(stored) : toUtf8(unpacked(stored), encoding);
}

async function* unpacked(stored: Chunks): AsyncGenerator<Uint8Array, void> {
  let start: Buffer | undefined = Buffer.alloc(0);
  let gunzip: Gunzip | undefined;
  try {
    for await (let chunk of stored) {
      if (!ArrayBuffer.isView(chunk))
        throw new TypeError("it gives text or objects. Pass a stream of bytes.");
      if (start) {
        chunk = start =
          start.length === 0 && chunk.length > 3 ? asBuffer(chunk) : Buffer.concat([start, chunk]);
        const mayBeGzip = start.subarray(0, 3).equals(GZIP_START.subarray(0, start.length));
        if (mayBeGzip && start.length < GZIP_START.length) continue;
        if (mayBeGzip) gunzip = new Gunzip();
        start = undefined;
      }
      if (!gunzip) yield chunk;
      else {
        for (let at = 0; at < chunk.length; at += GZIP_PIECE_BYTES) {
          yield* gunzip.take(chunk.subarray(at, at + GZIP_PIECE_BYTES));
        }
      }
    }
    if (start) yield start;
    if (gunzip) yield* gunzip.take(undefined);
  } finally {
    gunzip?.close();
  }
}

export const asBuffer = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Unlike a piped stream, it gives all that it has unpacked before it reports damage. */
class Gunzip {
  readonly #output: Buffer[] = [];
  readonly #stream = createGunzip({ chunkSize: 256 * 1024 }).on("data", (chunk: Buffer) => {
    this.#output.push(chunk);
  });
  #error: unknown;
  #wake: (() => void) | undefined;
  #hasEnded = false;

  constructor() {
    void finished(this.#stream, { writable: false })
      .catch((error: unknown) => (this.#error = error))
      .then(() => {
        this.#hasEnded = true;
        this.#wake?.();
      });
  }

  /** What a further piece holds or, with none, what is left. */
  async *take(piece: Uint8Array | undefined): AsyncGenerator<Buffer, void> {
    if (!this.#hasEnded) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (piece) this.#stream.write(piece, (error) => error ?? resolve());
        else this.#stream.end();
      });
    }
    yield* this.#output.splice(0);
    if (this.#error === undefined) return;
    const problem = hasCode(this.#error, "Z_BUF_ERROR") ? "is cut short" : "is damaged";
    throw new ContentError(`its gzip data ${problem}. Fetch the whole file again.`, { cause: this.#error });
  }

  close(): void {
    this.#stream.destroy();
  }
}

async function* toUtf8(chunks: Chunks, encoding: string): AsyncGenerator<Buffer, void> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Uint8Array): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch (cause) {
      throw new ContentError(`it is not valid ${encoding}. Check \`encoding\` (--encoding).`, { cause });
    }
  };
  for await (const chunk of chunks) yield decode(chunk);
  yield decode();
}
