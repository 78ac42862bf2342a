import { ContentError, type LineEnd, type Sequel } from "../format.ts";
import { countLines } from "../raw-text.ts";
import { cellsOrNone, type Separator } from "./cells.ts";
import { csvCutter } from "./csv-cutter.ts";

/** How many rows are looked at, and how many of them may be a title. */
export const SAMPLE_ROWS = 40;
const TITLE_ROWS = 20;
const NUMBER = /^\s*[-+]?\d[\d.,:/T -]*Z?$/;

export interface Row {
  readonly start: number;
  readonly end: number;
  /** None if its quotes are wrong. */
  readonly cells: readonly string[];
  /** Its number of cells, less the empty ones with which a spreadsheet pads a title. */
  readonly size: number;
  readonly followsGap: boolean;
}

/** One way to read the start of a file. */
export interface Table extends Separator {
  /** The header, and the rows under it. */
  readonly rows: readonly Row[];
  /** The share of those rows that are as wide as the header. */
  readonly fit: number;
  /** Whether the rows above the header might be data rather than a title. */
  readonly isDoubtful: boolean;
}

export const isNumber = (cell: string | undefined): boolean => NUMBER.test(cell ?? "");

export const widthOf = ({ rows }: Table): number => rows[0]?.cells.length ?? 0;

/** The first rows from `from`, as they are with this separator. */
export function firstRows(
  head: string,
  from: number,
  separator: Separator,
  lineEnd: LineEnd,
  sequel: Sequel,
): Row[] {
  const { spans } = csvCutter({ ...separator, lineEnd, width: 0 }).cut(head.slice(from), sequel);
  const rows: Row[] = [];
  for (let at = 0; at < Math.min(spans.length, SAMPLE_ROWS * 2); at += 2) {
    const [start, end] = [from + (spans[at] ?? 0), from + (spans[at + 1] ?? 0)];
    const cells = cellsOrNone(head.slice(start, end), separator);
    const size = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    const followsGap = countLines(head, rows.at(-1)?.end ?? start, start, lineEnd) > 1;
    rows.push({ start, end, cells, size, followsGap });
  }
  return rows;
}

export const tableOf = (separator: Separator, rows: readonly Row[]): Table => ({
  ...separator,
  rows,
  fit: fitOf(rows),
  isDoubtful: false,
});

/** Passes over a title: rows that are narrower than the table, with an empty row under them. */
export function tableUnderTitle(separator: Separator, rows: readonly Row[]): Table {
  for (const [index, row] of rows.slice(0, TITLE_ROWS + 1).entries()) {
    const [above, table] = [rows.slice(0, index), rows.slice(index)];
    if (index === 0 || row.size < 2 || above.some(({ size }) => size >= row.size)) continue;
    if (!row.followsGap && rows[0]?.cells.length === row.cells.length) continue;
    const isPlainTitle = above.every(({ size }) => size < 2);
    if (table.length < (isPlainTitle && row.followsGap ? 2 : 3) || fitOf(table) <= 0.5) continue;
    if (!isPlainTitle && row.cells.some(isNumber)) continue;
    const isTableAbove = above.filter(({ size }) => size > 1).length > 1;
    return { ...tableOf(separator, table), isDoubtful: !row.followsGap || isTableAbove };
  }
  return tableOf(separator, rows);
}

function fitOf([header, ...rows]: readonly Row[]): number {
  const fitting = rows.filter(({ cells }) => cells.length === header?.cells.length);
  return rows.length === 0 ? 1 : fitting.length / rows.length;
}

/** The reading that fits best, or the first if none has several columns. Throws if two fit alike. */
export function bestTable(tables: readonly Table[], likelyDelimiter: string | undefined): Table {
  const score = ({ fit, isDoubtful }: Table): number => (isDoubtful ? 0.49 : fit);
  const [best, next] = tables
    .filter((table) => widthOf(table) > 1)
    .sort((a, b) => score(b) - score(a) || widthOf(b) - widthOf(a));
  if (!best) return tables[0] as Table;
  if (!next || score(next) < score(best) || best.isDoubtful || best.rows.length < 2) return best;
  const likely = [best, next].find(({ delimiter }) => delimiter === likelyDelimiter);
  if (likely || widthOf(best) >= widthOf(next) * 2) return likely ?? best;
  const [one, other] = [best, next].map(({ delimiter }) => JSON.stringify(delimiter));
  throw new ContentError(
    `its cells may be separated by ${one} or by ${other}. Pass \`delimiter\` (--delimiter).`,
  );
}
