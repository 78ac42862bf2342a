import { isUtf8 } from "node:buffer";
import { otherFormat } from "../foreign.ts";
import { ContentError, type Layout, type LineEnd, type Reading, type Sequel } from "../format.ts";
import { isJsonObject, tryJson } from "../json/parse-json.ts";
import { afterBom, bytesOf, countLines, decodeRaw } from "../raw-text.ts";
import { DELIMITERS, isSpacedRow, type Separator } from "./cells.ts";
import {
  bestTable,
  firstRows,
  isNumber,
  type Row,
  SAMPLE_ROWS,
  type Table,
  tableOf,
  tableUnderTitle,
  widthOf,
} from "./find-header.ts";
import type { Columns } from "./parse-row.ts";

const EXCEL_HINT = /^"?sep=([^"\r\n\x80-\xff])"?[,;\t]*(?=[\r\n]|$)/i;
const JSON_DOCUMENT = /^\s*(\[\s*[{[]\s*["{[\d]|\{\s*"[^"\n]*"\s*:)/;
/** With this many rows that agree, a slow stream is not kept waiting for more. */
const AGREEING_ROWS = 5;
const SAMPLE_BYTES = 1024 * 1024;
const MOST_COLUMNS = 100_000;

export type CsvLayout = Layout & Columns;

/** Finds the line end, the delimiter and the header. */
export function csvLayout(head: string, sequel: Sequel, reading: Reading): CsvLayout | undefined {
  const { columns, headerLine, likelyDelimiter } = reading;
  let from = afterBom(head, 0);
  const lineEnd = lineEndOf(head);
  const hint = EXCEL_HINT.exec(head.slice(from, from + 1024));
  from = headerLine === undefined ? from + (hint?.[0].length ?? 0) : startOfLine(head, headerLine, lineEnd);

  const given = reading.delimiter ?? hint?.[1];
  const usual = given ?? likelyDelimiter ?? ",";
  const others = given ? [] : DELIMITERS.filter((other) => other !== usual && head.includes(other, from));
  const toTable = columns || headerLine ? tableOf : tableUnderTitle;
  const readTable = (separator: Separator): Table =>
    toTable(separator, firstRows(head, from, separator, lineEnd, sequel === "end" ? "end" : "more"));
  const tables = [usual, ...others].map((delimiter) => {
    const table = readTable({ delimiter });
    return looksSpaced(table, head) ? readTable({ delimiter, isSpaced: true }) : table;
  });
  if (sequel === "more" && !isEnough(tables, head.length)) return;
  if (!columns && !headerLine) refuseJson(head.slice(from, from + SAMPLE_BYTES));

  const fitting = tables.filter((table) => widthOf(table) === columns?.length);
  const table = bestTable(fitting.length > 0 ? fitting : tables, likelyDelimiter);
  const {
    delimiter,
    isSpaced,
    rows: [header, second],
  } = table;
  if (!header) {
    if (sequel === "excess") throw new ContentError("it has no header in its first 64 MiB.");
    return { start: from, lineEnd, delimiter, names: columns ?? [], width: columns?.length ?? 0 };
  }
  const line = countLines(head, 0, header.start, lineEnd) + 1;
  if (columns) {
    const isHeader = headerLine || header.cells.map(nameOf).join("\n") === columns.join("\n");
    return {
      start: isHeader ? header.end : from,
      lineEnd,
      delimiter,
      isSpaced,
      names: columns,
      width: columns.length,
    };
  }
  if (table.isDoubtful) {
    throw new ContentError(
      `its table seems to start on line ${line}, under rows that are narrower. Pass \`headerLine: ${line}\` ` +
        `(--header-line ${line}) to pass over those, or the number of the line that its header is on.`,
    );
  }
  if (!headerLine && isNumber(header.cells[0]) && isNumber(second?.cells[0])) {
    throw new ContentError(
      `line ${line} looks like data, not like a header. Name the columns with \`columns\` (--columns) or, if it is ` +
        `the header, pass \`headerLine: ${line}\` (--header-line ${line}).`,
    );
  }
  // A spreadsheet pads every row with the empty columns that were once in use.
  const used = Math.max(
    ...table.rows.map(({ cells, size }) => (cells.length === header.cells.length ? size : 0)),
  );
  const names = namesOf({ ...header, cells: header.cells.slice(0, used) }, head, line);
  return { start: header.end, lineEnd, delimiter, isSpaced, names, width: header.cells.length };
}

/** Only the first two rows decide, so that a file is read alike after it has grown. */
function looksSpaced({ delimiter, rows }: Table, head: string): boolean {
  const texts = rows.slice(0, 2).map(({ start, end }) => head.slice(start, end));
  return texts.length > 0 && texts.every((text) => isSpacedRow(text, delimiter));
}

/** The first line end outside quotes decides. */
function lineEndOf(head: string): LineEnd {
  if (!/\r[^\r\n]/.test(head)) return "\n";
  const end = /\r*\n|\r+[^]/.exec(head.slice(0, SAMPLE_BYTES).replace(/"[^"]*"/g, "_"));
  return end && !end[0].endsWith("\n") ? "\r" : "\n";
}

function startOfLine(head: string, line: number, lineEnd: LineEnd): number {
  let at = 0;
  for (let passed = 1; passed < line; passed++) {
    at = head.indexOf(lineEnd, at) + 1;
    if (at === 0) return head.length;
  }
  return at;
}

function isEnough(tables: readonly Table[], length: number): boolean {
  const most = Math.max(...tables.map(({ rows }) => rows.length));
  if (most >= SAMPLE_ROWS / 2 || (most > 0 && length >= SAMPLE_BYTES)) return true;
  const [table, ...rivals] = tables.filter((other) => widthOf(other) > 1);
  if (!table || rivals.length > 0) return false;
  return table.fit === 1 && table.rows.length >= AGREEING_ROWS && table.rows[0]?.size === widthOf(table);
}

function refuseJson(text: string): void {
  if (!JSON_DOCUMENT.test(text)) return;
  const isLines = isJsonObject(tryJson(/\S.*/.exec(text)?.[0] ?? ""));
  throw isLines ? otherFormat("JSON Lines", "jsonl") : otherFormat("JSON", "json");
}

const nameOf = (cell: string): string => decodeRaw(cell).trim();

function namesOf({ cells, start, end }: Row, head: string, line: number): string[] {
  const refuse = (problem: string, cure?: string): never => {
    cure ??=
      `Mend it, or name the columns with \`columns\` and \`headerLine: ${line}\` (--columns, --header-line). ` +
      "If the header is further down, pass its line as `headerLine`.";
    throw new ContentError(`the header on line ${line} ${problem}. ${cure}`);
  };
  if (!isUtf8(bytesOf(head.slice(start, end)))) {
    refuse("is not valid UTF-8", "Pass `encoding` (--encoding), such as windows-1252.");
  }
  if (cells.length === 0) refuse("has a quote that is not closed where its cell ends");
  if (cells.length > MOST_COLUMNS) refuse(`has over ${MOST_COLUMNS} columns`, "Check that the file is CSV.");
  const columnOf = new Map<string, number>();
  for (const [index, name] of cells.map(nameOf).entries()) {
    if (name === "") refuse(`has an empty name in column ${index + 1}`);
    const first = columnOf.get(name);
    if (first)
      refuse(
        `has the duplicate name ${JSON.stringify(name.slice(0, 100))} in columns ${first} and ${index + 1}`,
      );
    columnOf.set(name, index + 1);
  }
  return [...columnOf.keys()];
}
