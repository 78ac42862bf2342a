import { fstatSync } from "node:fs";
import type { Line } from "../format.ts";
import { IndexFile, stampOf } from "./index-file.ts";
import { scan } from "./scan.ts";
import { SEGMENT_BYTES } from "./segment.ts";

/** A smaller queue has no index file: it is read in a few milliseconds. */
export const INDEXED_FROM_BYTES: number = SEGMENT_BYTES;
/** More than this is left to the next reader, so that a write stays quick. */
const MOST_CAUGHT_UP_BYTES = 4 * SEGMENT_BYTES;

/** Keeps the index file in step with appends, a segment at a time. Its caller holds the write lock. */
export class IndexWriter {
  readonly #known = new Map<number, readonly Line[]>();
  #lastStamp: string | undefined;

  /** Called before an append. It gives what to call after it, with where its lines start and what they say. */
  beforeAppend(queuePath: string, fd: number): (start: number, lines: readonly Line[]) => void {
    const file = new IndexFile(queuePath);
    const stamp = stampOf(fd);
    if (stamp !== this.#lastStamp) this.#known.clear();
    const wasSmall = fstatSync(fd).size <= INDEXED_FROM_BYTES;

    return (start, lines) => {
      this.#known.set(start, lines);
      this.#lastStamp = stampOf(fd);
      const { size } = fstatSync(fd);
      if (size <= INDEXED_FROM_BYTES) return;
      const header = wasSmall ? file.restart(fd) : file.header();
      if (!header || (!wasSmall && header.stamp !== stamp)) return this.#known.clear();
      const isDue = size - header.end.offset >= SEGMENT_BYTES;
      const isNear = start - header.end.offset <= MOST_CAUGHT_UP_BYTES;
      file.extend(
        { ...header, stamp: this.#lastStamp },
        isDue && isNear ? scan(fd, header.end, size, this.#known) : [],
      );
      if (isDue) this.#known.clear();
    };
  }
}
