import { csv } from "./csv/csv.ts";
import type { Format, FormatName } from "./format.ts";
import { jsonArray } from "./json/json-array.ts";
import { jsonLines } from "./json/json-lines.ts";
import { lines } from "./lines.ts";

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  csv,
  jsonl: jsonLines,
  json: jsonArray,
  lines,
};
