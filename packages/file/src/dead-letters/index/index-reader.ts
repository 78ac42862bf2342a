import { closeSync, constants, fstatSync, openSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isStillAt, readAt } from "../../file-bytes.ts";
import { hasCode } from "../../file-error.ts";
import { LF } from "../../lines/join-lines.ts";
import { IndexFile, type IndexHeader, stampOf } from "./index-file.ts";
import { INDEXED_FROM_BYTES } from "./index-writer.ts";
import { checksumOf, scan } from "./scan.ts";
import { SEGMENT_BYTES, type Segment } from "./segment.ts";
import { Table } from "./table.ts";

/** When more than this share of the file has been appended, loading the index again is quicker than parsing it. */
const MOST_PARSED_SHARE = 1 / 10;

/** Takes the write lock, and gives the function that releases it. It rejects in a folder that is read-only. */
export type LockWrites = () => Promise<() => void>;

/** The queue's file and its table. Whoever gets it closes `fd`. */
export interface OpenQueue {
  readonly fd: number;
  readonly table: Table;
}

interface Moment {
  readonly size: number;
  readonly stamp: string;
  readonly header: IndexHeader | undefined;
  /** The queue has only been appended to since its index was made. */
  readonly isTrusted: boolean;
  /** Set if an index that was not trusted has just been replaced by an empty one. */
  readonly restarted?: { readonly generation: string | undefined; readonly segments: readonly Segment[] };
}

/**
 * Keeps a table of the queue in memory, and brings it up to date from the cheapest source: itself, the index file, or
 * the queue. What its stamp does not vouch for is checked against the queue's bytes, and the first stretch that differs
 * is parsed again, with all after it.
 */
export class IndexReader {
  #table: Table | undefined;
  /** Of the file that the table describes in full. */
  #stamp: string | undefined;
  #generation: string | undefined;

  /** Gives nothing if there is no such file. Calls must not overlap. */
  async open(path: string, lockWrites: LockWrites): Promise<OpenQueue | undefined> {
    for (;;) {
      const fd = openFile(path);
      if (fd === undefined) return undefined;
      let table: Table | undefined;
      try {
        table = await this.#refresh(path, fd, lockWrites);
        if (table) return { fd, table };
      } finally {
        if (!table) closeSync(fd);
      }
    }
  }

  /** Gives nothing if the file was replaced meanwhile. */
  async #refresh(path: string, fd: number, lockWrites: LockWrites): Promise<Table | undefined> {
    // Two quick changes to a small file can leave it with one stamp.
    if (this.#stamp === stampOf(fd) && fstatSync(fd).size > INDEXED_FROM_BYTES) return this.#table;
    const file = new IndexFile(path);
    const now = await settledMoment(fd, file, lockWrites, () => isStillAt(fd, path));
    if (!now) return undefined;
    const generation = now.isTrusted ? now.header?.generation : now.restarted?.generation;
    const isSameGeneration = now.isTrusted && generation === this.#generation;
    this.#stamp = this.#generation = undefined;

    const canGoOn =
      isSameGeneration &&
      this.#table?.isOpen === false &&
      now.size - this.#table.end.offset <= now.size * MOST_PARSED_SHARE;
    if (!canGoOn) await (now.isTrusted ? this.#load(fd, file, now) : this.#check(fd, file, now));
    const table = this.#table!;
    const isDamaged = !canGoOn && now.isTrusted && table.end.offset < (now.header?.end.offset ?? 0);
    for (const segment of scan(fd, table.end, now.size)) {
      table.add(segment, fd);
      if (segment.to.offset < now.size) await nextTurn();
    }
    [this.#stamp, this.#generation] = [now.stamp, generation];

    const storedBytes = now.isTrusted && !isDamaged ? (now.header?.end.offset ?? 0) : 0;
    if (generation !== undefined && now.size - storedBytes > SEGMENT_BYTES) {
      const unlock = await lockWrites().catch(() => undefined);
      const header = unlock && file.header();
      if (header?.generation === generation) {
        // A file that was taken for a queue by mistake is left with nothing beside it.
        if (table.damaged.length === table.rowCount) file.discard();
        else file.extend(isDamaged ? file.emptied(header) : header, table.segments);
      }
      unlock?.();
    }
    return table;
  }

  async #load(fd: number, file: IndexFile, { header, size }: Moment): Promise<void> {
    const table = new Table(this.#table?.places());
    this.#table = table;
    const segments: Segment[] = [];
    for (const segment of file.segments(header!.generation)) {
      if (segment.to.offset > size) break;
      // The pauses let the old table be collected while the new one grows.
      if (segments.push(segment) % 16 === 0) await nextTurn();
    }
    table.addAll(segments, fd);
  }

  async #check(fd: number, file: IndexFile, now: Moment): Promise<void> {
    const own = this.#table?.segments ?? [];
    const stored = now.restarted?.segments ?? (now.header ? [...file.segments(now.header.generation)] : []);
    const valid: Segment[] = [];
    for (const segment of stored.length > 0 ? stored : own) {
      const { from, to } = segment;
      if (to.offset > now.size || (segment.isOpen && to.offset < now.size)) break;
      if (checksumOf(fd, from.offset, to.offset) !== segment.checksum) break;
      if (valid.push(segment) % 16 === 0) await nextTurn();
    }
    if (this.#table && valid.length === own.length && valid.at(-1) === own.at(-1)) return;
    this.#table = new Table(this.#table?.places());
    this.#table.addAll(valid, fd);
  }
}

/** An append under way is neither damage nor an edit, so it is waited for. */
async function settledMoment(
  fd: number,
  file: IndexFile,
  lockWrites: LockWrites,
  isCurrent: () => boolean,
): Promise<Moment | undefined> {
  const needsIndex = ({ size, isTrusted }: Moment): boolean => size > INDEXED_FROM_BYTES && !isTrusted;
  const first = momentOf(fd, file);
  if (!needsIndex(first) && (first.size === 0 || readAt(fd, first.size - 1, 1)[0] === LF)) return first;
  const unlock = await lockWrites().catch(() => undefined);
  try {
    if (!isCurrent()) return undefined;
    const now = momentOf(fd, file);
    if (!unlock || !needsIndex(now)) return now;
    const segments = now.header ? [...file.segments(now.header.generation)] : [];
    // Restarted before the long check, so that appends made during it keep the new stamp up to date.
    return { ...now, restarted: { segments, generation: file.restart(fd)?.generation } };
  } finally {
    unlock?.();
  }
}

function momentOf(fd: number, file: IndexFile): Moment {
  const stamp = stampOf(fd);
  const { size } = fstatSync(fd);
  const header = size > INDEXED_FROM_BYTES ? file.header() : undefined;
  return { size, stamp, header, isTrusted: header?.stamp === stamp && stampOf(fd) === stamp };
}

function openFile(path: string): number | undefined {
  let fd: number;
  try {
    // A pipe would wait for a writer.
    fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
  const stats = fstatSync(fd);
  if (stats.isFile()) return fd;
  closeSync(fd);
  throw new Error(
    `it is a ${stats.isDirectory() ? "directory" : "pipe or device"}. Give the path of a file.`,
  );
}
