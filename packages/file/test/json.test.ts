import { Readable } from "node:stream";
import { describe, expect, test } from "vitest";
import { type ReadRecordsOptions, readRecords } from "../src/index.ts";
import { outcome, outcomesOf, recordsOf, saved } from "./reading.ts";

const array = (content: string, options?: ReadRecordsOptions) =>
  readRecords(saved(content, "data.json"), options);
const lines = (content: string) => readRecords(saved(content, "data.ndjson"));

describe("a JSON array", () => {
  const VALUES = [{ a: 'é "]},{\\', b: [{}, []] }, [1, [2]], "x,y", -1.5, true, null];

  test.each([
    ["on one line", JSON.stringify(VALUES)],
    [
      "indented, with a BOM and CRLF",
      `\ufeff${JSON.stringify(VALUES, null, 2).replaceAll("\n", "\r\n")}\r\n`,
    ],
    ["with a comma after the last", JSON.stringify(VALUES).replace(/]$/, ",]")],
  ])("%s gives its elements", async (_, text) => {
    expect(await outcomesOf(array(text))).toEqual(VALUES);
  });

  test("is found at a path, past other members", async () => {
    const text = JSON.stringify({
      items: [0],
      note: '"data":{',
      data: { tags: [{ items: [1] }], items: VALUES, n: [2] },
      z: {},
    });
    expect(await outcomesOf(array(text, { at: "data.items" }))).toEqual(VALUES);
  });

  test("gives each element its line, index and text", async () => {
    const [, second] = await recordsOf(array('[\n  1,\n\n  {"id": 9007199254740993}\n]'));
    expect(second).toMatchObject({ value: { id: 9007199254740993n }, context: { line: 4, index: 1 } });
    expect(Buffer.from(second!.bytes!).toString()).toBe('{"id": 9007199254740993}');
  });

  const good = (id: number) => `{"id":${id},"name":"x","parts":[{"n":1},{"n":2}]}`;
  const broken = [
    ["a bad value", good(7).replace('"x"', "tru")],
    ["a missing closing quote", good(7).replace('"x"', '"x')],
    ["a missing opening quote", good(7).replace('"x"', 'x"')],
    ["a quote in a string", good(7).replace('"x"', '"5" nail"')],
    ["a missing }", good(7).slice(0, -1)],
    ["a missing {", good(7).slice(1)],
    ["a missing inner }", good(7).replace("1}", "1")],
    ["a missing ]", good(7).replace("]", "")],
    ["a missing [", good(7).replace("[", "")],
    ["an extra }", `${good(7)}}`],
    ["a word", "oops"],
  ];
  describe.each([
    ["on one line", ","],
    ["on a line each", ",\n  "],
  ])("with its elements %s", (_, separator) => {
    test.each(broken)("makes one failure of %s", async (_, text) => {
      for (const at of ["", "items"]) {
        const document = (elements: string[]) => {
          const list = `[${separator.slice(1)}${elements.join(separator)}]`;
          return at ? `{"items":${list}}` : list;
        };
        const records = await recordsOf(array(document([good(1), text!, good(2), good(3)]), { at }));
        const texts = records.map((record) =>
          "error" in record ? `! ${Buffer.from(record.bytes!).toString()}` : JSON.stringify(record.value),
        );
        expect(texts).toEqual([good(1), `! ${text}`, good(2), good(3)]);
      }
    });
  });

  test.each(['{"a":1', '{"a":"x}'])("makes one failure of the last element %s", async (last) => {
    expect(await outcomesOf(array(`[{"a":0},${last}]`))).toEqual([
      { a: 0 },
      expect.stringMatching(/^line 1: /),
    ]);
  });

  test.each<[string, RegExp, string?]>([
    [
      '{"type":"x","features":[1],"meta":{"bbox":[2]}}',
      /not an array. Set `at` .*: "features", "meta.bbox"\.$/,
    ],
    ['{"features":[1]}', /no array at "items".*: "features"/, "items"],
    ['{"a":1}', /holds none for `at`/],
    ["[1]", /Leave out `at`/, "items"],
    ['{"a":[1]}\n{"a":[2]}\n', /JSON Lines. Pass `format: "jsonl"`/, "a"],
    ["[1]\n[2]\n", /JSON Lines/],
    ["[1],2]", /goes on after its JSON has ended/],
    ['[{"a":1},{"a', /cut short/],
    ['[{"a":1},', /cut short/],
    ['{"a":[1]', /cut short/, "a"],
    ["", /it is empty/],
    ["a,b\n", /does not start as a JSON array/],
    ["<html><body>Not found", /HTML/],
  ])("stops at %j", async (text, message, at) => {
    await expect(outcomesOf(array(text, { at }))).rejects.toThrow(message);
  });

  test("makes one failure of an element over 64 MiB", async () => {
    const chunks = [
      Buffer.from('[1,\n{"a":"'),
      ...Array(65).fill(Buffer.alloc(1024 * 1024, "],x")),
      Buffer.from('"},2]'),
    ];
    expect(await outcomesOf(readRecords(Readable.from(chunks), { format: "json" }))).toEqual([
      1,
      expect.stringMatching(/^line 2: The element is over 64 MiB/),
      2,
    ]);
  });
});

describe("JSON Lines", () => {
  test("gives each value, a bigint for a large integer, and a failure that quotes nothing", async () => {
    const records = await recordsOf(lines('\ufeff{"a":9007199254740993}\r\n\n{"password":hunter2}\n[1]'));
    expect(records.map(outcome)).toEqual([
      { a: 9007199254740993n },
      "line 3: Unexpected token in JSON, such as NaN, a comment or text without quotes",
      [1],
    ]);
    expect(records[1]!.coder!.text!.of(records[1]!.bytes!)).toBe('{"password":hunter2}');
  });

  test.each([
    ['[1,2]\n[{"a":1}]\n', [[1, 2], [{ a: 1 }]]],
    ['[{"a":1}]\n[{"a":2}]\n', [[{ a: 1 }], [{ a: 2 }]]],
    ['{\n{"a":1}\n', [expect.stringMatching(/^line 1: /), { a: 1 }]],
  ])("reads %j", async (text, values) => {
    expect(await outcomesOf(lines(text))).toEqual(values);
  });

  test.each(['[\n{"a":1},\n{"a":2}\n]', '[{"a":1},\n{"a":2}]', '[{"a":1},{"a":2}]\n', '{\n  "a": 1\n}'])(
    "stops at the document %j",
    async (text) => {
      await expect(outcomesOf(lines(text))).rejects.toThrow('Pass `format: "json"`');
    },
  );
});
