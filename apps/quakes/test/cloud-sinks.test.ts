import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BigQuery } from "@google-cloud/bigquery";
import { expect, onTestFinished, test, vi } from "vitest";
import { fakeBigQuery } from "../../../packages/bigquery/test/fake-bigquery.ts";
import { identity } from "../../../packages/bigquery/test/loopback.ts";
import { startFakeSentry } from "../../../packages/sentry/test/fake-sentry.ts";
import { SAMPLE } from "../src/feed.ts";
import firstPipeline from "../src/first-pipeline.ts";
import { quakesJob } from "../src/job.ts";
import { runDemo, scratchFolder } from "./run-demo.ts";

async function runFirstJob(env) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const job = quakesJob(firstPipeline, SAMPLE, pathToFileURL(join(scratchFolder(), "job.mjs")).href);
  await job.run();
  await job.close();
}

test("with SENTRY_DSN, each cause reaches Sentry", async () => {
  const sentry = await startFakeSentry();
  onTestFinished(() => sentry.close());
  await runFirstJob({ SENTRY_DSN: sentry.options.dsn, BIGQUERY_TABLE: "" });
  expect(new Set(sentry.events.map(({ fingerprint }) => String(fingerprint))).size).toBe(3);
});

// No variable points Google's clients at another server, so the job gets clients that do.
test("with BIGQUERY_TABLE, each failure reaches the table", async () => {
  const fake = await fakeBigQuery();
  class LoopbackBigQuery extends BigQuery {
    constructor(options) {
      super({ ...identity(), ...options, apiEndpoint: fake.bigquery.apiEndpoint });
    }
  }
  vi.doMock("@google-cloud/bigquery", () => ({ BigQuery: LoopbackBigQuery }));
  const { bigQueryFailureSink } = await import("@spillway/bigquery");
  vi.doMock("@spillway/bigquery", () => ({
    bigQueryFailureSink: (options) => bigQueryFailureSink({ ...options, writer: fake.options.writer }),
  }));
  expect((await import("@google-cloud/bigquery")).BigQuery).toBe(LoopbackBigQuery);

  await runFirstJob({ SENTRY_DSN: "", BIGQUERY_TABLE: "acme.shop.t" });
  expect(fake.stored.rows).toHaveLength(320);
  expect(fake.stored.rows.filter((row) => row.pipeline_step === "Locate")).toHaveLength(12);
});

test("a table's name that is not whole gets one line", async () => {
  const { code, stderr } = await runDemo("demo.js", scratchFolder(), [], { BIGQUERY_TABLE: "failures" });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^.*BIGQUERY_TABLE is "failures". Write it as project.dataset.table.*\n$/);
});
