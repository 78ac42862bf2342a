import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CollectionComposer, defineJob } from "@spillway/core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import {
  describeWithOwnPostgres,
  freePort,
  postgresProgram,
  serverAccount,
  startPostgres,
} from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { codesOf, databaseWith, poolFor, range, sourceOf } from "./fixture.ts";

const pgbouncer = postgresProgram("pgbouncer");

/** Starts PgBouncer in transaction mode in front of a URL's server, and gives the URL through it. */
async function throughPgBouncer(direct: string): Promise<string> {
  const url = new URL(direct);
  const folder = mkdtempSync(join(tmpdir(), "spillway-pgbouncer-"));
  const port = await freePort();
  const settings = `[databases]\n* = host=${url.hostname} port=${url.port}\n[pgbouncer]\nlisten_addr = ${url.hostname}
listen_port = ${port}\nunix_socket_dir =\nauth_type = plain\nauth_file = users\npool_mode = transaction
default_pool_size = 4\nserver_round_robin = 1`;
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, "settings.ini"), settings);
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"`);
  const child = spawn(pgbouncer, ["settings.ini"], { ...serverAccount(), cwd: folder });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await closed;
    rmSync(folder, { recursive: true });
  });
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (chunk) => chunk.includes("listening on") && resolve(undefined));
    closed.then(() => reject(new Error("PgBouncer ended")), reject);
  });
  url.port = String(port);
  return url.href;
}

describeWithOwnPostgres("deployments", () => {
  let server;
  let made = 0;
  beforeAll(async () => {
    server = await startPostgres({ fsync: "off" });
  });
  afterAll(() => server?.stop());

  /** A database of its own, and a pool for a new role that has only the rights that `definition` gives to `app`. */
  async function setUp(definition, creation = "") {
    const name = `own${++made}`;
    const admin = await databaseWith(server.url, `CREATE ROLE ${name} LOGIN PASSWORD 'word'`);
    await admin.pool.query(`CREATE DATABASE ${name} ${creation}`);
    const database = await databaseWith(
      server.url.replace(/postgres$/, name),
      definition.replaceAll("TO app", `TO ${name}`),
    );
    return { ...database, role: name, app: poolFor(database.url.replace(/\/\/.*@/, `//${name}:word@`)) };
  }
  const jobOver = (ids, pool, deadLetters = postgresDeadLetters({ pool })) =>
    defineJob({
      name: "load",
      source: sourceOf(ids),
      pipeline: CollectionComposer.create().map("Row", (id) => ({ id })),
      outputs: postgresSink({ pool, table: "t" }),
      deadLetters,
    });

  test.skipIf(!pgbouncer && !process.env.CI)("through PgBouncer, a job runs, replays and locks", async () => {
    const {
      url,
      column,
      pool: direct,
    } = await setUp("CREATE TABLE t (id int CONSTRAINT most CHECK (id % 100 > 0))");
    const bounced = await throughPgBouncer(url);
    const pool = poolFor(bounced);
    const job = jobOver(range(3000), pool);
    expect(await job.run()).toMatchObject({ outputs: 2970, failures: 30 });
    await direct.query("ALTER TABLE t DROP CONSTRAINT most");
    await job.replay();
    expect(await column("TABLE t ORDER BY id")).toEqual(range(3000));

    const queue = postgresDeadLetters({ pool });
    const unlock = await queue.lock();
    const [holder, next] = await new Promise((resolve) => {
      const waiting = postgresDeadLetters({ pool: poolFor(bounced) }).lock({
        onWait: (name) => resolve([name, waiting]),
      });
    });
    expect(holder).toMatch(`process ${process.pid} on `);
    await unlock();
    await (await next)();
    expect(await column("SELECT pid FROM pg_locks WHERE locktype = 'advisory'")).toEqual([]);
  });

  test("a queue is changed in the rows' transaction only if it is in their database", async () => {
    const [one, other] = [await setUp("CREATE TABLE t (id int CHECK (id > 0))"), await setUp("")];
    async function changesQueue(pool) {
      const ledger = await postgresSink({ pool: one.pool, table: "t" }).ledger({
        job: "probe",
        queue: postgresDeadLetters({ pool }),
      });
      await ledger.close();
      return ledger.changesQueue;
    }
    expect([await changesQueue(poolFor(one.url)), await changesQueue(other.pool)]).toEqual([true, false]);
    const elsewhere = postgresDeadLetters({ pool: other.pool });
    await jobOver([0, 1], one.pool, elsewhere).run();
    expect([await elsewhere.count(), await postgresDeadLetters({ pool: one.pool }).count()]).toEqual([1, 0]);
  });

  test("a policy refuses its rows, and a right that is revoked stops the run", async () => {
    const { app, pool, role, column } =
      await setUp(`CREATE TABLE t (id int); GRANT INSERT ON t TO app; GRANT CREATE ON SCHEMA public TO app;
      ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY even ON t WITH CHECK (id % 2 = 0)`);
    expect(await jobOver(range(100), app).run()).toMatchObject({ outputs: 50, failures: 50 });
    expect(await column("SELECT count(*)::int FROM t")).toEqual([50]);
    const sink = postgresSink({ pool: app, table: "t" });
    expect(codesOf(await sink.write([{ id: 2 }, { id: 3 }]))).toEqual(["1: 42501"]);
    await pool.query(`REVOKE INSERT ON t FROM ${role}`);
    await expect(sink.write([{ id: 2 }])).rejects.toThrow(/permission denied.*Grant this role INSERT/);
  });

  test("a role that may only insert can write, and is told what else it needs", async () => {
    const { app, column } = await setUp(
      "CREATE TABLE t (id int PRIMARY KEY, other int); GRANT INSERT (id) ON t TO app",
    );
    expect(
      codesOf(
        await postgresSink({ pool: app, table: "t" }).write([{ id: 1 }, { id: 1 }, { id: 2, other: 1 }]),
      ),
    ).toEqual(["1: 23505", "2: 42501"]);
    expect(await column("SELECT id FROM t")).toEqual([1]);
    await expect(postgresSink({ pool: app, table: "t", key: "id" }).checkWritable()).rejects.toThrow(
      /SELECT, INSERT and UPDATE/,
    );
    await expect(jobOver([1], app).run()).rejects.toThrow(/may not create the tables.*Grant it CREATE/);
  });

  test("a role that may only read a queue is refused before it writes", async () => {
    const { app, pool, role } = await setUp("");
    await postgresDeadLetters({ pool }).checkWritable();
    await pool.query(`GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${role}`);
    const queue = postgresDeadLetters({ pool: app });
    expect(await queue.causes()).toEqual([]);
    await expect(queue.checkWritable()).rejects.toThrow(/may not change public.spillway_dead_letters/);
  });
});
