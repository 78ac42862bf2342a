import { type Coder, utf8Coder } from "@spillway/core";
import { csvCutter } from "./csv-cutter.ts";
import { type Columns, rowParser } from "./parse-row.ts";

/** The bytes of a row that can be parsed without its file: a line of JSON with its columns, and then its own. */
export function packRow({ delimiter, isSpaced, names, width }: Columns, row: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from(`${JSON.stringify({ delimiter, isSpaced, names, width })}\n`), row]);
}

function unpack(bytes: Uint8Array): { readonly columns: Columns; readonly row: Uint8Array } {
  const end = bytes.indexOf(0x0a);
  return { columns: JSON.parse(utf8Coder.decode(bytes.subarray(0, end))), row: bytes.subarray(end + 1) };
}

/** A row of CSV as its file held it. It does not decode until a malformed row has been put right. */
export const csvRowCoder: Coder<unknown> = {
  name: "csv-row",
  encode(value) {
    const cells = Object.values(value as object).map((cell: unknown) => {
      if (typeof cell !== "string")
        throw new TypeError("it has a field that is not text, as a cell of CSV is");
      return `"${cell.replaceAll('"', '""')}"`;
    });
    const columns = { delimiter: ",", names: Object.keys(value as object), width: cells.length };
    return new Uint8Array(packRow(columns, utf8Coder.encode(cells.join(","))));
  },
  decode(bytes) {
    const { columns, row } = unpack(bytes);
    const text = utf8Coder.decode(row);
    const { spans } = csvCutter({ ...columns, lineEnd: "\n", width: 0 }).cut(text, "end");
    if (spans.length !== 2) throw new RangeError("Expected one row of CSV that is not empty.");
    return rowParser(columns)(text.slice(...spans));
  },
  text: {
    of: (bytes) => new TextDecoder().decode(unpack(bytes).row),
    replace: (bytes, text) => new Uint8Array(packRow(unpack(bytes).columns, utf8Coder.encode(text))),
  },
};
