import fc from "fast-check";
import { expect, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresSink } from "../src/index.ts";
import { codesOf, databaseWith } from "./fixture.ts";

const SET_UP = `
  CREATE DOMAIN short AS varchar(3) CHECK (VALUE <> 'no');
  CREATE DOMAIN shorter AS short;
  CREATE TYPE mood AS ENUM ('glad', 'sad');
  CREATE TYPE pair AS (a int, b text)`;

// A column's type, a value, and the text that Postgres then holds.
const KEPT = [
  ["text", 'a\tb\nc\r\\d "e" \\N 🌊', 'a\tb\nc\r\\d "e" \\N 🌊'],
  ["text", "\\N", "\\N"],
  ["text", "\\.", "\\."],
  ["text", "NULL", "NULL"],
  ["text", "", ""],
  ["text", { a: 1 }, '{"a":1}'],
  ["varchar(3)", "🌊🌊🌊", "🌊🌊🌊"],
  ["shorter", "yes", "yes"],
  ["int", "", null],
  ["mood", "", null],
  ["text[]", "", null],
  ["mood", "glad", "glad"],
  ["pair", "(1,b)", "(1,b)"],
  ["boolean", false, "false"],
  ["bigint", 9007199254740993n, "9007199254740993"],
  ["float8", -0, "-0"],
  ["float8", 0.1 + 0.2, "0.30000000000000004"],
  ["float8", Number.NaN, "NaN"],
  ["numeric(5,2)", 0.1 + 0.2, "0.30"],
  ["numeric(5,2)", "1.2500", "1.25"],
  ["numeric(5,2)", "125e-2", "1.25"],
  ["numeric(5,-2)", 1200, "1200"],
  ["numeric", 1e21, "1000000000000000000000"],
  ["bytea", Uint8Array.of(9, 0, 92, 255).subarray(1), "\\x005cff"],
  ["timestamptz", new Date("2024-02-29T23:59:59.123+01:00"), "2024-02-29 22:59:59.123+00"],
  ["timestamptz", new Date("-000043-03-15T00:00:00Z"), "0044-03-15 00:00:00+00 BC"],
  ["timestamptz", new Date("+012345-01-01T00:00:00Z"), "12345-01-01 00:00:00+00"],
  ["timestamp", new Date("2024-01-01T10:00:00Z"), "2024-01-01 10:00:00"],
  ["timestamp", "2024-01-01T10:00:00+00:00", "2024-01-01 10:00:00"],
  ["date", new Date("2024-03-01"), "2024-03-01"],
  ["date", new Date(2024, 2, 1), "2024-03-01"],
  ["date", "2024-03-01T00:00:00.000Z", "2024-03-01"],
  ["date", "12/31/2024", "2024-12-31"],
  ["interval", { toPostgres: () => "3 days" }, "3 days"],
  ["numeric", { toJSON: () => "1.10" }, "1.10"],
  ["text[]", ['a"b', "c\\d", null, "NULL", "", "{,}\n"], '{"a\\"b","c\\\\d",NULL,"NULL","","{,}\n"}'],
  [
    "int[]",
    [
      [1, 2],
      [3, null],
    ],
    "{{1,2},{3,NULL}}",
  ],
  ["int[]", [], "{}"],
  ["int[]", "{1,2}", "{1,2}"],
  ["bytea[]", [Uint8Array.of(1)], '{"\\\\x01"}'],
  ["jsonb[]", [[1], { a: 1 }], '{[1],"{\\"a\\": 1}"}'],
  ["jsonb", { id: 9007199254740993n, list: [1, "a\tb"] }, '{"id": 9007199254740993, "list": [1, "a\\tb"]}'],
  ["jsonb", [1, 2], "[1, 2]"],
  ["jsonb", '{"from":"a cell"}', '{"from": "a cell"}'],
  ["json", { nul: "\0" }, '{"nul":"\\u0000"}'],
];

// A column's type, a value that it would change or cannot hold, and the SQLSTATE.
const REFUSED = [
  ["text", "a\0b", "22021"],
  ["text", "half \ud83c", "22021"],
  ["text[]", ["half \ud83c"], "22021"],
  ["text", Uint8Array.of(1), "42804"],
  ["text", new Map([[1, 2]]), "22P02"],
  ["varchar(3)", "four", "22001"],
  ["varchar(3)", "abc ", "22001"],
  ["char(3)", "four", "22001"],
  ["varchar(3)[]", ["four"], "22001"],
  ["varchar(3)[]", "{four}", "22001"],
  ["shorter", "four", "22001"],
  ["shorter", "no", "23514"],
  ["bit(3)", "1010", "22026"],
  ["mood", "cross", "22P02"],
  ["int", 1.5, "22P02"],
  ["int", "1,000", "22P02"],
  ["int", 2 ** 31, "22003"],
  ["bigint", 2 ** 60, "22003"],
  ["int[]", 1, "42804"],
  ["numeric(5,2)", 1.005, "22003"],
  ["numeric(5,2)", "1.005", "22003"],
  ["numeric(5,2)", 1e-7, "22003"],
  ["numeric(5,-2)", 1250, "22003"],
  ["date", new Date("2024-03-01T10:11:12Z"), "22007"],
  ["date", "2024-03-01 10:11", "22007"],
  ["date", "01/02/2024", "22007"],
  ["timestamptz", "1.2.2024 10:00", "22007"],
  ["timestamp", "2024-03-01T10:00:00+02:00", "22007"],
  ["timestamptz", new Date(Number.NaN), "22007"],
  ["jsonb", { nul: "\0" }, "22P05"],
  ["jsonb", { half: "\ud83c" }, "22P02"],
  ["jsonb", { ratio: Number.NaN }, "22P02"],
  ["jsonb", "no JSON", "22P02"],
];

describeWithPostgres("values", (newUrl) => {
  /** A table with a column for each case. It is written by COPY, and through its view row by row. */
  async function tableOf(cases) {
    const columns = cases.map(([type], at) => `c${at} ${type}`).join();
    return databaseWith(
      await newUrl(),
      `${SET_UP}; CREATE TABLE copied (${columns}); CREATE VIEW inserted AS TABLE copied; SET timezone = 'UTC'`,
      { max: 1 },
    );
  }

  test.for(["copied", "inserted"])("are kept when %s", async (table) => {
    const { pool, rows } = await tableOf(KEPT);
    const row = Object.fromEntries(KEPT.map(([, value], at) => [`c${at}`, value]));
    expect(await postgresSink({ pool, table }).write([row])).toEqual([]);
    const [stored] = await rows(`SELECT ${KEPT.map((_, at) => `c${at}::text`).join()} FROM copied`);
    expect(Object.values(stored)).toEqual(KEPT.map(([, , text]) => text));
  });

  test.for(["copied", "inserted"])(
    "are refused, by their column, where they would change when %s",
    async (table) => {
      const { pool, rows } = await tableOf(REFUSED);
      const sink = postgresSink({ pool, table });
      for (const [at, [type, value, code]] of REFUSED.entries()) {
        const [refusal] = await sink.write([{ [`c${at}`]: value }]);
        expect([type, value, refusal?.error.code]).toEqual([type, value, code]);
        expect(refusal.error.message).toMatch(code === "23514" ? "short_check" : `"c${at}"`);
      }
      expect(await rows("TABLE copied")).toEqual([]);
    },
  );

  test("any text is kept, alone and in an array", async () => {
    const { pool, rows } = await databaseWith(
      await newUrl(),
      "CREATE TABLE copied (n int, a text, b text[]); CREATE VIEW inserted AS TABLE copied",
    );
    const text = fc.string({
      unit: fc.constantFrom(...'\\N"\t\n\r,{}. tné'.split(""), "🌊", "NULL"),
      maxLength: 6,
    });
    const samples = fc.sample(fc.record({ a: fc.option(text), b: fc.array(fc.option(text)) }), {
      seed: 1,
      numRuns: 3000,
    });
    const given = samples.map((sample, n) => ({ n, ...sample }));
    for (const table of ["copied", "inserted"]) {
      expect(await postgresSink({ pool, table }).write(given)).toEqual([]);
      expect(
        await rows("WITH gone AS (DELETE FROM copied RETURNING *) SELECT * FROM gone ORDER BY n"),
      ).toEqual(given);
    }
  });

  test("a missing field takes its column's default, and null does not", async () => {
    const { pool, rows } = await databaseWith(
      await newUrl(),
      `CREATE DOMAIN three AS int DEFAULT 3;
       CREATE TABLE t (id int GENERATED BY DEFAULT AS IDENTITY, a text DEFAULT 'x', b int, c three)`,
    );
    await postgresSink({ pool, table: "t" }).write([
      { b: 1 },
      { a: null, c: 4 },
      { a: undefined, b: 2 },
      { b: 3, a: "y" },
    ]);
    expect(await rows("TABLE t ORDER BY id")).toEqual([
      { id: 1, a: "x", b: 1, c: 3 },
      { id: 2, a: null, b: null, c: 4 },
      { id: 3, a: "x", b: 2, c: 3 },
      { id: 4, a: "y", b: 3, c: 3 },
    ]);
  });

  test("what is no row, or has a field that cannot be stored, is refused", async () => {
    const { pool, column } = await databaseWith(
      await newUrl(),
      "CREATE TABLE t (a int, b int GENERATED ALWAYS AS (a * 2) STORED)",
    );
    const outputs = [
      { a: 1, typo: 1 },
      { a: 2, b: 1 },
      null,
      [1],
      "a",
      {},
      new Map([["a", 1]]),
      { a: 3 },
      { a: 4, typo: 1 },
    ];
    const refusals = await postgresSink({ pool, table: "t" }).write(outputs);
    expect(codesOf(refusals)).toEqual([
      "0: 42703",
      "1: 428C9",
      ...[2, 3, 4, 5, 6].map((at) => `${at}: 42804`),
      "8: 42703",
    ]);
    const [misspelt] = await postgresSink({ pool, table: "t" }).write([{ A: 1 }]);
    expect(misspelt.error.message).toMatch('Rename it to "a"');
    expect(await column("SELECT b FROM t")).toEqual([6]);
  });

  test("toRow shapes each row, and its error fails that row alone", async () => {
    const { pool, column } = await databaseWith(await newUrl(), "CREATE TABLE t (a int)");
    const refusals = await postgresSink({
      pool,
      table: "t",
      toRow: (text) => ({ a: JSON.parse(text) }),
    }).write(["1", "{", "3"]);
    expect(refusals).toEqual([{ index: 1, error: expect.any(SyntaxError) }]);
    expect(await column("TABLE t")).toEqual([1, 3]);
  });

  test("names keep their case and characters", async () => {
    const { pool, rows, column } = await databaseWith(
      await newUrl(),
      `CREATE TABLE "Order's ""Lines"".$$" ("Id" int PRIMARY KEY, "a ""b"" \\ $$ '" text, "select" int, found int, n int, stored int)`,
    );
    const [schema] = await column("SELECT current_schema()");
    const sink = postgresSink({
      pool,
      table: `${String(schema)}."Order's ""Lines"".$$"`,
      key: "Id",
      version: "n",
    });
    const row = { Id: 1, [`a "b" \\ $$ '`]: "x", select: 2, found: 3, n: 4, stored: 5 };
    expect(await sink.write([{ ...row, select: 0 }, row, { ...row, n: 0 }])).toEqual([]);
    expect(await rows(`TABLE "Order's ""Lines"".$$"`)).toEqual([row]);
  });
});
