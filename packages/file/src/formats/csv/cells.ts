export const DELIMITERS: readonly string[] = [",", ";", "\t", "|"];
export const QUOTE = 0x22;
export const SPACE = 0x20;

/** What stands between two cells. */
export interface Separator {
  readonly delimiter: string;
  /** Whether spaces after a delimiter belong to it, as in `a, b, c`. */
  readonly isSpaced?: boolean | undefined;
}

/** Whether a row has delimiters, and a space after each that does not end it. */
export function isSpacedRow(row: string, delimiter: string): boolean {
  const [, ...later] = row.replace(/"[^"]*("|$)/g, "_").split(delimiter);
  if (later.at(-1) === "") later.pop();
  return later.length > 0 && later.every((cell) => cell.startsWith(" "));
}

/** The quote that closes the cell opened at `open`, or -1. Two quotes in a row stand for one. */
export function closingQuote(text: string, open: number): number {
  let at = text.indexOf('"', open + 1);
  while (at !== -1 && text.charCodeAt(at + 1) === QUOTE) at = text.indexOf('"', at + 2);
  return at;
}

/** The cells of one row, or what is wrong with its quotes. A quote is special only at the start of a cell. */
export function splitCells(
  row: string,
  { delimiter, isSpaced }: Separator,
): string[] | { readonly flaw: string } {
  const cells: string[] = [];
  for (let at = 0; ; ) {
    let end: number;
    if (at < row.length && row.charCodeAt(at) === QUOTE) {
      end = closingQuote(row, at) + 1;
      if (end === 0) return { flaw: `The quote that opens cell ${cells.length + 1} is never closed.` };
      if (end < row.length && row[end] !== delimiter) {
        return {
          flaw: `Cell ${cells.length + 1} goes on after its closing quote. Write a quote inside it twice.`,
        };
      }
      const cell = row.slice(at + 1, end - 1);
      cells.push(cell.includes('"') ? cell.replaceAll('""', '"') : cell);
    } else {
      end = row.indexOf(delimiter, at);
      if (end === -1) end = row.length;
      cells.push(row.slice(at, end));
    }
    if (end === row.length) return cells;
    at = end + 1;
    if (isSpaced) while (row.charCodeAt(at) === SPACE) at++;
  }
}

/** The cells of one row, or none if its quotes are wrong. */
export function cellsOrNone(row: string, separator: Separator): string[] {
  const cells = splitCells(row, separator);
  return Array.isArray(cells) ? cells : [];
}
