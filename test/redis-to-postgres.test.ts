import { fileURLToPath } from "node:url";
import { postgresSink } from "@spillway/postgres";
import { expect, test } from "vitest";
import { databaseWith } from "../packages/postgres/test/fixture.ts";
import { ascending, failOn, numbers, range, scratch } from "../packages/redis/test/fixture.ts";
import { describeWithRedis } from "../packages/redis/test/redis-server.ts";
import { startWorker } from "../packages/redis/test/worker-process.ts";
import { describeWithPostgres } from "../test-support/postgres.ts";

const program = fileURLToPath(new URL("programs/redis-to-postgres.mjs", import.meta.url));
const numberOf = ({ originElement }) => Number(JSON.parse(originElement).fields.n);

describeWithRedis("from Redis", () => {
  describeWithPostgres("to Postgres", (newUrl) => {
    async function both(table = "n int CHECK (n % 50 <> 7)") {
      const database = await databaseWith(await newUrl(), `CREATE TABLE prices (${table})`);
      return {
        ...(await scratch()),
        database,
        stored: () => database.column("SELECT n FROM prices ORDER BY n"),
      };
    }

    test("each entry is one row or one dead letter, whenever its consumer is killed", async () => {
      const { server, database, add, queue, stored, deadLetters } = await both();
      await add(range(600));
      const run = (dies?) =>
        startWorker({ url: server.url, database: database.url, dies }, { program }).ended;
      for (const at of [1, 3, 2]) {
        for (const when of ["after", "before"]) expect(await run({ at, when })).toBe("SIGKILL");
      }
      expect(await run()).toBe(0);
      const failed = (await deadLetters()).map(numberOf);
      expect(ascending([...(await stored()), ...failed])).toEqual(range(600));
      expect(failed.length).toBeGreaterThan(12);

      await database.rows("ALTER TABLE prices DROP CONSTRAINT prices_n_check");
      await queue.requeue();
      expect([await run({ at: 1, when: "after" }), await run()]).toEqual(["SIGKILL", 0]);
      await queue.requeue();
      await run();
      expect([await stored(), await queue.count()]).toEqual([range(600), 0]);
      expect(await database.column("SELECT count(*)::int FROM spillway_receipts")).toEqual([0]);
    });

    test("a group that is made anew stores its entries anew", async () => {
      const { redis, database, add, drain, stored } = await both();
      await add([1]);
      const outputs = postgresSink({ pool: database.pool, table: "prices", toRow: (n) => ({ n }) });
      await drain({ outputs });
      await redis.xgroup("DESTROY", "orders", "pricing");
      await drain({ outputs, startAt: "0" });
      expect(await stored()).toEqual([1, 1]);
    });

    test("a requeued failure replaces a newer row only with overwrite", async () => {
      const { database, add, drain, queue, stored, deadLetters } = await both("id int PRIMARY KEY, n int");
      await add([1, 2]);
      const toRow = (n) => ({ id: 0, n });
      const outputs = postgresSink({ pool: database.pool, table: "prices", key: "id", toRow });
      await drain({ composer: numbers().map("Price", failOn(1)), outputs });
      await queue.requeue();
      await drain({ outputs });
      expect([await stored(), await deadLetters()]).toMatchObject([
        [2],
        [{ exceptionMessage: expect.stringMatching(/overwrite/) }],
      ]);
      await queue.requeue({}, { overwrite: true });
      await drain({ outputs });
      expect([await stored(), await deadLetters()]).toEqual([[1], []]);
    });

    test("a missing table is found before any step runs", async () => {
      const { database, add, drain, pending } = await both();
      await drain();
      await add([1]);
      await expect(
        drain({ outputs: postgresSink({ pool: database.pool, table: "absent" }) }),
      ).rejects.toThrow(/absent/);
      expect(await pending()).toEqual([]);
    });
  });
});
