import { CollectionComposer, Failure } from "@spillway/core";
import { expect, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresDeadLetters } from "../src/index.ts";
import { databaseWith, poolFor, range, readAll } from "./fixture.ts";

const failure = (element = "element") => Failure.from("Parse", element, new Error("broken"));

describeWithPostgres("postgresDeadLetters", (newUrl) => {
  test("is created once by machines that start together, and shared by them", async () => {
    const url = await newUrl();
    const queues = range(8).map(() => postgresDeadLetters({ pool: poolFor(url) }));
    await Promise.all(queues.map((queue) => queue.write([failure()])));
    expect(await queues[0].count()).toBe(8);
  });

  test("keeps queues with other names or tables apart", async () => {
    const { pool, rows } = await databaseWith(await newUrl());
    const queues = [{}, { name: "other" }, { table: "Dead Letters" }].map((options) =>
      postgresDeadLetters({ pool, ...options }),
    );
    const same = failure();
    for (const queue of queues) await queue.write([same]);
    const unlocks = await Promise.all(queues.map((queue) => queue.lock()));
    await queues[0].remove([same.id]);
    await Promise.all(unlocks.map((unlock) => unlock()));
    expect(await Promise.all(queues.map((queue) => queue.count()))).toEqual([0, 1, 1]);
    expect(await rows("SELECT queue, step, input_element FROM spillway_dead_letters")).toEqual([
      { queue: "other", step: "Parse", input_element: "element" },
    ]);
  });

  test("leaves alone a table that is not its own, or is of a later format", async () => {
    const { pool } = await databaseWith(await newUrl(), "CREATE TABLE orders (id int)");
    await expect(postgresDeadLetters({ pool, table: "orders" }).count()).rejects.toThrow(
      /choose another name/,
    );
    await postgresDeadLetters({ pool }).checkWritable();
    await pool.query("COMMENT ON TABLE spillway_dead_letters IS 'Spillway format 2'");
    await expect(postgresDeadLetters({ pool }).count()).rejects.toThrow(/format 2.*Upgrade/);
  });

  test("stores the origin of a fan-out once, until its last failure goes", async () => {
    const { pool, column } = await databaseWith(await newUrl());
    const queue = postgresDeadLetters({ pool });
    const origin = `Needle ${range(5000).join()}`;
    await CollectionComposer.of([origin])
      .withOriginElement()
      .withEncodedElements()
      .flatMap("Split", () => range(300))
      .map("Fail", () => {
        throw new Error("no");
      })
      .run({ failures: queue });
    const failures = await readAll(queue);
    expect(failures.map(({ originElement }) => originElement)).toEqual(range(300).map(() => origin));
    expect(await queue.count({ text: "needle" })).toBe(300);
    expect(await column("SELECT max(length(record)) < 5000 FROM spillway_dead_letters_records")).toEqual([
      true,
    ]);

    const origins = () => column("SELECT count(*)::int FROM spillway_dead_letters_origins");
    await queue.remove(failures.slice(1).map(({ id }) => id));
    expect(await origins()).toEqual([1]);
    await queue.remove([failures[0].id]);
    expect(await origins()).toEqual([0]);
    expect(await column("TABLE spillway_dead_letters_records")).toEqual([]);
  });

  test("reads failures that are too large for one batch", async () => {
    const queue = postgresDeadLetters({ pool: poolFor(await newUrl()) });
    const large = failure("long ".repeat(50_000)).toJSON();
    const failures = range(80).map((id) => Failure.fromJSON({ ...large, id: `${id}` }));
    await queue.write(failures);
    expect((await readAll(queue)).map(({ id }) => id)).toEqual(failures.map(({ id }) => id));
  });

  test("searches the bytes for `containing`, and takes a query's text as text", async () => {
    const queue = postgresDeadLetters({ pool: poolFor(await newUrl()) });
    const element = { password: "hunter2" };
    await queue.write([
      Failure.from("Parse", element, "no").withEncodedInputElement(element),
      failure("100% 'Ω' \0"),
    ]);
    const counts = [
      { containing: "hunter2" },
      { text: "hunter2" },
      { text: "% 'ω' \0" },
      { text: "_" },
      { context: { "\0": "\0" } },
    ];
    expect(await Promise.all(counts.map((query) => queue.count(query)))).toEqual([1, 0, 1, 0, 0]);
    expect(await queue.causes({ containing: "hunter2" })).toMatchObject([{ count: 1 }]);
  });
});
