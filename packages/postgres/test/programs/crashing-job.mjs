// A job into a table, for the crash tests. Given a path, it keeps its dead letters in that file.
import { obey } from "../../../../test-support/crashes/program.mjs";
import * as core from "@spillway/core";
import { fileDeadLetters } from "@spillway/file";
import { postgresDeadLetters, postgresSink } from "@spillway/postgres";
import { Pool } from "pg";

const [connectionString, queue] = process.argv.slice(2);
const { failureRate } = JSON.parse(process.env.CRASH_ORDER);
// The table's check reads it, and so refuses rows as often as the steps fail.
const pool = new Pool({ connectionString, application_name: String(failureRate), max: 1 });
await obey(core, {
  outputs: postgresSink({ pool, table: "parts" }),
  deadLetters: queue ? fileDeadLetters(queue) : postgresDeadLetters({ pool }),
  close: () => pool.end(),
});
