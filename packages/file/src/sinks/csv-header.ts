import { isUtf8 } from "node:buffer";
import { readAt } from "../file-bytes.ts";
import { DELIMITERS, QUOTE } from "../formats/csv/cells.ts";
import { LF } from "../lines/join-lines.ts";
import { type CsvLayout, columnOf } from "./csv-rows.ts";

const MOST_HEADER_BYTES = 1024 * 1024;
/** A byte order mark, blank lines, and the line in which Excel names the delimiter. */
const PREAMBLE = /^\uFEFF?(?:sep=(.)\r?\n)?(?:[ \t]*\r?\n)*/;

/** The header of a file that is written to. `length` is in bytes, up to its first row. */
export interface CsvHeader extends Omit<CsvLayout, "allowFormulas"> {
  readonly length: number;
}

/** Gives nothing for a blank file. Without a `delimiter`, it is the one that the header has, or else `usual`. */
export function readHeader(fd: number, delimiter: string | undefined, usual: string): CsvHeader | undefined {
  let start = readAt(fd, 0, 4096);
  if (start.length === 4096) start = readAt(fd, 0, MOST_HEADER_BYTES);
  const [preamble = "", named] = PREAMBLE.exec(start.toString("utf8", 0, 4096)) ?? [];
  const from = Buffer.byteLength(preamble);
  if (from === start.length) return undefined;
  const length = from + (rowEnds(start.subarray(from)).next().value ?? start.length - from);
  const bytes = start.subarray(from, length);
  if (!isUtf8(bytes))
    throw new Error("its header is not UTF-8. Save it as CSV UTF-8, or write to a new file.");

  const line = bytes.toString().replace(/\r?\n$/, "");
  const unquoted = line.replace(/"[^"]*"/g, "");
  const found = DELIMITERS.filter((each) => unquoted.includes(each));
  if (found.length > 1 && !delimiter && !named) {
    throw new Error("its header has more than one of comma, semicolon, tab and pipe. Give the `delimiter`.");
  }
  delimiter ??= named ?? found[0] ?? usual;
  const columns = cellsOf(line, delimiter).map(columnOf);
  if (length === MOST_HEADER_BYTES || new Set(columns).size < columns.length) throw notAHeader();
  return { columns, delimiter, crlf: bytes.at(-2) === 0x0d, length };
}

/** Where each row of some well-formed CSV ends: after a line end that is not in quotes. */
export function* rowEnds(bytes: Buffer): Generator<number, undefined> {
  let isQuoted = false;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] === QUOTE) isQuoted = !isQuoted;
    else if (bytes[at] === LF && !isQuoted) yield at + 1;
  }
}

function cellsOf(line: string, delimiter: string): string[] {
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^"${delimiter}]*))([${delimiter}]|$)`, "y");
  const cells: string[] = [];
  for (;;) {
    const [whole, quoted, plain = "", end] = cell.exec(line) ?? [];
    if (whole === undefined) throw notAHeader();
    cells.push(quoted?.replaceAll('""', '"') ?? plain.trim());
    if (!end) return cells;
  }
}

function notAHeader(): Error {
  return new Error(
    "its first line is not a CSV header with a different name for each column. Write to a new file.",
  );
}
