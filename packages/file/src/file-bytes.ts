import { fdatasync, fstatSync, readSync, statSync, writeSync } from "node:fs";
import { promisify } from "node:util";

export function syncData(fd: number): Promise<void> {
  return promisify(fdatasync)(fd);
}

/** Up to `length` bytes of a file: fewer only at its end. */
export function readAt(fd: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  let filled = 0;
  for (let count = -1; filled < length && count !== 0; filled += count) {
    count = readSync(fd, bytes, filled, Math.min(length - filled, 2 ** 30), position + filled);
  }
  return bytes.subarray(0, filled);
}

export function writeAt(fd: number, position: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length; ) {
    done += writeSync(fd, bytes, done, bytes.length - done, position + done);
  }
}

export function lengthOf(pieces: readonly Uint8Array[]): number {
  return pieces.reduce((sum, { length }) => sum + length, 0);
}

/** Whether an open file has been neither moved, deleted nor replaced. */
export function isStillAt(fd: number, path: string): boolean {
  return fstatSync(fd, { bigint: true }).ino === statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
}
