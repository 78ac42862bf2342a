import { PrometheusExporter } from "@opentelemetry/exporter-prometheus";
import { MeterProvider } from "@opentelemetry/sdk-metrics";
import { CollectionComposer, defineJob, isJob, memoryDeadLetters } from "@spillway/core";
import { consumerJob } from "@spillway/redis";
import { Redis } from "ioredis";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeWithRedis, freePort, startRedis } from "../../redis/test/redis-server.ts";
import { observe } from "../src/index.ts";

/** The real SDK, and what a Prometheus server would get from it. */
async function prometheus() {
  const port = await freePort();
  const exporter = new PrometheusExporter({
    host: "127.0.0.1",
    port,
    preventServerStart: true,
    withoutScopeInfo: true,
  });
  const meterProvider = new MeterProvider({ readers: [exporter] });
  await exporter.startServer();
  onTestFinished(() => meterProvider.shutdown());
  async function scrape() {
    const lines = (await (await fetch(`http://127.0.0.1:${port}/metrics`)).text()).split("\n");
    const samples = lines
      .filter((line) => /^(spillway|messaging)/.test(line))
      .map((line) => line.split(/ (?=\S+$)/));
    return Object.fromEntries(
      samples.map(([series, value]) => [
        series.replace(/spillway_job="orders",?/, "").replace("{}", ""),
        Number(value),
      ]),
    );
  }
  return { meterProvider, scrape };
}

const ordersJob = (source, pipeline, deadLetters = memoryDeadLetters()) =>
  defineJob({ name: "orders", source, pipeline, deadLetters });
const parsing = CollectionComposer.create()
  .filter("Present", Boolean)
  .map("Parse", async (text) => BigInt(text), { retry: { attempts: 2, delayMs: 0 } });

test("counts and durations, by step, add up over runs", async () => {
  const { meterProvider, scrape } = await prometheus();
  const job = observe(ordersJob(["1", "", "x"], parsing), { meterProvider });
  await job.run();
  await job.run();
  expect(await scrape()).toMatchObject({
    spillway_elements_total: 6,
    spillway_outputs_total: 2,
    spillway_filtered_total: 2,
    spillway_failures_total: 2,
    'spillway_step_inputs_total{spillway_step="Parse"}': 4,
    'spillway_step_failures_total{spillway_step="Parse"}': 2,
    'spillway_step_retries_total{spillway_step="Parse"}': 2,
    'spillway_step_duration_count{spillway_step="Parse"}': 6,
    spillway_commit_duration_count: expect.toSatisfy((count) => count >= 2),
  });
});

test("the job's own dead letters are counted, with the age of the oldest, whoever changes them", async () => {
  const { meterProvider, scrape } = await prometheus();
  const queue = memoryDeadLetters();
  await defineJob({ name: "other", source: ["z"], pipeline: parsing, deadLetters: queue }).run();
  const job = observe(ordersJob(["x", "y"], parsing, queue), { meterProvider });
  const now = vi.spyOn(Date, "now").mockReturnValue(1_000_000);
  onTestFinished(() => now.mockRestore());
  await job.run();
  now.mockReturnValue(1_090_000);
  expect(await scrape()).toMatchObject({
    spillway_dead_letters_waiting: 2,
    spillway_dead_letters_oldest_age: 90,
  });
  await job.purge();
  expect(await scrape()).toMatchObject({
    spillway_dead_letters_waiting: 0,
    spillway_dead_letters_oldest_age: 0,
  });
});

test("an outage shows as the state paused", async () => {
  const { meterProvider, scrape } = await prometheus();
  const down = () => Promise.reject(Object.assign(new Error("down"), { status: 503 }));
  const pipeline = CollectionComposer.create().map("Call", down, { breaker: { after: 1 } });
  const stop = new AbortController();
  let onProgress;
  const paused = new Promise((resolve) => (onProgress = ({ state }) => state === "paused" && resolve(state)));
  const running = observe(ordersJob(Array(50).fill(1), pipeline), { meterProvider }).run({
    onProgress,
    stop: stop.signal,
  });
  await paused;
  expect(await scrape()).toMatchObject({
    'spillway_state{spillway_state="paused"}': 1,
    'spillway_state{spillway_state="running"}': 0,
  });
  stop.abort();
  await running;
});

test("a thousand different errors make no more series than one", async () => {
  const seriesAfter = async (count) => {
    const { meterProvider, scrape } = await prometheus();
    const pipeline = CollectionComposer.create().map("Fail", (n) =>
      Promise.reject(Object.assign(new Error(n), { name: `E${String(n)}` })),
    );
    await observe(
      ordersJob(
        Array.from({ length: count }, (_, n) => n),
        pipeline,
      ),
      { meterProvider },
    ).run();
    return Object.keys(await scrape());
  };
  expect(await seriesAfter(1000)).toEqual(await seriesAfter(1));
});

test("a queue that is away does not hide the other metrics", async () => {
  const { meterProvider, scrape } = await prometheus();
  const queue = { ...memoryDeadLetters(), revision: () => Promise.reject(new Error("away")) };
  await observe(ordersJob(["1"], parsing, queue), { meterProvider }).run();
  expect(await scrape()).toMatchObject({ spillway_elements_total: 1 });
});

test("what it gives is a job", () => {
  expect(isJob(observe(ordersJob([], parsing)))).toBe(true);
});

describeWithRedis("a consumer", () => {
  test("reports its lag, and its messages under the messaging conventions", async () => {
    const server = await startRedis();
    const redis = new Redis(server.url);
    onTestFinished(() => (redis.disconnect(), server.stop()));
    const { meterProvider, scrape } = await prometheus();
    for (const n of [1, 2]) await redis.xadd("orders", "*", "n", n);
    const composer = CollectionComposer.create().map("Read", ({ fields }) => fields.n);
    const job = consumerJob({
      name: "orders",
      redis,
      stream: "orders",
      group: "pricing",
      composer,
      stopWhenDrained: true,
    });
    await observe(job, { meterProvider }).run();
    const labels =
      'messaging_system="redis",messaging_operation_name="process",messaging_destination_name="orders",messaging_consumer_group_name="pricing"';
    expect(await scrape()).toMatchObject({
      spillway_lag: 0,
      [`messaging_client_consumed_messages_total{${labels}}`]: 2,
      'spillway_step_duration_count{spillway_step="Read"}': 2,
    });
  });
});
