import { CollectionComposer, defineJob, memoryDeadLetters } from "@spillway/core";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import {
  describeWithOwnPostgres,
  freePort,
  newSchema,
  startPostgres,
} from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { faultyProxy } from "./faulty-proxy.ts";
import { codesOf, databaseWith, NO_CHANGE, poolFor, range, sourceOf } from "./fixture.ts";

const TABLE = "CREATE TABLE t (id int CHECK (id >= 0))";
const AT_COMMIT = /COPY.*COMMIT\0/s;
const rowsOf = (...ids) => ids.map((id) => ({ id }));

describeWithOwnPostgres("outages", () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ fsync: "off", deadlock_timeout: "50ms" });
  });
  afterAll(() => server?.stop());

  async function setUp(definition = TABLE) {
    const database = await databaseWith((await newSchema(server.url)).url, definition);
    const proxy = await faultyProxy(server, database.url);
    const pool = poolFor(proxy.url, { max: 1 });
    const sink = postgresSink({ pool, table: "t" });
    async function open(options = {}) {
      const ledger = await sink.ledger({ job: "load", queue: memoryDeadLetters(), ...options });
      onTestFinished(() => ledger.close());
      const commit = (...ids) =>
        ledger.commit([ledger.encode(rowsOf(...ids))], () => ({ state: "", change: NO_CHANGE }));
      return { ledger, commit };
    }
    const stored = () => database.column("TABLE t ORDER BY id");
    const waitFor = (condition) =>
      vi.waitUntil(
        async () => (await database.rows(`SELECT FROM pg_stat_activity WHERE ${condition}`)).length,
        { timeout: 30_000 },
      );
    return { ...database, direct: database.pool, pool, proxy, sink, open, stored, waitFor };
  }
  const restart = () => server.kill().then(server.start);

  test("a lost reply to COMMIT repeats nothing", async () => {
    const { proxy, sink, open, stored } = await setUp();
    const { commit } = await open();
    await Promise.all([proxy.spoil("cut", AT_COMMIT), commit(1)]);
    await commit(2);
    const [, refusals] = await Promise.all([proxy.spoil("cut", AT_COMMIT), sink.write(rowsOf(3, -1))]);
    expect(codesOf(refusals)).toEqual(["1: 23514"]);
    await Promise.all([
      proxy.spoil("cut", AT_COMMIT),
      sink.writeOnce([{ id: "a", outputs: rowsOf(4) }], () => "", { scope: "s" }),
    ]);
    expect(await stored()).toEqual([1, 2, 3, 4]);
  });

  test("a connection that goes silent with its locks held is replaced, and a slow one is not", async () => {
    const [silent, slow] = [await setUp(), await setUp()];
    const reasons = { silent: [], slow: [] };
    const [first, second] = [
      await silent.open({ onOutage: (reason) => reasons.silent.push(reason) }),
      await slow.open({ onOutage: (reason) => reasons.slow.push(reason) }),
    ];
    const blocker = await slow.direct.connect();
    await blocker.query("BEGIN; LOCK t");
    const blocked = second.commit(1);
    await slow.waitFor("wait_event_type = 'Lock'");
    await Promise.all([silent.proxy.spoil("silence", AT_COMMIT), first.commit(1)]);
    await blocker.query("COMMIT").then(() => blocker.release());
    await blocked;
    expect([await silent.stored(), await slow.stored()]).toEqual([[1], [1]]);
    expect(reasons).toEqual({ silent: [expect.stringContaining("went silent"), undefined], slow: [] });
  });

  test("a job waits out a restart, says so, and makes no dead letter of it", async () => {
    const { pool, sink, stored } = await setUp();
    const deadLetters = postgresDeadLetters({ pool });
    let started;
    const pipeline = CollectionComposer.create().map("Step", async (id) => {
      if (id === 500) await server.kill();
      return { id };
    });
    const job = defineJob({
      name: "load",
      source: sourceOf(range(1000)),
      pipeline,
      outputs: sink,
      deadLetters,
    });
    await job.run({
      onProgress: ({ state }) => {
        if (state === "waiting") started ??= server.start();
      },
    });
    expect(started).toBeDefined();
    expect([await stored(), await deadLetters.count()]).toEqual([range(1000), 0]);
  });

  test("a holder has its lock again after a restart", async () => {
    const { open, pool } = await setUp();
    const { commit } = await open();
    const queue = postgresDeadLetters({ pool });
    const unlock = await queue.lock();
    await restart();
    await commit(1);
    await unlock.confirm();
    for (const take of [open, (options) => queue.lock(options)]) {
      const waiting = new AbortController();
      await expect(
        take({ signal: waiting.signal, onWait: (holder) => waiting.abort(holder) }),
      ).rejects.toMatch(`process ${process.pid} on `);
    }
    await unlock();
  });

  test.for(["still holds it", "has let it go"])(
    "a holder that has lost its lock to one who %s commits nothing",
    async (rival) => {
      const { open, pool, stored } = await setUp();
      const queue = postgresDeadLetters({ pool });
      // Without a heartbeat, as if paused: it could otherwise take its locks back first.
      vi.useFakeTimers({ toFake: ["setInterval"] });
      const old = { ...(await open()), unlock: await queue.lock() };
      vi.useRealTimers();
      await restart();
      const other = { ...(await open()), unlock: await queue.lock() };
      await other.commit(2);
      if (rival === "has let it go") await Promise.all([other.ledger.close(), other.unlock()]);
      await expect(old.commit(1)).rejects.toThrow(/has taken/);
      await expect(old.unlock.confirm()).rejects.toThrow(/has taken/);
      expect(await stored()).toEqual([2]);
      await Promise.all([old.unlock(), other.unlock()]);
    },
  );

  test("a deadlock is tried again", async () => {
    const { direct, sink, stored, waitFor } = await setUp("CREATE TABLE t (id int UNIQUE)");
    await sink.checkWritable();
    const rival = await direct.connect();
    await rival.query("BEGIN; SET LOCAL deadlock_timeout = '1min'; INSERT INTO t VALUES (3)");
    const gate = await direct.connect();
    await gate.query("BEGIN; INSERT INTO t VALUES (2)");
    const written = sink.write(rowsOf(1, 2, 3));
    await waitFor("wait_event_type = 'Lock'");
    const clash = rival.query("INSERT INTO t VALUES (1); ROLLBACK");
    await waitFor("wait_event_type = 'Lock' AND query LIKE '%ROLLBACK'");
    await gate.query("ROLLBACK");
    await clash;
    for (const client of [rival, gate]) client.release();
    expect([await written, await stored()]).toEqual([[], [1, 2, 3]]);
  });

  test("a server that has become a standby is waited out, and the wait can be ended", async () => {
    const { pool, open, stored } = await setUp();
    const stop = new AbortController();
    const reasons = [];
    const { commit } = await open({ signal: stop.signal, onOutage: (reason) => reasons.push(reason) });
    // Only this connection is read-only, as when an address has moved on to the new primary.
    await pool.query("SET default_transaction_read_only = on");
    await commit(1);
    expect([reasons, await stored()]).toEqual([[expect.stringContaining("read-only"), undefined], [1]]);
    await server.kill();
    const stopped = commit(2);
    stop.abort("enough");
    await expect(stopped).rejects.toBe("enough");
    await server.start();
  });

  test("a lock outlasts a limit on idle transactions, and holds up no vacuum", async () => {
    const { url, rows, waitFor } = await setUp();
    const pool = poolFor(url, { idle_in_transaction_session_timeout: 200 });
    const unlock = await postgresDeadLetters({ pool }).lock();
    const isLock = "application_name LIKE 'spillway %'";
    await waitFor(`${isLock} AND state_change < now() - interval '500 ms'`);
    expect(await rows(`SELECT backend_xmin, backend_xid FROM pg_stat_activity WHERE ${isLock}`)).toEqual([
      { backend_xmin: null, backend_xid: null },
    ]);
    await unlock();
  });

  test("a wrong address or password is no outage", async () => {
    const nowhere = poolFor(server.url.replace(`:${server.port}/`, `:${await freePort()}/`));
    await expect(postgresSink({ pool: nowhere, table: "t" }).checkWritable()).rejects.toThrow(
      /ECONNREFUSED.*Postgres is running/,
    );
    const denied = poolFor(server.url.replace("@", "x@"));
    await expect(postgresDeadLetters({ pool: denied }).lock()).rejects.toMatchObject({ code: "28P01" });
  });
});
