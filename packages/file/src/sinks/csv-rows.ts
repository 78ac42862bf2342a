import { toJsonText } from "@spillway/core/adapter";
import { type EncodedRecords, encodeLines } from "./output-format.ts";

/** All that is needed to write a row. It is plain data, and so can be sent to another thread. */
export interface CsvLayout {
  readonly columns: readonly string[];
  readonly delimiter: string;
  readonly crlf: boolean;
  readonly allowFormulas: boolean;
}

/** Spreadsheets also take the full-width signs, and some pass over white space first. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
/** A signed number, in any notation, or the dash that stands for no value. */
const HARMLESS = /^(?:[+-][\d.,]+(?:[eE][+-]?\d+)?%?|-)$/;
/** Every delimiter is quoted, since a spreadsheet may split at another than the file's. */
const NEEDS_QUOTES = /["\r\n,;\t|]|^\s|\s$/;
const HALF_A_CHARACTER = /\p{Surrogate}/u;
const IS_PLAIN = /^\w(?:[\w .:/@+-]*\w)?$/;

export function encodeRows(outputs: readonly unknown[], layout: CsvLayout): EncodedRecords {
  const places = new Map(layout.columns.map((column, place) => [column, place]));
  const cells = layout.columns.map(() => "");
  return encodeLines(outputs, (output) => {
    const fields = fieldsOf(output);
    cells.fill("");
    for (const field of Object.keys(fields)) {
      const value = fields[field];
      if (value === undefined) continue;
      const place = places.get(field);
      if (place === undefined) {
        throw new TypeError(
          `The CSV has no column for the field "${field}". Its header starts ` +
            `${JSON.stringify(layout.columns.slice(0, 8))}. Rename or drop the field in a step before the sink, ` +
            "or start a new file with all of its `columns`.",
        );
      }
      cells[place] = cellOf(value, field, layout);
    }
    return rowOf(cells, layout);
  });
}

export function encodeHeader(layout: CsvLayout): Buffer {
  const cells = layout.columns.map((column) => textCell(column, layout));
  return Buffer.from(`${rowOf(cells, layout)}\n`);
}

/** The column that a header's cell names, without the mark that kept it from being a formula. */
export function columnOf(text: string): string {
  return text.startsWith("'") && isFormula(text.slice(1)) ? text.slice(1) : text;
}

/** Throws unless the output is an object with fields. */
export function fieldsOf(output: unknown): Record<string, unknown> {
  const fields = hasToJson(output) ? output.toJSON() : output;
  const isRecord = typeof fields === "object" && fields !== null && !(Symbol.iterator in fields);
  if (isRecord && Object.keys(fields).length > 0) return fields as Record<string, unknown>;
  throw new TypeError(
    "A CSV row must be an object with a field for each column. Make one in a step before the sink.",
  );
}

function rowOf(cells: readonly string[], { delimiter, crlf }: CsvLayout): string {
  const row = cells.join(delimiter);
  // A row of one empty cell would be a blank line, which readers pass over.
  const kept = row.length < cells.length ? `""${row}` : row;
  return crlf ? `${kept}\r` : kept;
}

function cellOf(value: unknown, field: string, layout: CsvLayout): string {
  if (typeof value === "string") {
    if (IS_PLAIN.test(value)) return value;
    if (!HALF_A_CHARACTER.test(value)) return textCell(value, layout);
    throw new TypeError(`UTF-8 cannot hold half of a character: found at output.${field}.`);
  }
  if (value === null) return "";
  if (Number.isFinite(value) || typeof value === "bigint" || typeof value === "boolean")
    return `${value as number}`;
  // Within its field, so that a refusal names the place.
  const json = toJsonText({ [field]: value }).slice(JSON.stringify(field).length + 2, -1);
  return json.startsWith('"') ? cellOf(JSON.parse(json), field, layout) : textCell(json, layout);
}

function textCell(text: string, { allowFormulas }: CsvLayout): string {
  const safe = !allowFormulas && isFormula(text) ? `'${text}` : text;
  return NEEDS_QUOTES.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function isFormula(text: string): boolean {
  return FORMULA.test(text) && !HARMLESS.test(text);
}

function hasToJson(value: unknown): value is { toJSON(): unknown } {
  return typeof (value as { toJSON?: unknown } | null | undefined)?.toJSON === "function";
}
