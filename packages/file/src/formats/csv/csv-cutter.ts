import type { Cutter, LineEnd, Sequel } from "../format.ts";
import { afterBom, beforeCrs } from "../raw-text.ts";
import { cellsOrNone, closingQuote, QUOTE, type Separator, SPACE } from "./cells.ts";

const UNDECIDED = -1;
/** How many delimiters must fall just as they would in rows before a well-formed cell is taken for rows. */
const CONVINCING_DELIMITERS = 12;

/** How rows are written. `width` is how many cells each has, or 0 while that is not known. */
export interface Dialect extends Separator {
  readonly lineEnd: LineEnd;
  readonly width: number;
}

/**
 * Finds the rows that are not empty. A quote that is never closed would swallow the rows after it, so where a row
 * cannot be made out, its first line is taken alone. That line then fails to parse, and the next starts a row.
 */
export function csvCutter(dialect: Dialect): Cutter {
  const { lineEnd } = dialect;
  return {
    isOpen: false,
    skipper: () => rowSkipper(dialect),
    cut(raw, sequel) {
      const spans: number[] = [];
      let quote = raw.indexOf('"');
      let at = 0;
      while (at < raw.length) {
        const start = afterBom(raw, raw.charCodeAt(at) === 0x0a && lineEnd === "\r" ? at + 1 : at);
        let next = endOfLine(raw, start, lineEnd, sequel);
        if (quote !== -1 && quote < next) {
          next = endOfQuotedRow(raw, start, next, dialect, at > 0 && sequel === "excess" ? "more" : sequel);
          quote = raw.indexOf('"', next);
        }
        if (next === UNDECIDED) break;
        const end = beforeCrs(raw, start, next);
        if (!isEmpty(raw, start, end, dialect)) spans.push(start, end);
        at = next + 1;
      }
      return { spans, length: Math.min(at, raw.length) };
    },
  };
}

function endOfLine(raw: string, from: number, lineEnd: LineEnd, sequel: Sequel): number {
  const end = raw.indexOf(lineEnd, from);
  return end === -1 && sequel === "end" ? raw.length : end;
}

function endOfQuotedRow(
  raw: string,
  start: number,
  firstEnd: number,
  dialect: Dialect,
  sequel: Sequel,
): number {
  const { delimiter, lineEnd, width } = dialect;
  let end = firstEnd;
  let longCells = 0;
  for (let at = raw.indexOf('"', start); at !== -1 && at < end; at = raw.indexOf('"', at + 1)) {
    if (at > start && !startsCell(raw, at, dialect)) continue;
    at = closingQuote(raw, at);
    if (at === -1) {
      if (sequel === "more") return UNDECIDED;
      // Unless rows follow, it is one cell that is too large.
      return sequel === "end" || width < 2 || isRowAt(raw, firstEnd + 1, dialect) ? firstEnd : UNDECIDED;
    }
    const after = raw[at + 1];
    if (after !== delimiter && after !== "\n" && after !== "\r" && after !== undefined) return firstEnd;
    if (at < end) continue;
    end = endOfLine(raw, at, lineEnd, sequel);
    if (end === UNDECIDED) return UNDECIDED;
    if (++longCells > Math.max(width * 2, 64)) return firstEnd;
  }
  return end > firstEnd &&
    swallowsRows(raw.slice(start, beforeCrs(raw, start, end)), firstEnd - start, dialect)
    ? firstEnd
    : end;
}

function startsCell(raw: string, at: number, { delimiter, isSpaced }: Separator): boolean {
  if (isSpaced) while (raw.charCodeAt(at - 1) === SPACE) at--;
  return raw[at - 1] === delimiter;
}

/** Whether the first line from here that is not empty is a whole row by itself. */
function isRowAt(raw: string, from: number, dialect: Dialect): boolean {
  while (raw[from] === "\n" || raw[from] === "\r") from++;
  const line = raw.slice(from, beforeCrs(raw, from, endOfLine(raw, from, dialect.lineEnd, "end")));
  return cellsOrNone(line, dialect).length === dialect.width;
}

/** Whether a row of several lines is rather an unclosed quote that some later quote happens to close. */
function swallowsRows(row: string, firstEnd: number, dialect: Dialect): boolean {
  const { delimiter, lineEnd, width } = dialect;
  if (width < 2 || !isRowAt(row, firstEnd + 1, dialect)) return false;
  const [first = "", ...others] = row.split(lineEnd).filter((line) => line.trim() !== "");
  if (others.length < 2) return false;
  if (cellsOrNone(row, dialect).length !== width) return true;
  const isRow = (line: string): boolean => line.split(delimiter).length === width;
  const rows = others.filter(isRow).length;
  return isRow(first) && rows >= others.length * 0.9 && rows * (width - 1) >= CONVINCING_DELIMITERS;
}

/** A row of nothing but delimiters, spaces and `""`. In a single column, `""` is how an empty cell is written. */
function isEmpty(raw: string, start: number, end: number, dialect: Dialect): boolean {
  const delimiter = dialect.delimiter.charCodeAt(0);
  let hasQuotes = false;
  for (let at = start; at < end; at++) {
    const code = raw.charCodeAt(at);
    if (code === QUOTE) hasQuotes = true;
    else if (code !== delimiter && code !== SPACE && code !== 0x09) return false;
  }
  if (!hasQuotes) return true;
  const cells = cellsOrNone(raw.slice(start, end), dialect);
  return cells.length > 1 && cells.every((cell) => cell === "");
}

function rowSkipper({ delimiter, isSpaced = false, lineEnd }: Dialect): (raw: string) => number {
  let isQuoted = false;
  let mayOpen = true;
  return (raw) => {
    for (let at = 0; at < raw.length; at++) {
      if (isQuoted) {
        at = raw.indexOf('"', at);
        if (at === -1) break;
        // If another quote follows, it opens the cell again.
        [isQuoted, mayOpen] = [false, true];
      } else if (raw[at] === lineEnd) return at;
      else {
        isQuoted = mayOpen && raw[at] === '"';
        mayOpen = raw[at] === delimiter || (mayOpen && isSpaced && raw[at] === " ");
      }
    }
    return -1;
  };
}
