import { CollectionComposer, defineJob } from "@spillway/core";
import { expect, test, vi } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { codesOf, databaseWith, range, sourceOf } from "./fixture.ts";

const NEW_COLUMN =
  "ALTER TABLE t ADD region text NOT NULL DEFAULT ''; ALTER TABLE t ALTER region DROP DEFAULT";

describeWithPostgres("a fault of the table", (newUrl) => {
  async function setUp(definition = "CREATE TABLE t (id int, name text NOT NULL)", options = {}) {
    const database = await databaseWith(await newUrl(), definition);
    const { pool } = database;
    const deadLetters = postgresDeadLetters({ pool });
    const step = vi.fn((row) => row);
    const pipeline = CollectionComposer.create().map("Step", step);
    const newSink = () => postgresSink({ pool, table: "t", ...options });
    const jobOver = (rows) =>
      defineJob({ name: "load", source: sourceOf(rows, 1000), pipeline, outputs: newSink(), deadLetters });
    const count = async () => (await database.column("SELECT count(*)::int FROM t"))[0];
    return { ...database, deadLetters, step, newSink, jobOver, count };
  }
  const named = (count) => range(count).map((id) => ({ id, name: "a" }));

  test.for([
    ["a missing table", 'CREATE TABLE "T" (id int)', {}, /no table t .*case counts/],
    [
      "a key that is no column",
      "CREATE TABLE t (id int)",
      { key: "Id" },
      /no column "Id" to use as key. It has id/,
    ],
    ["a key without an index", "CREATE TABLE t (id int)", { key: "id" }, /unique index on exactly \(id\)/],
    ["a view that takes no rows", "CREATE VIEW t AS SELECT 1 AS id", {}, /Cannot write to the table t/],
  ])("such as %s is found before any step", async ([, definition, options, message]) => {
    const { jobOver, newSink, deadLetters, step } = await setUp(definition, options);
    await expect(jobOver(named(1)).run()).rejects.toThrow(message);
    const run = CollectionComposer.of(named(1))
      .map("Step", step)
      .run({ outputs: newSink(), failures: deadLetters });
    await expect(run).rejects.toThrow(message);
    expect(step).not.toHaveBeenCalled();
  });

  test.for([
    [
      "a column that no row gives",
      "CREATE TABLE t (id int, name text, region text NOT NULL)",
      /"region".*default/,
      "ALTER TABLE t ALTER region SET DEFAULT ''",
    ],
    ["a field that has no column", "CREATE TABLE t (id int)", /"name".*toRow/, "ALTER TABLE t ADD name text"],
    [
      "a missing partition, though other rows have one",
      "CREATE TABLE t (id int, name text) PARTITION BY HASH (id); CREATE TABLE t0 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 0)",
      /no partition.*Create the partition/,
      "CREATE TABLE t1 PARTITION OF t FOR VALUES WITH (MODULUS 2, REMAINDER 1)",
    ],
  ])("such as %s stops the run, which goes on once it is mended", async ([, definition, message, cure]) => {
    const { pool, jobOver, deadLetters, count } = await setUp(definition);
    await expect(jobOver(named(1000)).run()).rejects.toThrow(message);
    await pool.query(cure as string);
    await jobOver(named(1000)).run();
    expect([await count(), await deadLetters.count()]).toEqual([1000, 0]);
  });

  test("stops a later run at its first row, and a sink that is open", async () => {
    const { pool, jobOver, newSink, deadLetters } = await setUp();
    const sink = newSink();
    await jobOver(named(1)).run();
    await sink.write(named(1));
    await pool.query(NEW_COLUMN);
    for (const _ of ["once", "again"]) {
      await expect(jobOver(named(2)).run()).rejects.toThrow(/"region"/);
      await expect(sink.write(named(1))).rejects.toMatchObject({ code: "23502" });
    }
    expect(await deadLetters.count()).toBe(0);
    expect(await sink.write([{ id: 1, name: "a", region: "north" }])).toEqual([]);
  });

  test("stops rows that trickle in, though none was ever stored", async () => {
    const { newSink } = await setUp();
    const sink = newSink();
    for (const id of range(9)) expect(codesOf(await sink.write([{ id }]))).toEqual(["0: 23502"]);
    await expect(sink.write([{ id: 9 }])).rejects.toThrow(/"name"/);
  });

  test("such as a missing partition stops rows that trickle in between others", async () => {
    const { newSink } = await setUp(
      "CREATE TABLE t (id int) PARTITION BY LIST (id); CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1)",
    );
    const sink = newSink();
    for (const _ of range(10)) {
      expect(codesOf(await sink.write([{ id: 2 }]))).toEqual(["0: 23514"]);
      await sink.write([{ id: 1 }]);
    }
    await expect(sink.write([{ id: 2 }])).rejects.toThrow(/Create the partition/);
  });

  test("is not blamed for rows that break a rule which earlier rows have met", async () => {
    const { jobOver, deadLetters } = await setUp();
    await jobOver(named(1)).run();
    await jobOver([...named(1), ...range(50).map((id) => ({ id }))]).run();
    expect(await deadLetters.count()).toBe(50);
  });

  test("is not blamed in a replay of rows that all fail alike", async () => {
    const { pool, jobOver, deadLetters } = await setUp(
      "CREATE TABLE t (id int CONSTRAINT small CHECK (id < 1), name text)",
    );
    const job = jobOver(named(51));
    await job.run();
    await pool.query(NEW_COLUMN);
    for (const overwrite of [false, true]) await job.replay({ overwrite });
    expect(await deadLetters.causes()).toMatchObject([
      { count: 50, messages: [expect.stringContaining('"region"')] },
    ]);
  });

  test("such as its being emptied stops a job that has loaded it", async () => {
    const { pool, jobOver, count } = await setUp();
    await jobOver(named(5)).run();
    await pool.query("TRUNCATE t");
    await expect(jobOver(named(5)).run()).rejects.toThrow(/--again/);
    await jobOver(named(5)).run({ again: true });
    expect(await count()).toBe(5);
  });
});
