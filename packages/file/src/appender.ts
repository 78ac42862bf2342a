import { closeSync, fstatSync, ftruncateSync, openSync, statSync, writeSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { readAt, syncData } from "./file-bytes.ts";
import { fileError } from "./file-error.ts";
import { createParents, syncParent } from "./folders.ts";
import { refuseForeignFormat } from "./lines/foreign-format.ts";
import { LF } from "./lines/join-lines.ts";

/** Called under the lock with the open file. What it gives is called after the append, with where its lines start. */
type AroundAppend = (fd: number) => (start: number) => void;

interface AppenderOptions {
  /** Opens the file for reading and appending, creating it if need be. */
  readonly open?: (path: string) => number;
  /** Keeps other writers out until the function that it gives is called. */
  readonly lock?: () => Promise<() => void>;
  /** What goes before the lines, such as a header in a new file. A device has no `fd`. */
  readonly heading?: (fd: number | undefined) => readonly Uint8Array[];
}

/**
 * Appends lines to a file, one call after another, and syncs them. The file is opened for each call, so that it
 * can be rotated or replaced between two.
 *
 * The copy into the page cache is synchronous and only the wait for the disk is not: that wait then overlaps a
 * pipeline's next batch, where a chain of callbacks would stall behind it, and a lock is held for no longer
 * than the copy takes.
 */
export class Appender {
  readonly #path: string;
  readonly #options: AppenderOptions;
  #lastInLine: Promise<unknown> = Promise.resolve();
  #durableInode: bigint | undefined;
  /** A pipe or device stays open, since closing it tells its reader that nothing more will come. */
  #device: FileHandle | undefined;
  #deviceHasHeading = false;

  constructor(path: string, options: AppenderOptions = {}) {
    this.#path = path;
    this.#options = options;
  }

  /** Each piece is whole lines. */
  append(pieces: Iterable<Uint8Array>, around?: AroundAppend): Promise<void> {
    return this.#inTurn(async () => {
      const stats = statSync(this.#path, { bigint: true, throwIfNoEntry: false });
      if (!stats) await createParents(this.#path);
      if (!stats || stats.isFile()) return this.#appendToFile(pieces, around);
      this.#device ??= await open(this.#path, "a");
      const heading = (!this.#deviceHasHeading && this.#options.heading?.(undefined)) || [];
      this.#deviceHasHeading ||= heading.length > 0;
      for (const piece of [...heading, ...pieces]) await this.#device.appendFile(piece);
    });
  }

  /** Waits for the appends made so far. */
  async idle(): Promise<void> {
    await this.#lastInLine;
  }

  close(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#device?.close();
      this.#device = undefined;
    });
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.#lastInLine.then(task).catch((error: unknown) => {
      throw fileError("write to", this.#path, error);
    });
    this.#lastInLine = done.catch(() => {});
    return done;
  }

  async #appendToFile(pieces: Iterable<Uint8Array>, around?: AroundAppend): Promise<void> {
    const unlock = await this.#options.lock?.();
    let fd: number | undefined;
    try {
      fd = this.#options.open?.(this.#path) ?? openSync(this.#path, "a+");
      const after = around?.(fd);
      const { size, ino } = fstatSync(fd, { bigint: true });
      const lineEnd = missingLineEnd(fd, Number(size));
      appendWhole(fd, Number(size), lineEnd, this.#options.heading?.(fd) ?? [], pieces);
      after?.(Number(size) + lineEnd.length);
      unlock?.();
      await syncData(fd);
      if (size === 0n || ino !== this.#durableInode) await syncParent(this.#path);
      this.#durableInode = ino;
    } finally {
      unlock?.();
      if (fd !== undefined) closeSync(fd);
    }
  }
}

/** The line end that an unfinished last line needs, or it would swallow the next. Refuses a file that is not UTF-8. */
export function missingLineEnd(fd: number, size: number): Buffer[] {
  if (size === 0) return [];
  const finished = readAt(fd, size - 1, 1)[0] === LF;
  refuseForeignFormat(readAt(fd, 0, finished ? 256 : 64 * 1024));
  return finished ? [] : [Buffer.of(LF)];
}

/** Appends all the pieces or, when the disk fills up, takes back the part that it wrote. */
export function appendWhole(fd: number, size: number, ...parts: Iterable<Uint8Array>[]): void {
  let end = size;
  try {
    for (const pieces of parts) {
      for (const piece of pieces) {
        for (const start = end; end < start + piece.length; ) end += writeSync(fd, piece, end - start);
      }
    }
  } catch (error) {
    try {
      // Any other size means that someone else has appended too.
      if (fstatSync(fd).size === end) ftruncateSync(fd, size);
    } catch {
      // The write's own error is the one to report, and the next append copes with a torn line.
    }
    throw error;
  }
}
