import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { type ReadRecordsOptions, readRecords } from "../src/index.ts";
import { outcome, outcomesOf, recordsOf, saved } from "./reading.ts";

const source = (content: string | Uint8Array, options?: ReadRecordsOptions) =>
  readRecords(saved(content, "table.csv"), options);
const read = (...args: Parameters<typeof source>) => outcomesOf(source(...args));

const CLEAN = "id,name,price\n1,Café,4\n2,Tea,\n";
const ROWS = [
  { id: "1", name: "Café", price: "4" },
  { id: "2", name: "Tea", price: "" },
];

test.each([
  ["nothing odd", CLEAN],
  ["a byte order mark", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["CR", CLEAN.replaceAll("\n", "\r")],
  ["empty rows", `\n,,\n${CLEAN.replaceAll("\n", '\n\n,,,\n \n"","",""\n')}`],
  ["no last line end", CLEAN.trim()],
  ["every cell quoted", CLEAN.replace(/[^,\n]+/g, '"$&"')],
  ["empty columns at the end", CLEAN.replaceAll("\n", ",,\n")],
  ["semicolons", CLEAN.replaceAll(",", ";")],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["pipes", CLEAN.replaceAll(",", "|")],
  ["Excel's sep line", `\ufeffsep=:\r\n${CLEAN.replaceAll(",", ":")}`],
  ["a title", `Prices\n\n${CLEAN}`],
  ["a padded title", `Prices,,\nof March,,\n,,\n${CLEAN}`],
  ["a title with a comma", `Prices, March\n\n${CLEAN}`],
  ["a title with a comma above semicolons", `Prices, March\n\n${CLEAN.replaceAll(",", ";")}`],
  ["spaces around its names", CLEAN.replace("id,name,price", " id , name,price\u00a0")],
  ["a space after each comma", CLEAN.replaceAll(",", ", ")],
  ["a space after each comma, and a title", `Prices\n\n${CLEAN.replaceAll(",", ", ")}`],
  ["spaces before its quoted cells", '"id"; "name"; "price"\n"1"; "Café";  "4"\n"2"; "Tea"; ""\n'],
  ["gzip", gzipSync(CLEAN)],
  ["two gzip members", Buffer.concat([gzipSync(CLEAN.slice(0, 20)), gzipSync(CLEAN.slice(20))])],
])("reads a file with %s", async (_, content) => {
  expect(await read(content)).toEqual(ROWS);
});

test.each([
  ['a,b\n"x\r\ny ""z""",","\n', [{ a: 'x\r\ny "z"', b: "," }]],
  ['a,b\n5" nail,pipe 5"\n', [{ a: '5" nail', b: 'pipe 5"' }]],
  [
    "a;b\nx;4,5\ny;7,25\nz;1,5\n",
    [
      { a: "x", b: "4,5" },
      { a: "y", b: "7,25" },
      { a: "z", b: "1,5" },
    ],
  ],
  ['a\n x \n""\n', [{ a: " x " }, { a: "" }]],
  ["a,b\n1, x\n", [{ a: "1", b: " x" }]],
  [
    "a, b\n1,x\n2, y\n",
    [
      { a: "1", b: "x" },
      { a: "2", b: " y" },
    ],
  ],
  ['a, b, c\n1, " x,y\nz", w \n', [{ a: "1", b: " x,y\nz", c: "w " }]],
  ["a,b\n", []],
  ["", []],
])("keeps the cells of %j", async (content, rows) => {
  expect(await read(content)).toEqual(rows);
});

test("makes a plain field of __proto__", async () => {
  const [row] = await read("__proto__,constructor\nx,y\n");
  expect(JSON.stringify(row)).toBe('{"__proto__":"x","constructor":"y"}');
  expect(Object.getPrototypeOf(row)).toBe(Object.prototype);
});

test.each<[string, string, RegExp, ReadRecordsOptions, object]>([
  ["two delimiters that fit", "a,b;c\nx,y;z\n", /"," or by ";".*`delimiter`/, { delimiter: ";" }, { c: "z" }],
  ["a title right above", `Prices\n${CLEAN}`, /`headerLine: 2`/, { headerLine: 2 }, ROWS[0]!],
  [
    "a title above semicolons",
    `Prices\n${CLEAN.replaceAll(",", ";")}`,
    /`headerLine: 2`/,
    { headerLine: 2 },
    ROWS[0]!,
  ],
  ["a table above", `from,May\nto,June\n\n${CLEAN}`, /`headerLine: 4`/, { headerLine: 4 }, ROWS[0]!],
  ["no header", "1,x\n2,y\n", /looks like data.*`columns`/, { columns: ["a", "b"] }, { a: "1", b: "x" }],
  [
    "a duplicate name",
    "a,a \nx,y\n",
    /duplicate name "a" in columns 1 and 2/,
    { columns: ["a", "b"], headerLine: 1 },
    { b: "y" },
  ],
  [
    "an empty name",
    ",a\nx,y\n",
    /empty name in column 1/,
    { columns: ["n", "a"], headerLine: 1 },
    { n: "x" },
  ],
])("stops at %s, and names the option that reads it", async (_, content, message, options, first) => {
  await expect(read(content)).rejects.toThrow(message);
  expect((await read(content, options))[0]).toMatchObject(first);
});

test("loses no value in a column that has no name", async () => {
  await expect(read("a,b,\nx,y,z\n")).rejects.toThrow("empty name in column 3");
  const late = await read(`a,b,\n${"x,y,\n".repeat(50)}x,y,z\n`);
  expect(late.at(-1)).toBe("line 52: Cell 3 has a value, but the header has no name for it.");
});

test("passes over a header that `columns` repeats", async () => {
  expect(await read(CLEAN, { columns: ["id", "name", "price"] })).toEqual(ROWS);
});

describe("encoding", () => {
  const windows = Buffer.from("name,price\nCaf\xe9,\x804\nTea,2\n", "latin1");
  const wide = Buffer.from(`\ufeff${CLEAN.replaceAll(",", "\t")}`, "utf16le");

  test("reads what Excel saves", async () => {
    expect((await read(windows, { encoding: "windows-1252" }))[0]).toEqual({ name: "Café", price: "€4" });
    expect(await read(wide, { encoding: "utf-16" })).toEqual(ROWS);
    expect(await read(Buffer.from(wide).swap16(), { encoding: "utf-16be" })).toEqual(ROWS);
  });

  test("is named where it is missing or wrong", async () => {
    expect(await read(windows)).toEqual([
      expect.stringMatching(/^line 2: .*`encoding`/),
      { name: "Tea", price: "2" },
    ]);
    await expect(read(Buffer.from("caf\xe9,b\n", "latin1"))).rejects.toThrow(/header on line 1 .*`encoding`/);
    await expect(read(wide)).rejects.toThrow('`encoding: "utf-16le"`');
    await expect(read(wide, { encoding: "windows-1252" })).rejects.toThrow("it is not in windows-1252");
    await expect(read(`\ufeff${CLEAN}`, { encoding: "windows-1252" })).rejects.toThrow(
      "it is not in windows-1252",
    );
  });
});

describe("a flawed tenth row of 1,000", () => {
  const table = (changes: Record<number, string>) =>
    ["id,name,size", ...Array.from({ length: 1000 }, (_, n) => changes[n + 1] ?? `${n + 1},nail,2`)].join(
      "\r\n",
    );

  test.each([
    ["too many cells", "10,nail,2,3", "501,nail,2", "too many cells: 4 where the header has 3"],
    ["too few cells", "10,nail", "501,nail,2", "too few cells"],
    ["text after a quote", '10,"a"b,2', "501,nail,2", "Cell 2 goes on after its closing quote"],
    ["the header again", "id,name,size", "501,nail,2", "repeats the header"],
    ["an unclosed quote", '10,"nail,2', "501,nail,2", "opens cell 2 is never closed"],
    ["that and a quoted cell later", '10,"nail,2', '501,"a, b",2', "never closed"],
    ["that and an empty quoted cell later", '10,"nail,2', '501,"",2', "never closed"],
    ["that and a cell that would close it", '10,"nail,2', '501,nail 5",2', "never closed"],
    ["that and such a cell in another column", '10,"nail,2', '501,nail,2"', "never closed"],
    ["a cell of two lines and one too many", '10,"a\r\nb",2,3', "501,nail,2", "too many cells"],
  ])("with %s is one failure with its line and text", async (_, tenth, later, message) => {
    const records = await recordsOf(source(table({ 10: tenth, 501: later })));
    const failed = records.filter((record) => "error" in record);
    expect(failed.map(outcome)).toEqual([expect.stringMatching(new RegExp(`^line 11: .*${message}`))]);
    expect(failed[0]!.coder!.text!.of(failed[0]!.bytes!)).toBe(tenth);
    expect(records).toHaveLength(1000);
  });
});

test("counts lines as an editor does", async () => {
  for (const end of ["\n", "\r\n", "\r"]) {
    const records = await recordsOf(source(["T", "", "a,b", 'x,"1\n2"', "", "y,3", "z,4"].join(end)));
    expect(records.map(({ context }) => context?.line)).toEqual([4, 7, 8]);
  }
});

test("keeps a malformed row with its header, so that it parses once it is edited", async () => {
  const [bad] = await recordsOf(source("user;password\nann;hunter2;x\nbob;y\n"));
  const { coder, bytes } = bad!;
  expect(bad).toMatchObject({ fieldNames: ["user", "password"] });
  expect(() => coder!.decode(bytes!)).toThrow("too many cells");
  const edited = (text: string) => coder!.decode(coder!.text!.replace(bytes!, text));
  expect(edited('ann;"hunter2;x"\n')).toEqual({ user: "ann", password: "hunter2;x" });
  expect(() => edited("a;b\nc")).toThrow("one row");
  expect(coder!.decode(coder!.encode({ a: '"', b: "\n" }))).toEqual({ a: '"', b: "\n" });
});

test("parses an edited row of a spaced file as it would in its file", async () => {
  const [bad] = await recordsOf(source("id, name\n1, Lee, Ann\n2, Bo\n"));
  const { coder, bytes } = bad!;
  expect(coder!.decode(coder!.text!.replace(bytes!, '1, "Lee, Ann"'))).toEqual({ id: "1", name: "Lee, Ann" });
});

test("gives a good row's bytes as it was read, whatever a step does to it", async () => {
  const [record] = await recordsOf(source(CLEAN));
  Object.assign(outcome(record!) as object, { name: "changed" });
  expect(record!.coder!.decode(record!.bytes!)).toEqual(ROWS[0]);
});

test("reads each file of a folder, glob or list by its own header, in the order of their names", async () => {
  const folder = dirname(saved("a,b\nx,y\n", "2.csv"));
  writeFileSync(join(folder, "1.TSV.gz"), gzipSync("b\tc\nv\tw\n"));
  writeFileSync(join(folder, "README.md"), "Not data");
  writeFileSync(join(folder, ".hidden.csv"), "a\nb\n");
  const rows = [
    { b: "v", c: "w" },
    { a: "x", b: "y" },
  ];
  for (const input of [
    folder,
    `${folder}/[12].*`,
    [join(folder, "2.csv"), `${folder}/*.gz`, `${folder}/*.csv`],
  ]) {
    expect(await outcomesOf(readRecords(input))).toEqual(rows);
  }
  await expect(outcomesOf(readRecords(`${folder}/*`))).rejects.toThrow(/README.md: .*`format`/);
});

test.each([
  ["a workbook", "PK\x03\x04\x14\x00\x06\x00\n"],
  ["HTML", "\n<!DOCTYPE html>\n<html><body>502, Bad Gateway</body></html>\n"],
  ['JSON Lines. Pass `format: "jsonl"`', '{"a":1,"b":2}\n{"a":3,"b":4}\n'],
  ['JSON. Pass `format: "json"`', '[\n  {"a":1,"b":2}\n]\n'],
])("stops at %s", async (cause, content) => {
  await expect(read(content)).rejects.toThrow(cause);
});

test("gives the whole rows of a truncated gzip file, and then stops", async () => {
  const packed = gzipSync(`a,b\n${Array.from({ length: 5000 }, (_, n) => `${n},${n * 7}\n`).join("")}`);
  const rows: unknown[] = [];
  const reading = async () => {
    for await (const batch of source(packed.subarray(0, packed.length / 2)).batches())
      rows.push(...batch.map(outcome));
  };
  await expect(reading()).rejects.toThrow("its gzip data is cut short");
  expect(rows.length).toBeGreaterThan(2000);
  expect(rows).toEqual(rows.map((_, n) => ({ a: `${n}`, b: `${n * 7}` })));
});

test.each([
  ["one line", "x", "", ""],
  ["a quoted cell of many lines", `${"x".repeat(1023)}\n`, '"', '"'],
])("makes one failure of over 64 MiB in %s", async (_, filling, open, close) => {
  const chunks = [
    `a,b\nx,y\nz,${open}`,
    ...Array(65).fill(Buffer.alloc(1024 * 1024, filling)),
    `${close}\nv,w\n`,
  ];
  const stream = Readable.from(
    chunks.map((chunk) => (typeof chunk === "string" ? Buffer.from(chunk) : chunk)),
  );
  expect(await outcomesOf(readRecords(stream, { format: "csv" }))).toEqual([
    { a: "x", b: "y" },
    expect.stringMatching(/^line 3: The row is over 64 MiB/),
    { a: "v", b: "w" },
  ]);
});

test("gives a slow stream's rows once a few agree", async () => {
  const stream = new PassThrough();
  stream.write(`a,b\n${"x,y\n".repeat(4)}`);
  const batches = readRecords(stream, { name: "feed.csv" }).batches() as AsyncGenerator<unknown[]>;
  expect((await batches.next()).value).toHaveLength(4);
  await batches.return(undefined);
});

test.each<[ReadRecordsOptions, string]>([
  [{ format: "xlsx" as never }, "format must be"],
  [{ encoding: "ansi" }, "encoding must be"],
  [{ delimiter: ";;" }, "delimiter must be"],
  [{ columns: ["a", "a"] }, "columns must be"],
  [{ headerLine: 0 }, "headerLine must be"],
  [{ separator: ";" } as never, '"separator" is not an option'],
])("refuses %j at once", (options, message) => {
  expect(() => readRecords("a.csv", options)).toThrow(message);
});
