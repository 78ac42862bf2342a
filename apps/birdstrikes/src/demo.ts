import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { openDatabase } from "@spillway/scratch-postgres";
import { Pool } from "pg";
import { MEND_TABLE, strikesJob, TABLE } from "./job.ts";

const CAUSES =
  "SELECT count(*), min(exception_message) AS message FROM spillway_dead_letters GROUP BY fingerprint";
const COUNTS =
  "SELECT (SELECT count(*) FROM strikes) AS rows, (SELECT count(*) FROM spillway_dead_letters) AS dead";

const number = (count: number | string): string => Number(count).toLocaleString("en");

async function demo(url: string, pool: Pool): Promise<void> {
  async function showCounts(): Promise<void> {
    const { rows, dead } = (await pool.query(COUNTS)).rows[0];
    console.log(`   ${number(rows)} rows in the table, ${number(dead)} dead letters`);
  }
  await pool.query(TABLE);

  console.log("1. Load 10,000 reports of bird strikes from a CSV file, and kill the process on its way.");
  const script = fileURLToPath(new URL("doomed-run.js", import.meta.url));
  const child = spawn(process.execPath, [script], {
    env: { ...process.env, DATABASE_URL: url },
    stdio: "inherit",
  });
  const [, signal] = await once(child, "exit");
  if (signal !== "SIGKILL") throw new Error("The first run ended before it could be killed.");
  await showCounts();

  console.log("\n2. Run the same job again.");
  const job = strikesJob(pool);
  const { resumed, elements } = await job.run();
  console.log(`   It went on after ${number(resumed)} records, and ran the other ${number(elements)}.`);
  await showCounts();

  console.log(`\n3. Ask why rows were refused.\n   ${CAUSES}`);
  for (const { count, message } of (await pool.query(`${CAUSES} ORDER BY count DESC`)).rows) {
    console.log(`${number(count).padStart(6)}  ${message}`);
  }

  console.log(`\n4. Mend the table, and replay.\n   ${MEND_TABLE}`);
  await pool.query(MEND_TABLE);
  await job.replay();
  await showCounts();
  await job.close();
}

try {
  const database = await openDatabase();
  const pool = new Pool({ connectionString: database.url });
  await demo(database.url, pool).finally(() => pool.end().finally(() => database.stop()));
} catch (error) {
  console.error((error as Error).message || String(error));
  process.exitCode = 1;
}
