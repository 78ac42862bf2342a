import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startPostgres } from "@spillway/scratch-postgres";
import type { Contestant, Suite } from "../harness/suite.ts";
import { atMostTimes, timesAsFast } from "../harness/targets.ts";
import { ORDERS_TABLE, writeOrders } from "../postgres/orders.ts";
import { scratchFolder } from "../scratch-folder.ts";

/** Gives the command that loads a file. */
type Loader = (url: string, csv: string, folder: string) => [command: string, ...args: string[]];

const psql = (url: string, sql: string): [string, ...string[]] => [
  "psql",
  "-XAtq",
  "-v",
  "ON_ERROR_STOP=1",
  "-c",
  sql,
  url,
];
const execute = ([command, ...args]: [string, ...string[]]): string =>
  execFileSync(command, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 });

const spillway: Loader = (url, csv) => [
  process.execPath,
  fileURLToPath(new URL("../postgres/load.js", import.meta.url)),
  url,
  csv,
];

const copy: Loader = (url, csv) => psql(url, `\\copy orders FROM '${csv}' CSV HEADER`);

/** Smaller batches do not make it quicker at finding refused rows. */
const pgloader: Loader = (url, csv, folder) => {
  const options = ["skip header = 1", "fields optionally enclosed by '\"'", "fields terminated by ','"];
  const file = join(folder, "orders.load");
  writeFileSync(
    file,
    `LOAD CSV FROM '${csv}' WITH ENCODING utf-8 INTO ${url} TARGET TABLE orders WITH ${options.join(", ")};`,
  );
  return ["pgloader", "--quiet", "--root-dir", join(folder, "pgloader/"), file];
};

/** Times a whole process, from an empty database, and digests the table that it leaves. */
function contestant(file: string, loader: Loader): Contestant {
  return async ({ shared }) => {
    const [url, folder] = [shared.url!, shared.folder!];
    execute(psql(url, `DROP SCHEMA public CASCADE; CREATE SCHEMA public; ${ORDERS_TABLE}`));
    execute(psql(url, "CHECKPOINT"));
    const command = loader(url, join(folder, file), folder);
    const start = performance.now();
    execute(command);
    const value = performance.now() - start;
    return {
      value,
      digest: execute(psql(url, "SELECT count(*), sum(hashtext(orders::text)) FROM orders")).trim(),
    };
  };
}

/** From a CSV file into a table with a primary key, on a server with Postgres's own settings. */
export const suite: Suite = {
  async setUp(options) {
    const [server, scratch] = [await startPostgres(), await scratchFolder(options)];
    const inFolder = (name: string) => join(scratch.shared.folder!, name);
    await writeOrders(inFolder("clean.csv"), options.quick ? 20_000 : 400_000);
    await writeOrders(inFolder("flawed.csv"), options.quick ? 2000 : 20_000, 100);
    return {
      shared: { url: server.url, ...scratch.shared },
      tearDown: () => server.stop().finally(scratch.tearDown),
    };
  },
  rows: [
    {
      name: "CSV to Postgres, 400,000 clean rows",
      unit: "ms",
      maxRounds: 3,
      contestants: {
        Spillway: contestant("clean.csv", spillway),
        pgloader: contestant("clean.csv", pgloader),
        "psql's \\copy": contestant("clean.csv", copy),
      },
      targets: [timesAsFast(6, "pgloader"), atMostTimes(2, "psql's \\copy")],
    },
    {
      name: "CSV to Postgres, 20,000 rows, 1% refused",
      unit: "ms",
      maxRounds: 1,
      contestants: {
        Spillway: contestant("flawed.csv", spillway),
        pgloader: contestant("flawed.csv", pgloader),
      },
      targets: [timesAsFast(25, "pgloader")],
    },
  ],
};
