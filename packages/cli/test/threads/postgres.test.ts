import { expect } from "vitest";
import { describeWithPostgres } from "../../../../test-support/postgres.ts";
import { test } from "../queues.ts";
import type { Workspace } from "../workspace.ts";
import { BUSY_STEPS, bothWays, ids, Trial, writeInput, writeJob } from "./jobs.ts";

/** The job makes its table as it loads, and writes its rows to `out` as it closes. */
function writeLoadingJob(user: Workspace, columns: string, steps: string): void {
  writeJob(user, {
    before: `import pg from "pg";
import { postgresSink } from "@spillway/postgres";
const pool = new pg.Pool({ connectionString: process.env.URL });
if (isMainThread) await pool.query("CREATE TABLE IF NOT EXISTS parts (${columns})");
class Part { constructor(row) { this.row = row; } get cells() { return this.row; } }`,
    steps: `${steps}.map("Wrap", (row) => new Part(row))`,
    outputs: 'postgresSink({ pool, table: "parts", toRow: (part) => part.cells })',
    more: `async close() {
      if (isMainThread) writeFileSync(at("out"), JSON.stringify((await pool.query("SELECT * FROM parts ORDER BY 1, 2")).rows));
      await pool.end();
    }`,
  });
}

describeWithPostgres("threads that load Postgres", (newUrl) => {
  const CHECKED = "id int CHECK (id % 53 <> 2), part int";

  test("leave the rows and dead letters of a run without them", async ({ user }) => {
    writeInput(user, 4000);
    writeLoadingJob(
      user,
      CHECKED,
      `${BUSY_STEPS}.map("Spoil", (row) => (row.id % 89 === 1 ? { ...row, odd: 1 } : row))`,
    );
    const { expected, actual } = await bothWays(user, "--json", [
      { URL: await newUrl() },
      { URL: await newUrl() },
    ]);
    const causes = ["violates check", "has no such column"];
    expect(causes.filter((cause) => expected.failures.join().includes(cause))).toEqual(causes);
    expect(actual).toEqual(expected);
  });

  test("lose nothing when one dies among refused rows", async ({ user }) => {
    writeInput(user, 2000);
    const steps = '.map("Price", ({ id }) => (id % 1000 === 999 ? process.exit(1) : { id, part: 0 }))';
    writeLoadingJob(user, CHECKED, steps);
    const trial = new Trial(user, "run", { URL: await newUrl() });
    expect(await trial.run()).toMatchObject({ code: 0 });
    const failed = (await trial.failures()).map(({ originElement }) => JSON.parse(originElement!).id);
    const all = ids(2000);
    const isBad = (id: number) => id % 53 === 2 || id % 1000 === 999;
    expect(failed).toEqual(all.filter(isBad));
    expect(trial.lines()[0]).toEqual(all.flatMap((id) => (isBad(id) ? [] : { id, part: 0 })));
  });

  test("store each row once, though the process is killed among its commits", async ({ user }) => {
    writeInput(user, 45_000);
    const steps = `.map("Price", async ({ id }) => {
      if (id !== Number(process.env.KILL_AT)) return { id, part: 0 };
      while (!(await pool.query("SELECT FROM parts WHERE id > $1 LIMIT 1", [id - 15_000])).rowCount);
      process.kill(process.pid, "SIGKILL");
    })`;
    writeLoadingJob(user, CHECKED, steps);
    const trial = new Trial(user, "run", { URL: await newUrl() });
    for (const KILL_AT of ["20000", "40000"]) {
      expect(await trial.run("--threads 2", { KILL_AT })).toMatchObject({ code: null });
    }
    expect(await trial.run()).toMatchObject({ code: 0 });
    const failed = (await trial.failures()).map(({ originElement }) => JSON.parse(originElement!).id);
    expect(failed).toEqual(ids(45_000).filter((id) => id % 53 === 2));
    expect(trial.lines()[0]).toEqual(ids(45_000).flatMap((id) => (id % 53 === 2 ? [] : { id, part: 0 })));
  });

  test("stop at a table that fits no row", async ({ user }) => {
    writeInput(user, 500);
    writeLoadingJob(user, "other int, part int", "");
    expect(await new Trial(user, "run", { URL: await newUrl() }).run()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("does not fit the rows that it is given"),
    });
  });
});
