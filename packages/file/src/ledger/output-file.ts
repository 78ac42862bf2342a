import { accessSync, closeSync, constants, existsSync, fstatSync, openSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { EncodedOutputs } from "@spillway/core";
import { appendWhole, missingLineEnd } from "../appender.ts";
import { readAt, syncData, writeAt } from "../file-bytes.ts";
import { syncParent } from "../folders.ts";
import { LF } from "../lines/join-lines.ts";
import type { OutputFormat } from "../sinks/output-format.ts";

const LANDMARK_BYTES = 4096;
/** How much that others have appended since a crash is searched for the outputs of the commit that it cut short. */
const SEARCH_BYTES = 64 * 1024 * 1024;

/** Where an append begins, and a checksum of the bytes just before, by which the file is known again. */
export interface Place {
  readonly offset: number;
  readonly landmark: number;
}

/** An append was announced, and then failed and left nothing in the file. */
export class NotAppendedError extends Error {}

/** A job's output file. It is opened for each append, so that it can be rotated between two. */
export class OutputFile<T> {
  readonly #path: string;
  readonly #format: OutputFormat<T>;

  constructor(path: string, format: OutputFormat<T>) {
    this.#path = path;
    this.#format = format;
  }

  /** Throws if the file cannot take outputs. */
  inspect(): { readonly isEmpty: boolean } {
    if (!existsSync(this.#path)) return { isEmpty: true };
    accessSync(this.#path, constants.W_OK);
    const fd = openSync(this.#path, "r");
    try {
      const { size } = fstatSync(fd);
      missingLineEnd(fd, size);
      return { isEmpty: size <= this.#format.adopt(fd) };
    } finally {
      closeSync(fd);
    }
  }

  encode(outputs: readonly T[]): EncodedOutputs {
    return this.#format.encode(outputs);
  }

  /** Appends and syncs, once `announce` has stored the exact bytes and their place. */
  async append(
    records: readonly Uint8Array[],
    announce: (place: Place, pieces: readonly Uint8Array[]) => Promise<void>,
  ): Promise<void> {
    const fd = openSync(this.#path, "a+");
    try {
      const { size } = fstatSync(fd);
      const pieces = [...missingLineEnd(fd, size), ...this.#format.heading(fd), ...records];
      await announce({ offset: size, landmark: landmarkAt(fd, size) }, pieces);
      const start = fstatSync(fd).size;
      try {
        appendWhole(fd, start, pieces);
      } catch (cause) {
        if (fstatSync(fd).size !== start) throw cause;
        await syncData(fd);
        throw new NotAppendedError("Nothing was appended.", { cause });
      }
      await syncData(fd);
      if (size === 0) await syncParent(this.#path);
    } finally {
      closeSync(fd);
    }
  }

  /**
   * Appends what a crash left missing of `bytes`, and cuts nothing. Gives false if the file that they were meant for
   * is gone or empty. Throws if it has been changed so that this cannot be told.
   */
  async finishAppend({ offset, landmark }: Place, bytes: Buffer): Promise<boolean> {
    if (!existsSync(this.#path)) return false;
    const fd = openSync(this.#path, "r+");
    try {
      const { size } = fstatSync(fd);
      if (size === 0 || (size < offset && size <= this.#format.adopt(fd))) return false;
      if (size < offset || landmarkAt(fd, offset) !== landmark) throw changedSince();
      const found = readAt(fd, offset, Math.min(size - offset, bytes.length + SEARCH_BYTES));
      // After a power cut, the blocks that did not reach the disk read as zeros.
      const isOwn = found.subarray(0, bytes.length).every((byte, at) => byte === bytes[at] || byte === 0);
      if (isOwn) writeAt(fd, offset, bytes);
      else if (offset + found.length < size) throw changedSince();
      else if (!found.includes(bytes)) this.#appendAfterOthers(size, found, bytes);
      await syncData(fd);
      await syncParent(this.#path);
      return true;
    } finally {
      closeSync(fd);
    }
  }

  /** `found` is some whole records of `bytes`, perhaps none, and then what someone else has appended. */
  #appendAfterOthers(size: number, found: Buffer, bytes: Buffer): void {
    const same = bytes.findIndex((byte, at) => byte !== found[at]);
    const stored = this.#format.wholeRecords(bytes.subarray(0, same));
    const rest = bytes.subarray(stored);
    const theirs = found.subarray(stored);
    // A recovery that was itself cut short has left some of the rest at the end.
    const end = Buffer.concat([Buffer.of(LF), theirs]);
    const done = overlap(end, Buffer.concat([Buffer.of(LF), rest])) - 1;
    // The start of a record can be a record too, as 12 is of 123.
    if (same > stored && (found[same] === LF || !this.#format.startsWithRecord(theirs))) {
      throw new Error(
        "a crash cut a commit short, and something else has been appended since, perhaps to an unfinished line. " +
          `Move all after its first ${size - theirs.length} bytes to another file, and run again.`,
      );
    }
    if (end.includes(Buffer.concat([Buffer.of(LF), rest]))) return;
    const fd = openSync(this.#path, "a+");
    try {
      appendWhole(fd, size, done < 0 ? [Buffer.of(LF), rest] : [rest.subarray(done)]);
    } finally {
      closeSync(fd);
    }
  }
}

function changedSince(): Error {
  return new Error(
    "a crash cut a commit short, and the file has been changed or replaced since, so what it lacks cannot be told. " +
      "Put it back as it was, or move it away to go on in a new file.",
  );
}

function landmarkAt(fd: number, offset: number): number {
  const length = Math.min(offset, LANDMARK_BYTES);
  return crc32(readAt(fd, offset - length, length));
}

/** The length of the longest end of `text` that `next` starts with. Both break their lines with LF, as `next` starts. */
function overlap(text: Buffer, next: Buffer): number {
  for (
    let at = text.indexOf(LF, Math.max(0, text.length - next.length));
    at !== -1;
    at = text.indexOf(LF, at + 1)
  ) {
    if (next.compare(text, at, text.length, 0, text.length - at) === 0) return text.length - at;
  }
  return 0;
}
