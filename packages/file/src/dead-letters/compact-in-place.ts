import { closeSync, fstatSync, ftruncateSync, openSync } from "node:fs";
import { readAt, syncData, writeAt } from "../file-bytes.ts";
import { LF } from "../lines/join-lines.ts";
import { FAILURE, REMOVAL, type Row } from "./index/segment.ts";
import type { Table } from "./index/table.ts";

const PIECE_BYTES = 1024 * 1024;
/** Each move takes two syncs. */
const MOST_MOVES = 2048;
const BLANK_LINE = `${" ".repeat(1023)}\n`;

/** Whole lines that go up into blank space, which is at least as long as they are together. */
interface Move {
  readonly to: number;
  /** Starts and ends. */
  readonly ranges: [number, number][];
}

/**
 * Compacts on a disk with no room for a copy. It blanks the lines that are not kept, moves the others up into that space
 * and cuts off the end. A line is blanked only once its copy is synced, and of two copies the first counts, so a crash
 * loses nothing.
 */
export async function compactInPlace(
  path: string,
  table: Table,
  isKept: (row: Row) => boolean,
): Promise<void> {
  const fd = openSync(path, "r+");
  try {
    await blankOthers(fd, table, isKept);
    // A gap that is tiny beside all that follows it would take too many moves, and so stays blank.
    const { size } = fstatSync(fd);
    let plan = planMoves(table, isKept, 0);
    for (let rest = size / 2; !plan; rest /= 2) plan = planMoves(table, isKept, size - rest);
    for (const { to, ranges } of plan.moves) {
      let at = to;
      for (const [start, end] of ranges) {
        for (let from = start; from < end; from += PIECE_BYTES) {
          writeAt(fd, at + from - start, readAt(fd, from, Math.min(end - from, PIECE_BYTES)));
        }
        at += end - start;
      }
      await syncData(fd);
      for (const [start, end] of ranges) blank(fd, start, end);
      await syncData(fd);
    }
    ftruncateSync(fd, plan.end);
    await syncData(fd);
  } finally {
    closeSync(fd);
  }
}

/** In the order of the file, so that a removal outlasts what it hides, and a change never lacks one of its lines. */
async function blankOthers(fd: number, table: Table, isKept: (row: Row) => boolean): Promise<void> {
  let lastKind: number = FAILURE;
  for (const row of table.rows()) {
    if (isKept(row)) continue;
    if (row.kind === REMOVAL || lastKind === REMOVAL) await syncData(fd);
    blank(fd, row.start, row.end);
    lastKind = row.kind;
  }
  await syncData(fd);
}

/** Moves no line that starts before `from`. Gives nothing if that takes too many moves. */
function planMoves(
  table: Table,
  isKept: (row: Row) => boolean,
  from: number,
): { moves: Move[]; end: number } | undefined {
  const moves: Move[] = [];
  let move: Move | undefined;
  let end = 0;
  for (const row of table.rows()) {
    if (!isKept(row)) continue;
    const length = row.end - row.start;
    // A last line that lacks its line end borrows that of the gap.
    const room = table.isOpen && row.end === table.end.offset ? length + 1 : length;
    if (row.start < from || row.start - end < room) {
      [move, end] = [undefined, row.end];
      continue;
    }
    if (!move || end + room > move.ranges[0]![0]) {
      move = { to: end, ranges: [] };
      if (moves.push(move) > MOST_MOVES) return undefined;
    }
    const last = move.ranges.at(-1);
    if (last?.[1] === row.start) last[1] = row.end;
    else move.ranges.push([row.start, row.end]);
    end += length;
  }
  return { moves, end };
}

function blank(fd: number, start: number, end: number): void {
  for (let at = start; at < end; at += PIECE_BYTES) {
    const spaces = Buffer.alloc(Math.min(end - at, PIECE_BYTES), BLANK_LINE);
    spaces[spaces.length - 1] = LF;
    writeAt(fd, at, spaces);
  }
}
