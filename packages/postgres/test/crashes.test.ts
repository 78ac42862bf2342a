// CRASH_SEEDS=20 runs each case with that many seeds, and at every point.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CollectionComposer, defineJob } from "@spillway/core";
import { Client } from "pg";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { crashEverywhere } from "../../../test-support/crashes/driver.ts";
import { describeWithOwnPostgres, newSchema, startPostgres } from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { databaseWith, range, readAll, sourceOf } from "./fixture.ts";

const seeds = range(Number(process.env.CRASH_SEEDS ?? 1), 1);
const isThorough = process.env.CRASH_SEEDS !== undefined;

// No table here has a key, which would hide a row that is stored twice.
const PARTS = `CREATE TABLE parts (id int, part int, CHECK (random() >= current_setting('application_name')::float))`;

describeWithOwnPostgres("crashes", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ fsync: "off" });
  });
  afterAll(() => server?.stop());
  const restart = () => server.kill().then(server.start);

  describe.each(seeds)("with seed %i, each element ends exactly once", { timeout: 900_000 }, (seed) => {
    test.for([
      { queue: "Postgres", ordered: seed % 2 === 0 },
      { queue: "a file", ordered: seed % 2 === 1 },
    ])("when a job with its queue in $queue is killed, ordered: $ordered", async ({ queue, ordered }) => {
      const { url, rows } = await databaseWith((await newSchema(server.url)).url, PARTS, { maxUses: 1 });
      const folder = mkdtempSync(join(tmpdir(), "spillway-"));
      onTestFinished(() => rmSync(folder, { recursive: true }));
      const kills = await crashEverywhere({
        program: new URL("programs/crashing-job.mjs", import.meta.url),
        args: queue === "Postgres" ? [url] : [url, join(folder, "dead.jsonl")],
        seed,
        ordered,
        stride: isThorough ? 1 : 11,
        // Between some runs, the server is killed too.
        feed: ([first]) => first.id % 4 === 0 && restart(),
        stored: () => rows("TABLE parts"),
      });
      expect(Math.min(kills.runs, kills.replays)).toBeGreaterThan(3);
    });

    test("when the server is killed under each statement of a run or a replay", async () => {
      const { pool, column } = await databaseWith(
        (await newSchema(server.url)).url,
        "CREATE TABLE t (id int CHECK (id % 10 <> 9))",
        { maxUses: 1 },
      );
      const deadLetters = postgresDeadLetters({ pool });
      let calls = seed;
      const pipeline = CollectionComposer.create().map("Flaky", (row) => {
        if (++calls % 3 === 0) throw new Error("Bad luck");
        return row;
      });
      const values = [];
      const parts = { pipeline, deadLetters, outputs: postgresSink({ pool, table: "t" }) };
      const job = defineJob({ name: "load", source: sourceOf(values), ...parts });
      await job.run();

      let countdown = 0;
      let restarted: Promise<void> | undefined;
      const query = Reflect.get(Client.prototype, "query");
      const spy = vi.spyOn(Client.prototype, "query").mockImplementation(function (...args) {
        const reply = query.apply(this, args);
        if (--countdown === 0) restarted = restart();
        return reply;
      });
      onTestFinished(() => spy.mockRestore());

      const stride = isThorough ? 1 : 7;
      for (const action of ["run", "replay"]) {
        let kills = 0;
        do {
          if (action === "run") values.push(...range(10, values.length).map((id) => ({ id })));
          [countdown, restarted] = [1 + (seed % stride) + stride * kills++, undefined];
          await job[action]();
          countdown = 0;
          await Promise.resolve(restarted);
          const dead = (await readAll(deadLetters)).map(({ inputElement }) => JSON.parse(inputElement).id);
          expect([...(await column("TABLE t")), ...dead].sort((a, b) => a - b)).toEqual(range(values.length));
        } while (restarted);
        expect(kills).toBeGreaterThan(3);
      }
    });
  });
});
