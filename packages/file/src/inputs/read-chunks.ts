import type { FileHandle } from "node:fs/promises";

const CHUNK_BYTES = 1024 * 1024;

/**
 * A file's bytes from `start` up to `size`. Fills one buffer while the other is being used, so a chunk lasts until the
 * next turn. A stream would allocate the whole file, piece by piece.
 */
export async function* readChunks(file: FileHandle, size: number, start = 0): AsyncGenerator<Buffer, void> {
  const allocate = (): Buffer => Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
  let position = start;
  const fill = (buffer: Buffer) => {
    const filling = file.read(buffer, 0, Math.min(buffer.length, size - position), position);
    // It may fail before it is awaited, or never be awaited.
    filling.catch(() => {});
    return filling;
  };
  let spare = allocate();
  for (let next = fill(allocate()); ; ) {
    const { buffer, bytesRead } = await next;
    if (bytesRead === 0) return;
    position += bytesRead;
    next = fill(spare);
    spare = buffer;
    yield buffer.subarray(0, bytesRead);
  }
}
