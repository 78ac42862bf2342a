import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type CsvSinkOptions, csvSink, readRecords } from "../src/index.ts";
import { collect, scratchPath } from "./helpers.ts";

async function written(outputs: unknown[], options: CsvSinkOptions = {}, existing?: string | Buffer) {
  const path = scratchPath("out.csv");
  if (existing !== undefined) writeFileSync(path, existing);
  const refusals = await csvSink(path, options).write(outputs);
  return {
    text: readFileSync(path, "utf8"),
    refused: refusals.map(({ index, error }) => `${index} ${String(error)}`),
  };
}

test.each([
  ["plain text", "plain text"],
  ['5" nail, long', '"5"" nail, long"'],
  ["two\r\nlines", '"two\r\nlines"'],
  [" spaced ", '" spaced "'],
  ["a;=1+1", '"a;=1+1"'],
  [-4.5, "-4.5"],
  ["-4.5", "-4.5"],
  ["+4915112345", "+4915112345"],
  [-(2n ** 64n), "-18446744073709551616"],
  [false, "false"],
  [null, ""],
  [undefined, ""],
  [new Date(0), "1970-01-01T00:00:00.000Z"],
  [{ tags: ["a"] }, '"{""tags"":[""a""]}"'],
  ["=1+1", "'=1+1"],
  ["-1+A1", "'-1+A1"],
  ["+cmd", "'+cmd"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" =1", "' =1"],
  ["\t=1", '"\'\t=1"'],
  ["＝1", "'＝1"],
  [{ toJSON: () => "=1" }, "'=1"],
])("writes %o as the cell %j", async (value, cell) => {
  expect(await written([{ id: 1, value }])).toEqual({ text: `id,value\n1,${cell}\n`, refused: [] });
});

test("writes a formula only where that is allowed, also in the header", async () => {
  expect((await written([{ "=a": "=b" }], { allowFormulas: true })).text).toBe("=a\n=b\n");
  expect((await written([{ "=a": 2 }], {}, (await written([{ "=a": 1 }])).text)).text).toBe("'=a\n1\n2\n");
});

test("refuses what a row would lose, and stores the rest", async () => {
  const outputs = [
    "text",
    { a: 1 },
    { a: 2, b: 3 },
    { a: Number.NaN },
    { a: "\ud83c" },
    new Map(),
    { a: null },
  ];
  expect(await written(outputs)).toEqual({
    text: 'a\n1\n""\n',
    refused: [
      expect.stringMatching(/^0 .*must be an object/),
      expect.stringMatching(/^2 .*no column for the field "b"/),
      expect.stringMatching(/^3 .*NaN: found at output.a/),
      expect.stringMatching(/^4 .*half of a character/),
      expect.stringMatching(/^5 .*must be an object/),
    ],
  });
});

test.each([
  ["another order", "b,a\n0,0\n", "2,1\n"],
  ["a further column", "a,c,b\n", "1,,2\n"],
  ["a byte order mark, CRLF and semicolons", "\ufeffa;b\r\n", "1;2\r\n"],
  ["Excel's sep line", "sep=|\na|b\n", "1|2\n"],
  ["quotes and spaces", '"a", b ,"c,\nd"\n', "1,2,\n"],
  ["no line end", "a\tb", "\n1\t2\n"],
  ["nothing in it", "", "a,b\n1,2\n"],
])("goes on under a header with %s", async (_, existing, added) => {
  expect((await written([{ a: 1, b: 2 }], { columns: ["a", "b"] }, existing)).text).toBe(existing + added);
});

test.each([
  ["lacks a column", "a,c\n", 'no column "b"'],
  ["names a column twice", "a,b,a\n", "not a CSV header"],
  ["is JSON Lines", '{"a":1,"b":2}\n', "not a CSV header"],
  ["has two delimiters", "a;b;c,d\n", "Give the `delimiter`"],
  ["is Windows-1252", Buffer.from("a,b,größe\n", "latin1"), "not UTF-8"],
  ["is UTF-16", Buffer.from("\ufeffa,b\n", "utf16le"), "UTF-16"],
])("stops at a file that %s", async (_, existing, reason) => {
  await expect(written([{ a: 1 }], { columns: ["a", "b"] }, existing)).rejects.toThrow(reason);
});

test("starts a rotated file with the header, and stops under another one", async () => {
  const path = scratchPath("out.tsv");
  const sink = csvSink(path);
  await sink.write([{ a: 1, b: 2 }]);
  renameSync(path, `${path}.1`);
  await sink.write([{ b: 4, a: 3 }]);
  expect(readFileSync(path, "utf8")).toBe("a\tb\n3\t4\n");
  writeFileSync(path, "b\ta\n");
  await expect(sink.write([{ a: 5 }])).rejects.toThrow("its header has changed");
});

test("leaves only the header when there were no outputs", async () => {
  const path = scratchPath("out.csv");
  await csvSink(path, { columns: ["a", "b"] }).close();
  expect(readFileSync(path, "utf8")).toBe("a,b\n");
});

test("gives a stream one header", async () => {
  const stream = new PassThrough({ encoding: "utf8" });
  const sink = csvSink(stream);
  for (const batch of [[], [{ a: 1 }], [{ a: 2 }]]) await sink.write(batch);
  await sink.close();
  expect(stream.read()).toBe("a\n1\n2\n");
});

test.each([{ columns: [] }, { columns: ["a", "a"] }, { columns: "a" }, { delimiter: "." }])(
  "rejects %j",
  (options) => {
    expect(() => csvSink("out.csv", options as never)).toThrow("csvSink's");
  },
);

test("any table that it writes, in two goes, is read back the same", async () => {
  const cell = fc.string({
    unit: fc.constantFrom("a", "é", "🌊", " ", ",", ";", "\t", "|", '"', "\n", "\r", "=", "-", "1"),
  });
  const rows = fc.array(
    fc.record({ a: cell, b: cell.map((text) => `${text}b`) }, { noNullPrototype: true }),
    { minLength: 2 },
  );
  const property = fc.asyncProperty(
    rows,
    fc.constantFrom(",", ";", "\t", "|" as const),
    async (table, delimiter) => {
      const path = scratchPath("out.csv");
      await csvSink(path, { delimiter, allowFormulas: true }).write(table.slice(0, 1));
      await csvSink(path, { allowFormulas: true }).write(table.slice(1));
      const records = (await collect(readRecords(path).batches())).flat();
      expect(records.map((record) => ("value" in record ? record.value : record.error))).toEqual(table);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
