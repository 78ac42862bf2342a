import { closeSync, fstatSync, openSync, renameSync, rmSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { isOutOfRoom } from "@spillway/core/internal";
import { readAt, syncData, writeAt } from "../file-bytes.ts";
import { syncParent } from "../folders.ts";
import { LF } from "../lines/join-lines.ts";
import { shareAccess } from "../ownership.ts";
import { compactInPlace } from "./compact-in-place.ts";
import { IndexFile, type IndexHeader, stampOf } from "./index/index-file.ts";
import type { OpenQueue } from "./index/index-reader.ts";
import { INDEXED_FROM_BYTES } from "./index/index-writer.ts";
import {
  DAMAGED,
  FAILURE,
  FILE_START,
  type Mark,
  ORIGIN,
  type Row,
  SEGMENT_BYTES,
  SegmentBuilder,
} from "./index/segment.ts";
import type { Table } from "./index/table.ts";

export interface CompactOptions {
  /** Failures to drop though no line removes them, since there was no room for one. */
  readonly unrecorded?: readonly string[];
  /** Also drops what a crash left of a removed failure, and leaves no index that may know of one. */
  readonly erase?: boolean;
}

/**
 * Rewrites the file without its removals and the failures that they hide. All else, damaged lines and newer records
 * too, is kept byte for byte. Needs the write lock. Gives the number of lines kept, or 0 if there was nothing to do.
 */
export async function compact(
  path: string,
  queue: OpenQueue | undefined,
  options: CompactOptions,
): Promise<number> {
  // One name, so that what a killed compaction left is cleared by the next.
  const draft = `${path}.compacting`;
  const index = new IndexFile(path);
  rmSync(draft, { force: true });
  if (!queue || fstatSync(queue.fd).size <= INDEXED_FROM_BYTES) index.remove();
  if (!queue || (queue.table.spent === 0 && !options.erase && !options.unrecorded)) return 0;

  const isKept = keeping(queue.table, options);
  let [keptLines, keptBytes] = [0, 0];
  for (const row of queue.table.rows())
    if (isKept(row)) [keptLines, keptBytes] = [keptLines + 1, keptBytes + row.end - row.start];
  if (keptLines === queue.table.rowCount) return 0;
  index.remove();
  try {
    await replaceFile(path, draft, queue, isKept, keptBytes > INDEXED_FROM_BYTES ? index : undefined);
  } catch (error) {
    rmSync(draft, { force: true });
    index.remove();
    if (!isOutOfRoom(error)) throw error;
    await compactInPlace(path, queue.table, isKept);
  }
  return keptLines;
}

function keeping(table: Table, { unrecorded, erase }: CompactOptions): (row: Row) => boolean {
  const dropped = new Set(unrecorded);
  const stays = (row: Row): boolean => table.isLive(row) && (dropped.size === 0 || !dropped.has(row.id));
  const neededOrigins = new Set<string | null>();
  const isErased = ({ id }: Row): boolean => {
    const whole = table.latest(id);
    return erase === true && (whole ? !stays(whole) : table.origins.has(id) && !neededOrigins.has(id));
  };
  if (table.origins.size > 0) {
    for (const rows of table.live("oldest"))
      for (const row of rows) if (stays(row)) neededOrigins.add(row.origin);
    for (const row of table.damaged.map((number) => table.row(number))) {
      if (!isErased(row)) neededOrigins.add(row.origin);
    }
  }
  return (row) => {
    if (row.kind === FAILURE) return stays(row);
    if (row.kind === ORIGIN) return neededOrigins.has(row.id) && table.origins.get(row.id) === row.number;
    return row.kind === DAMAGED && !isErased(row);
  };
}

async function replaceFile(
  path: string,
  draft: string,
  queue: OpenQueue,
  isKept: (row: Row) => boolean,
  index: IndexFile | undefined,
): Promise<void> {
  const fd = openSync(draft, "wx", 0o600);
  try {
    shareAccess(fd, fstatSync(queue.fd));
    let header: IndexHeader | undefined = index?.restart(fd);
    let end: Mark = FILE_START;
    for (const rows of inStretches(queue.table, isKept)) {
      const segment = new SegmentBuilder(end);
      let [checksum, lastByte] = [0, LF];
      let { offset } = end;
      for (const bytes of storedBytes(queue.fd, rows)) {
        writeAt(fd, offset, bytes);
        [offset, checksum, lastByte] = [offset + bytes.length, crc32(bytes, checksum), bytes.at(-1)!];
      }
      for (const row of rows) {
        segment.add(row.kind, end, row.end - row.start, row, row.origin);
        end = { offset: end.offset + row.end - row.start, lines: end.lines + 1 };
      }
      header &&= index?.extend(header, [segment.finish(end, checksum, lastByte !== LF)]);
      await nextTurn();
    }
    await syncData(fd);
    renameSync(draft, path);
    if (header) index?.extend({ ...header, stamp: stampOf(fd) }, []);
  } finally {
    closeSync(fd);
  }
  await syncParent(path);
}

function* inStretches(table: Table, isKept: (row: Row) => boolean): Generator<Row[], void> {
  let rows: Row[] = [];
  let bytes = 0;
  for (const row of table.rows()) {
    if (!isKept(row)) continue;
    rows.push(row);
    if ((bytes += row.end - row.start) < SEGMENT_BYTES) continue;
    yield rows;
    [rows, bytes] = [[], 0];
  }
  if (rows.length > 0) yield rows;
}

/** The lines of some rows, in pieces of a bounded size. */
function* storedBytes(fd: number, rows: readonly Row[]): Generator<Buffer, void> {
  for (let at = 0; at < rows.length; at++) {
    let { start } = rows[at]!;
    while (rows[at + 1]?.start === rows[at]!.end) at++;
    for (const { end } = rows[at]!; start < end; ) {
      const bytes = readAt(fd, start, Math.min(end - start, 2 * SEGMENT_BYTES));
      if (bytes.length === 0) throw new Error("it was cut short while it was being compacted.");
      start += bytes.length;
      yield bytes;
    }
  }
}
