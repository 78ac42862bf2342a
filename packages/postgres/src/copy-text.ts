// The text format of COPY: a line for each row, with tabs between its cells.

export const NULL_CELL = "\\N";

const ESCAPES: Record<string, string> = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r" };
const IN_ARRAY: Record<string, string> = { '"\\N"': "NULL", "\\t": "\t", "\\n": "\n", "\\r": "\r" };

/** A text as a cell. It must hold no NUL. */
export const escapeCell = (text: string): string => text.replace(/[\\\t\n\r]/g, (found) => ESCAPES[found]!);

/** All the cells of some lines, one after another, as the text of a `text[]`. */
export function cellArray(lines: string): string {
  const quoted = `"${lines
    .slice(0, -1)
    .replaceAll('"', '\\"')
    .replace(/[\t\n]/g, '","')}"`;
  return `{${quoted.replace(/"\\N"|\\./g, (found) => IN_ARRAY[found] ?? found)}}`;
}
