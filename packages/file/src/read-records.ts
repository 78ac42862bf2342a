import type { Source } from "@spillway/core";
import { checkKeys } from "@spillway/core/internal";
import { type FileInput, fileSource } from "./file-source.ts";
import type { FormatName } from "./formats/format.ts";
import type { ReadLinesOptions } from "./read-lines.ts";

/** A row of a CSV file, by the names in its header. An empty cell is `""`. */
export type CsvRow = Record<string, string>;

/** Options of {@link readRecords}. */
export interface ReadRecordsOptions extends ReadLinesOptions {
  /** By default it comes from each file's extension. */
  readonly format?: FormatName | undefined;
  /** CSV: the character between cells. By default a comma, semicolon, tab or pipe, whichever the file has. */
  readonly delimiter?: string | undefined;
  /** CSV: the names of the columns of a file that has no header or, with `headerLine`, in place of its own. */
  readonly columns?: readonly string[] | undefined;
  /** CSV: the line that the header is on, from 1. What is above it is passed over. */
  readonly headerLine?: number | undefined;
  /** JSON: the path to the array, such as `"features"` or `"data.items"`. By default the document is the array. */
  readonly at?: string | undefined;
}

type CsvName = `${string}.${"csv" | "tsv"}${"" | ".gz"}`;

/**
 * The records of CSV, JSON Lines, JSON or text files, or of a stream of bytes. A malformed record becomes a Failure at
 * `(source)` with its file, line and text, and the rest is read. In a job, it goes on where the last run ended.
 *
 * @example
 * const orders = CollectionComposer.of(readRecords("incoming/*.csv")).map("Id", (row) => row.id);
 */
export function readRecords(
  input: FileInput,
  options: ReadRecordsOptions & { format: "lines" },
): Source<string>;
export function readRecords<T = CsvRow>(
  input: FileInput,
  options: ReadRecordsOptions & { format: "csv" },
): Source<T>;
export function readRecords<T = CsvRow>(
  input: CsvName | readonly CsvName[],
  options?: ReadRecordsOptions & { format?: undefined },
): Source<T>;
export function readRecords<T = unknown>(input: FileInput, options?: ReadRecordsOptions): Source<T>;
export function readRecords(input: FileInput, options: ReadRecordsOptions = {}): Source<unknown> {
  checkKeys("readRecords", options, [
    "format",
    "name",
    "encoding",
    "delimiter",
    "columns",
    "headerLine",
    "at",
  ]);
  return fileSource(input, options);
}
