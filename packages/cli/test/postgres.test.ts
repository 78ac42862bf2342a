import { expect } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { test } from "./queues.ts";

const JOB = `import { CollectionComposer, defineJob } from "@spillway/core";
import { readRecords } from "@spillway/file";
import { postgresDeadLetters, postgresSink } from "@spillway/postgres";
import pg from "pg";
const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query("CREATE TABLE IF NOT EXISTS stock (name text PRIMARY KEY, count int NOT NULL)");
export default defineJob({
  name: "stock",
  source: readRecords("stock.csv"),
  pipeline: CollectionComposer.create().map("Keep", (row) => row),
  outputs: postgresSink({ pool, table: "stock", key: "name" }),
  deadLetters: postgresDeadLetters({ pool }),
  async close() {
    const { rows } = await pool.query("SELECT name || '=' || count AS row FROM stock ORDER BY name");
    console.log("table:", rows.map(({ row }) => row).join());
    await pool.end();
  },
});`;

describeWithPostgres("a job in Postgres", (newUrl) => {
  test("is run, edited and replayed, and replaces a row only with --overwrite", async ({ user }) => {
    const env = { DATABASE_URL: await newUrl() };
    const spillway = (...args: string[]) => user.spillway([args[0]!, "job.js", ...args.slice(1)], { env });
    user.write("job.js", JOB);
    user.write("stock.csv", "name,count\nnail,1\nbolt,2\nnail,four\n");
    expect((await spillway("run")).stderr).toContain("table: bolt=2,nail=1\n");
    expect((await spillway("summary")).stderr).toContain("1 failure, 1 cause, 1 replayable.");

    const [{ id }] = JSON.parse((await spillway("list", "--json")).stdout);
    expect((await spillway("edit", id.slice(0, 8), "--set", "count=4")).stderr).toContain('+ count: "4"');
    expect((await spillway("replay")).stderr).toMatch(/1 skipped: .*overwrite[^]*table: bolt=2,nail=1\n/);
    expect((await spillway("replay", "--overwrite", "--max-failures", "0")).stderr).toMatch(
      /^1 fixed[^]*table: bolt=2,nail=4\n/,
    );
  });
});
