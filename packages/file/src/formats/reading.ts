import { extname } from "node:path";
import { ContentError, type Reading, type FormatName } from "./format.ts";
import { FORMATS } from "./formats.ts";

const BY_EXTENSION = new Map<string, FormatName>([
  [".csv", "csv"],
  [".tsv", "csv"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".json", "json"],
  [".geojson", "json"],
]);

/** What the user has said about how to read. */
export type ReadingOptions = Omit<Reading, "format" | "likelyDelimiter"> & {
  readonly format?: FormatName | undefined;
};

/** Less what compression and rotation add, as in `orders.csv.1.gz`. */
const extensionOf = (name: string): string => extname(name.toLowerCase().replace(/([.-]\d+)*(\.gz)?$/, ""));

/**
 * The format that `readRecords` takes a file of this name to have, if any.
 *
 * @example
 * formatOfName("orders.tsv.gz"); // "csv"
 */
export function formatOfName(name: string): FormatName | undefined {
  return BY_EXTENSION.get(extensionOf(name));
}

/** How to read the file of this name, with only the options that its format has. */
export function readingOf(name: string, options: ReadingOptions): Reading {
  const { format = formatOfName(name), delimiter, columns, headerLine, at } = options;
  if (format === undefined) {
    throw new ContentError(
      "its name does not tell its format. Pass `format` (--format): csv, jsonl, json or lines.",
    );
  }
  const encoding = options.encoding === undefined ? "utf-8" : new TextDecoder(options.encoding).encoding;
  const likelyDelimiter = extensionOf(name) === ".tsv" ? "\t" : undefined;
  return {
    format,
    encoding: encoding === "utf-8" ? undefined : encoding,
    ...(format === "csv" && { delimiter, likelyDelimiter, columns, headerLine }),
    ...(format === "json" && { at }),
  };
}

export function checkReadingOptions({
  format,
  encoding,
  delimiter,
  columns,
  headerLine,
  at,
}: ReadingOptions): void {
  const check = (isValid: boolean, message: string): void => {
    if (!isValid) throw new TypeError(message);
  };
  check(format === undefined || Object.hasOwn(FORMATS, format), "format must be csv, jsonl, json or lines.");
  check(
    encoding === undefined || isEncoding(encoding),
    `encoding must be a name such as windows-1252 or utf-16le, not ${JSON.stringify(encoding)}.`,
  );
  check(
    delimiter === undefined || (typeof delimiter === "string" && /^[^"\r\n\u0080-\uffff]$/.test(delimiter)),
    "delimiter must be one ASCII character, and not a quote or a line end.",
  );
  check(
    columns === undefined ||
      (Array.isArray(columns) &&
        columns.length > 0 &&
        columns.every((name) => typeof name === "string" && name !== "") &&
        new Set(columns).size === columns.length),
    "columns must be a list of names, none of them empty or given twice.",
  );
  check(
    headerLine === undefined || (Number.isInteger(headerLine) && headerLine > 0),
    "headerLine must be the number of a line, from 1.",
  );
  check(at === undefined || typeof at === "string", 'at must be a path such as "data.items".');
}

function isEncoding(name: string): boolean {
  try {
    return new TextDecoder(name).encoding !== "";
  } catch {
    return false;
  }
}
