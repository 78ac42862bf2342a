import { BigQuery, type TableField } from "@google-cloud/bigquery";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bigQuerySink } from "../src/index.ts";
import { columns, fakeBigQuery } from "./fake-bigquery.ts";

async function write(fields: TableField[], rows: unknown[]) {
  const fake = await fakeBigQuery(fields);
  const sink = bigQuerySink<unknown>(fake.options);
  const refusals = await sink.write(rows);
  await sink.close();
  return { stored: fake.stored.rows, reasons: refusals.map(({ error }) => (error as Error).message) };
}

const micros = (iso: string, extra = 0n) => BigInt(Date.parse(iso)) * 1000n + extra;

interface Case {
  field?: TableField;
  stored: [given: unknown, stored: unknown][];
  refused: unknown[];
}

const cases: Record<string, Case> = {
  STRING: {
    stored: ["", "é 🌊\0", "{{projectId}}", "🌊".repeat(50)].map((text) => [text, text]),
    refused: [1, true, new Date(0), {}, ["a"], "half \ud83c", `${"long ".repeat(20)}\ud83c`],
  },
  INTEGER: {
    stored: [
      [0, 0n],
      [-1, -1n],
      [123n, 123n],
      ["-9223372036854775808", -(2n ** 63n)],
      [2n ** 63n - 1n, 2n ** 63n - 1n],
      [BigQuery.int("9007199254740993"), 9007199254740993n],
    ],
    refused: [1.9, NaN, Infinity, 2 ** 53, 2n ** 63n, "abc", "", "1e3", true, new Date(0)],
  },
  FLOAT: {
    stored: [1.5, -0, NaN, -Infinity].map((value) => [value, value]),
    refused: ["abc", "1", 1n, true],
  },
  BOOLEAN: { stored: [true, false].map((value) => [value, value]), refused: ["false", 0] },
  BYTES: {
    stored: [
      [Uint8Array.of(0, 255), Buffer.of(0, 255)],
      [Buffer.alloc(0), Buffer.alloc(0)],
    ],
    refused: ["text", [1], Uint16Array.of(256)],
  },
  TIMESTAMP: {
    stored: [
      [new Date(-1), -1000n],
      ["2026-01-31T09:30:00.123456Z", micros("2026-01-31T09:30:00.123Z", 456n)],
      ["2026-01-31 09:30:00 UTC", micros("2026-01-31T09:30:00Z")],
      ["2026-01-31T09:30-05:30", micros("2026-01-31T15:00:00Z")],
      ["9999-12-31T23:59:59.999999Z", micros("9999-12-31T23:59:59.999Z", 999n)],
      ["0001-01-01T00:00:00Z", micros("0001-01-01T00:00:00Z")],
      [BigQuery.timestamp("2026-01-31T09:30:00.000001Z"), micros("2026-01-31T09:30:00Z", 1n)],
    ],
    refused: [
      1_700_000_000_000,
      new Date(NaN),
      new Date(8e15),
      "2026-01-31T09:30:00",
      "2026-02-30T00:00:00Z",
      "2026-01-31T09:30:00.1234567Z",
    ],
  },
  "TIMESTAMP(12)": {
    field: { type: "TIMESTAMP", timestampPrecision: "12" },
    stored: [["2026-01-31T10:30:00.123456789012+01:00", "2026-01-31T09:30:00.123456789012Z"]],
    refused: ["2026-01-31T09:30:00.1234567890123Z"],
  },
  DATE: {
    stored: [
      ["1970-01-03", 2],
      ["1969-12-31", -1],
      [new Date("2024-02-29"), 19_782],
      [BigQuery.date("1970-01-02"), 1],
    ],
    refused: [5, "2023-02-29", "2023-13-01", "0000-01-01", "01/02/2024", new Date("2024-02-29T12:00:00Z")],
  },
  DATETIME: {
    stored: [
      ["2026-01-31T09:30", "2026-01-31 09:30:00"],
      [BigQuery.datetime("2026-01-31 09:30:00.5"), "2026-01-31 09:30:00.5"],
    ],
    refused: [new Date(0), "2026-01-31T09:30:00Z", "2026-01-32 00:00:00"],
  },
  TIME: { stored: [["09:30:00.123456000", "09:30:00.123456"]], refused: ["24:00:00", "09:30:00.1234567", 9] },
  NUMERIC: {
    stored: [
      [19.99, "19.99"],
      [1e21, "1000000000000000000000"],
      [-1e-7, "-0.0000001"],
      ["001.500000000000", "1.5"],
      ["-.0", "0"],
      [10n ** 28n, `1${"0".repeat(28)}`],
    ],
    refused: [0.1 + 0.2, NaN, "1,5", "", ".", 10n ** 29n, true],
  },
  "NUMERIC(5, 2)": {
    field: { type: "NUMERIC", precision: "5", scale: "2" },
    stored: [[999.99, "999.99"]],
    refused: [1000, 1.005],
  },
  BIGNUMERIC: { stored: [[0.1 + 0.2, "0.30000000000000004"]], refused: ["1e-39", "1e39"] },
  JSON: {
    stored: [
      [{ a: [1, null] }, '{"a":[1,null]}'],
      ['{"a": 1}', '{"a": 1}'],
      [false, "false"],
    ],
    refused: ["plain text", { a: NaN }, new Map([[1, 2]])],
  },
  GEOGRAPHY: {
    stored: [
      [BigQuery.geography("POINT(1 2)"), "POINT(1 2)"],
      [{ type: "Point", coordinates: [1, 2] }, '{"type":"Point","coordinates":[1,2]}'],
    ],
    refused: [5],
  },
  INTERVAL: { stored: [["0-1 2 3:4:5", "0-1 2 3:4:5"]], refused: [5] },
  RANGE: {
    field: { type: "RANGE", rangeElementType: { type: "DATE" } },
    stored: [
      [{ start: "1970-01-02" }, { start: 1, end: null }],
      [BigQuery.range("[1970-01-02, 1970-01-03)", "DATE"), { start: 1, end: 2 }],
    ],
    refused: ["soon", { start: 5 }],
  },
  REPEATED: {
    field: { type: "STRING", mode: "REPEATED" },
    stored: [
      [["a"], ["a"]],
      [null, []],
    ],
    refused: ["abc", ["a", null], Array(1), [["a"]], new Set(["a"])],
  },
  RECORD: {
    field: { type: "RECORD", mode: "REPEATED", fields: columns("n:INTEGER:REQUIRED", "s:STRING") },
    stored: [[[{ n: 1 }], [{ n: 1n, s: null }]]],
    refused: [[{}], [{ n: 1.5 }], [{ n: 1, other: 1 }], [new Map()], { n: 1 }],
  },
};

describe.each(Object.entries(cases))("a %s column", (type, { field = { type }, stored, refused }) => {
  test("stores values as they are, and refuses by name those that it would change", async () => {
    const given = [...refused, ...stored.map(([value]) => value)];
    const result = await write(
      [{ name: "value", ...field }],
      given.map((value) => ({ value })),
    );
    expect(result.stored).toEqual(stored.map(([, value]) => ({ value })));
    expect(result.reasons).toEqual(refused.map(() => expect.stringMatching(/column "?value\b/i)));
  });
});

test("any text, integer, float and time arrives unchanged", async () => {
  const rows = fc.sample(
    fc.record({
      s: fc.string({ unit: "binary", maxLength: 80 }),
      i: fc.oneof(fc.maxSafeInteger(), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)),
      f: fc.double(),
      t: fc.date({ min: new Date("0001-01-01"), max: new Date("9999-12-31"), noInvalidDate: true }),
    }),
    { seed: 7, numRuns: 2000 },
  );
  const { stored } = await write(columns("s:STRING", "i:INTEGER", "f:FLOAT", "t:TIMESTAMP"), rows);
  expect(stored).toEqual(rows.map((row) => ({ ...row, i: BigInt(row.i), t: micros(row.t.toISOString()) })));
});

test("keys match columns in any case, but only once", async () => {
  const { stored, reasons } = await write(columns("userId:STRING"), [
    { USERID: "a" },
    { userId: "a", userid: "b" },
  ]);
  expect(stored).toEqual([{ userId: "a" }]);
  expect(reasons).toEqual([expect.stringContaining("given twice")]);
});

test("a column may have a name that protobuf forbids", async () => {
  const row = { "unit price": 1.5, 名前: "a", constructor: "b" };
  const { stored } = await write(columns("unit price:FLOAT", "名前:STRING", "constructor:STRING"), [row]);
  expect(stored).toEqual([row]);
});

test("a class's getters are read, and an instance that shows nothing is refused", async () => {
  class Open {
    get n() {
      return 1;
    }
  }
  class Closed {
    #n = 1;
    read() {
      return this.#n;
    }
  }
  const { stored, reasons } = await write(columns("n:INTEGER"), [new Open(), new Closed()]);
  expect(stored).toEqual([{ n: 1n }]);
  expect(reasons).toEqual([expect.stringContaining("an instance of Closed")]);
});

test("an inherited getter fills its column in any case", async () => {
  class Priced {
    get netTotal() {
      return 5;
    }
  }
  class Order extends Priced {
    id = 1;
    get label() {
      return "not a column";
    }
  }
  const { stored } = await write(columns("id:INTEGER", "NetTotal:INTEGER"), [new Order()]);
  expect(stored).toEqual([{ id: 1n, NetTotal: 5n }]);
});

test("a row must be an object with every REQUIRED column", async () => {
  const { stored, reasons } = await write(columns("n:INTEGER:REQUIRED"), [
    {},
    { n: null },
    null,
    "text",
    [1],
  ]);
  expect(stored).toEqual([]);
  expect(reasons.map((reason) => /REQUIRED|must be an object/.exec(reason)?.[0])).toEqual([
    ...Array(2).fill("REQUIRED"),
    ...Array(3).fill("must be an object"),
  ]);
});

test("a column that is left out takes its default, and null stays NULL", async () => {
  const fields = [...columns("n:INTEGER"), { name: "s", type: "STRING", defaultValueExpression: '"usual"' }];
  const { stored } = await write(fields, [{ n: 1 }, { n: 2, s: null }, { n: 3, s: "own" }]);
  expect(Object.fromEntries(stored.map(({ n, s }) => [n, s]))).toEqual({ 1: "usual", 2: null, 3: "own" });
});

test("a reason never repeats the value", async () => {
  const fields = columns("a:INTEGER", "b:DATE", "c:NUMERIC", "d:JSON");
  const { reasons } = await write(
    fields,
    fields.map(({ name }) => ({ [name!]: "hunter2" })),
  );
  expect(reasons).toEqual(fields.map(() => expect.not.stringContaining("hunter2")));
});
