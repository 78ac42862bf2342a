import { fileURLToPath } from "node:url";
import { CollectionComposer, defineJob, type Job } from "@spillway/core";
import { type CsvRow, readRecords } from "@spillway/file";
import { postgresDeadLetters, postgresSink } from "@spillway/postgres";
import type { Pool } from "pg";

/** 10,000 reports from the FAA Wildlife Strike Database. */
const CSV = fileURLToPath(new URL("../data/birdstrikes.csv", import.meta.resolve("vega-datasets")));

/** Two guesses in it are wrong: how long an airport's name can be, and how fast an aircraft can fly. */
export const TABLE = `CREATE TABLE strikes (
  airport varchar(32) NOT NULL,
  aircraft text NOT NULL,
  flown_on date NOT NULL,
  species text NOT NULL,
  cost_dollars int NOT NULL,
  knots int CONSTRAINT plausible_speed CHECK (knots <= 300))`;

export const MEND_TABLE = "ALTER TABLE strikes ALTER airport TYPE text, DROP CONSTRAINT plausible_speed";

// Cells stay text, which Postgres reads. An empty speed becomes NULL.
const toStrike = (row: CsvRow) => ({
  airport: row["Airport Name"],
  aircraft: row["Aircraft Make Model"],
  flown_on: row["Flight Date"],
  species: row["Wildlife Species"],
  cost_dollars: row["Cost Total $"],
  knots: row["Speed IAS in knots"],
});

export function strikesJob(pool: Pool): Job {
  return defineJob({
    name: "strikes",
    source: readRecords<CsvRow>(CSV),
    // Slowed down, or there would be no halfway to kill it at.
    pipeline: CollectionComposer.create<CsvRow>().map("Strike", toStrike, {
      rate: { limit: 250, perMs: 50 },
    }),
    outputs: postgresSink({ pool, table: "strikes" }),
    deadLetters: postgresDeadLetters({ pool }),
  });
}
