import type { Writable } from "node:stream";
import { DELIMITERS } from "./formats/csv/cells.ts";
import { readHeader, rowEnds } from "./sinks/csv-header.ts";
import { type CsvLayout, encodeHeader, encodeRows, fieldsOf } from "./sinks/csv-rows.ts";
import { type FileSink, fileSink } from "./sinks/file-sink.ts";
import type { OutputFormat } from "./sinks/output-format.ts";

/** Options of {@link csvSink}. */
export interface CsvSinkOptions {
  /** The header of a new file. By default the fields of the first output. */
  readonly columns?: readonly string[] | undefined;
  /** By default that of the file's header. In a new file a comma, or a tab if its name ends in `.tsv`. */
  readonly delimiter?: "," | ";" | "\t" | "|" | undefined;
  /** Writes text such as `=A1+B1` as it is, so that a spreadsheet runs it. By default it gets a leading `'`. */
  readonly allowFormulas?: boolean | undefined;
  /** The sink's name in `context.sink`. By default its path, or `(stream)`. */
  readonly name?: string | undefined;
}

/**
 * Appends each output to a file or stream as one row of CSV, under the header that is there or a new one. A job stores
 * each output in a file exactly once. An output with a field that has no column is refused, and so becomes a Failure
 * at `(output)`.
 *
 * @example
 * const outputs = csvSink("out/orders.csv", { columns: ["id", "total", "note"] });
 * await outputs.write([{ id: 1, total: 4.5 }]);
 * await outputs.close();
 */
export function csvSink<T = unknown>(
  output: string | URL | Writable,
  options: CsvSinkOptions = {},
): FileSink<T> {
  const { columns, delimiter } = options;
  const areNames = Array.isArray(columns) && columns.every((column) => typeof column === "string");
  if (
    columns !== undefined &&
    !(areNames && columns.length > 0 && new Set(columns).size === columns.length)
  ) {
    throw new TypeError("csvSink's columns must be an array of different names.");
  }
  if (delimiter !== undefined && !DELIMITERS.includes(delimiter)) {
    throw new TypeError("csvSink's delimiter must be a comma, a semicolon, a tab or a pipe.");
  }
  const path = output instanceof URL ? output.pathname : output;
  const usual = delimiter ?? (typeof path === "string" && /\.tsv$/i.test(path) ? "\t" : ",");
  return fileSink<T>(output, options.name, csvFormat(options, usual));
}

function csvFormat(
  { columns = [], delimiter, allowFormulas }: CsvSinkOptions,
  usual: string,
): OutputFormat<unknown> {
  let layout: CsvLayout = {
    columns: [...columns],
    delimiter: usual,
    crlf: false,
    allowFormulas: allowFormulas === true,
  };
  return {
    encode(outputs) {
      if (layout.columns.length === 0) layout = { ...layout, columns: firstFields(outputs) };
      return encodeRows(outputs, layout);
    },

    layout: () => (layout.columns.length > 0 ? layout : undefined),
    setLayout: (settled) => void (layout = settled as CsvLayout),

    adopt(fd) {
      const header = readHeader(fd, delimiter, usual);
      if (!header) return 0;
      const missing = columns.find((column) => !header.columns.includes(column));
      if (missing !== undefined) {
        throw new Error(`its header has no column "${missing}". Add it to the file, or write to a new one.`);
      }
      layout = { ...layout, columns: header.columns, delimiter: header.delimiter, crlf: header.crlf };
      return header.length;
    },

    heading(fd) {
      if (layout.columns.length === 0) return [];
      const header = fd === undefined ? undefined : readHeader(fd, layout.delimiter, usual);
      if (!header) return [encodeHeader(layout)];
      if (JSON.stringify(header.columns) === JSON.stringify(layout.columns)) return [];
      throw new Error(
        "its header has changed while it was being written to. Run again to go on under the new one.",
      );
    },

    wholeRecords: (bytes) => [...rowEnds(bytes)].at(-1) ?? 0,
    // The start of one row followed by another can look like a whole one.
    startsWithRecord: () => false,
  };
}

function firstFields(outputs: readonly unknown[]): string[] {
  for (const output of outputs) {
    try {
      return Object.keys(fieldsOf(output));
    } catch {
      // It is refused when it is encoded.
    }
  }
  return [];
}
