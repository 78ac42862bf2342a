// node load.js URL CSV: the job as a user would write it, with the defaults.
import { CollectionComposer, defineJob } from "@spillway/core";
import { readRecords } from "@spillway/file";
import { postgresDeadLetters, postgresSink } from "@spillway/postgres";
import { Pool } from "pg";

const pool = new Pool({ connectionString: process.argv[2] });
const job = defineJob({
  name: "orders",
  source: readRecords(process.argv[3]!),
  pipeline: CollectionComposer.create(),
  outputs: postgresSink({ pool, table: "orders" }),
  deadLetters: postgresDeadLetters({ pool }),
  close: () => pool.end(),
});
await job.run();
await job.close();
