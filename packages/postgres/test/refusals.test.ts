import { CollectionComposer, defineJob, summarize } from "@spillway/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { codesOf, databaseWith, range, readAll, sourceOf } from "./fixture.ts";

const ORDERS = `
  CREATE TABLE customers (id int PRIMARY KEY); INSERT INTO customers VALUES (1);
  CREATE TABLE orders (
    id int PRIMARY KEY, quantity int NOT NULL CHECK (quantity > 0), note text,
    customer int DEFAULT 1 REFERENCES customers DEFERRABLE INITIALLY DEFERRED);
  CREATE FUNCTION screen() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.note = 'raise' THEN RAISE 'Not today'; END IF;
    RETURN CASE WHEN NEW.note = 'drop' THEN NULL ELSE NEW END;
  END $$;
  CREATE TRIGGER screen BEFORE INSERT ON orders FOR EACH ROW EXECUTE FUNCTION screen()`;

const FLAWS: [object, string][] = [
  [{ quantity: "two" }, "22P02"],
  [{ quantity: 0 }, "23514"],
  [{ quantity: null }, "23502"],
  [{ customer: 2 }, "23503"],
  [{ note: "raise" }, "P0001"],
  [{ note: "drop" }, "02000"],
  [{ note: "\0" }, "22021"],
];

describeWithPostgres("refusals", (newUrl) => {
  test.for([0, 0.0002, 0.01, 0.1, 0.9])(
    "are what inserts one by one would give, with %d of the rows bad",
    async (share) => {
      const { pool, column } = await databaseWith(await newUrl(), ORDERS);
      const dice = fc.sample(fc.tuple(fc.noBias(fc.nat(9999)), fc.noBias(fc.nat(FLAWS.length))), {
        seed: 7,
        numRuns: share > 0.05 ? 2000 : 12_000,
      });
      const stored = new Set<number>();
      const expected: string[] = [];
      const rows = dice.map(([luck, kind], index) => {
        const isBad = luck < share * 10_000;
        // The last kind repeats the id before, which is a duplicate only if that row was stored.
        const id = isBad && kind === FLAWS.length ? index - 1 : index;
        const [flaw, code = stored.has(id) && "23505"] = (isBad && FLAWS[kind]) || [];
        if (code) expected.push(`${index}: ${code}`);
        else stored.add(id);
        return { id, quantity: 1, customer: 1, note: "x".repeat(80), ...flaw };
      });
      expect(codesOf(await postgresSink({ pool, table: "orders" }).write(rows))).toEqual(expected);
      expect(await column("SELECT id FROM orders ORDER BY id")).toEqual([...stored].sort((a, b) => a - b));
    },
  );

  test("spare a row that comes before its parent, beside one that has none", async () => {
    const definition =
      "CREATE TABLE t (id int PRIMARY KEY, parent int REFERENCES t DEFERRABLE INITIALLY DEFERRED)";
    const { pool, column } = await databaseWith(await newUrl(), definition);
    const rows = [2, 3, null, 9].map((parent, at) => ({ id: at + 1, parent }));
    expect(codesOf(await postgresSink({ pool, table: "t" }).write(rows))).toEqual(["3: 23503"]);
    expect(await column("SELECT id FROM t ORDER BY id")).toEqual([1, 2, 3]);
  });

  async function deadLettersOf(definition, rows) {
    const { pool } = await databaseWith(await newUrl(), definition);
    const deadLetters = postgresDeadLetters({ pool });
    const outputs = postgresSink({ pool, table: "t" });
    await defineJob({
      name: "load",
      source: sourceOf(rows),
      pipeline: CollectionComposer.create(),
      outputs,
      deadLetters,
    }).run();
    return readAll(deadLetters);
  }

  test("have one cause for each column or constraint, whatever the row", async () => {
    const failures = await deadLettersOf(
      `CREATE TABLE t (region text, a1 int CHECK (a1 > 0), a2 int CHECK (a2 > 0), "Big" int, UNIQUE (region, a1)) PARTITION BY LIST (region);
       CREATE TABLE t_north PARTITION OF t FOR VALUES IN ('n'); CREATE TABLE other PARTITION OF t DEFAULT`,
      ["n", "s"].flatMap((region) =>
        [
          { a1: 1 },
          { a1: 1 },
          { a1: 0 },
          { a2: -1 },
          { a1: `${region} "x" y` },
          { a2: region },
          { Big: `${region}: z` },
        ].map((row) => ({ region, ...row })),
      ),
    );
    expect((await summarize(failures)).map(({ count, messages }) => [count, ...messages])).toEqual([
      [2, 'duplicate key value violates unique constraint "t_region_a1_key"'],
      [2, 'new row for relation "t" violates check constraint "t_a1_check"'],
      [2, 'new row for relation "t" violates check constraint "t_a2_check"'],
      ...["a1", "a2", "Big"].map((name) => [
        2,
        `The column "${name}" (integer) cannot take its value: invalid input syntax for type integer`,
      ]),
    ]);
    expect(failures[0].stackTrace).toContain("Key (region, a1)=(n, 1) already exists");
  });

  test("show no credential that the server repeats", async () => {
    const secret = `hunter${"2".repeat(100)}`;
    const failures = await deadLettersOf(
      "CREATE TABLE t (password text UNIQUE, api_key int, n int CHECK (n > 0))",
      [{ password: secret }, { password: secret }, { password: secret, n: 0 }, { api_key: secret }],
    );
    expect(failures).toHaveLength(3);
    expect(JSON.stringify(failures)).not.toContain("hunter");
  });

  test("an upsert lets the later row win, and leaves the columns that it does not give", async () => {
    const { pool, rows } = await databaseWith(await newUrl(), ORDERS);
    const sink = postgresSink({ pool, table: "orders", key: "id" });
    await sink.write([{ id: 1, quantity: 1, note: "kept" }]);
    const batch = [
      { id: 1, quantity: 2 },
      { id: "01", quantity: 3 },
      { id: 1, quantity: 0 },
      { id: 1, quantity: 4, note: "drop" },
    ];
    expect(codesOf(await sink.write(batch))).toEqual(["2: 23514", "3: 02000"]);
    expect(await rows("SELECT id, quantity, note FROM orders")).toEqual([
      { id: 1, quantity: 3, note: "kept" },
    ]);
  });

  test("with a version, an older row never replaces a newer one", async () => {
    const { pool, column } = await databaseWith(
      await newUrl(),
      "CREATE TABLE t (a int, b int, v int, note text, UNIQUE (a, b))",
    );
    const sink = postgresSink({ pool, table: "t", key: ["a", "b"], version: "v" });
    const row = (v, note) => ({ a: 1, b: 1, v, note });
    expect(
      codesOf(await sink.write([row(5, "first"), row(5, "later"), row(4, "older"), row(null, "none")])),
    ).toEqual(["3: 23502"]);
    const replayed = await sink.write([row(3, "older"), row(5, "later"), row(5, "first")], {
      stale: [true, true, true],
    });
    expect(replayed).toMatchObject([{ index: 2, stale: true }]);
    expect(await column("SELECT note FROM t")).toEqual(["later"]);
    expect(await sink.write([row(6, "newer")], { stale: [true] })).toEqual([]);
    expect(await column("SELECT note FROM t")).toEqual(["newer"]);
  });

  test("yesterday's failure replaces today's row only with overwrite", async () => {
    const { pool, rows } = await databaseWith(
      await newUrl(),
      "CREATE TABLE t (id int PRIMARY KEY, day text CONSTRAINT fresh CHECK (day <> 'yesterday'))",
    );
    const deadLetters = postgresDeadLetters({ pool });
    const source = sourceOf([
      { id: 1, day: "yesterday" },
      { id: 2, day: "yesterday" },
      { id: 1, day: "today" },
    ]);
    const job = defineJob({
      name: "load",
      source,
      pipeline: CollectionComposer.create(),
      outputs: postgresSink({ pool, table: "t", key: "id" }),
      deadLetters,
    });
    await job.run();
    const [first] = await readAll(deadLetters);
    await pool.query("ALTER TABLE t DROP CONSTRAINT fresh");

    expect(JSON.stringify(await job.replay())).toMatch(/version.*overwrite/);
    expect(await rows("TABLE t ORDER BY id")).toEqual([
      { id: 1, day: "today" },
      { id: 2, day: "yesterday" },
    ]);
    expect((await readAll(deadLetters)).map(({ id }) => id)).toEqual([first.id]);
    await job.replay({ overwrite: true });
    expect(await rows("SELECT day FROM t WHERE id = 1")).toEqual([{ day: "yesterday" }]);
    expect(await deadLetters.count()).toBe(0);
  });

  test("many writes at once, on a pool of two", async () => {
    const { pool, column } = await databaseWith(await newUrl(), "CREATE TABLE t (id int PRIMARY KEY)", {
      max: 2,
    });
    const sink = postgresSink({ pool, table: "t" });
    const refusals = await Promise.all(
      range(100).map((n) => sink.write(range(10, (n % 50) * 10).map((id) => ({ id })))),
    );
    expect(refusals.flat()).toHaveLength(500);
    expect(await column("SELECT count(*)::int FROM t")).toEqual([500]);
  });
});
