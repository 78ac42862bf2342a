import { jsonTextCoder } from "@spillway/core";
import type { Format } from "../format.ts";
import { csvCutter } from "./csv-cutter.ts";
import { type CsvLayout, csvLayout } from "./csv-layout.ts";
import { rowParser } from "./parse-row.ts";
import { csvRowCoder, packRow } from "./row-coder.ts";

/** Each row under the header, as an object of text. */
export const csv: Format<CsvLayout> = {
  noun: "row",
  isLineBased: false,
  separator: /[\r\n]/,
  ending: /^[ \t\r\n]*$/,
  layout: csvLayout,
  cutter: csvCutter,
  parser: rowParser,
  keep(isMalformed) {
    if (isMalformed) return { coder: csvRowCoder, pack: (bytes, layout) => packRow(layout, bytes) };
    const pack = (bytes: Buffer, layout: CsvLayout) =>
      Buffer.from(JSON.stringify(rowParser(layout)(bytes.toString())));
    return { coder: jsonTextCoder, pack };
  },
};
