import { randomUUID } from "node:crypto";
import { expect, vi } from "vitest";
import { describeWithRedis } from "../../redis/test/redis-server.ts";
import { jobModule, manyOrders, pricing } from "./pipelines.ts";
import { expectRefusal, test, useRedis } from "./queues.ts";
import type { Running, Workspace } from "./workspace.ts";

const PATIENT = { timeout: 20_000 };

async function probeOf(service: Running) {
  await service.printed(/probes on .*\n/);
  const url = /probes on (\S+)/.exec(service.stderr)![1]!;
  async function probe() {
    const response = await fetch(url);
    return { status: response.status, ...((await response.json()) as object) };
  }
  return { url, probe };
}

function consumerModule(user: Workspace, url: string, stream: string, step: string, options = ""): void {
  user.write(
    "consumer.js",
    `import { existsSync } from "node:fs";
import { CollectionComposer } from "@spillway/core";
import { consumerJob } from "@spillway/redis";
import { Redis } from "ioredis";
const redis = new Redis("${url}").on("error", () => {});
const until = (file) => new Promise((go) => setInterval(() => existsSync(file) && go(), 10));
export default consumerJob({
  redis,
  stream: "${stream}",
  group: "pricing",
  startAt: "0",
  composer: CollectionComposer.create().map("Price", async ({ fields: { id } }) => { ${step} return { id }; }),
  outputs: { stream: "${stream}:priced" },
  close: () => redis.disconnect(),
  ${options}
});`,
  );
}

describeWithRedis("a consumer's job", () => {
  const scratch = useRedis();
  const HELD = 'console.log("held"); await until("go");';

  async function setUp(user: Workspace, step: string, options?: string) {
    const stream = `{${randomUUID()}}`;
    await scratch.redis.xadd(stream, "*", "id", "1");
    const rewrite = (newStep: string) => consumerModule(user, scratch.server.url, stream, newStep, options);
    rewrite(step);
    return { rewrite, priced: () => scratch.redis.xlen(`${stream}:priced`) };
  }

  test("finishes what it holds at SIGTERM, and exits with 0", async ({ user }) => {
    const { priced } = await setUp(user, HELD);
    const service = user.start(["run", "consumer.js"]);
    await service.printed("held");
    service.child.kill("SIGTERM");
    await service.printed("Stopping");
    user.write("go", "");
    const { code, stderr } = await service.ended;
    expect([code, await priced()]).toEqual([0, 1]);
    expect(stderr.replace("held\n", "")).toBe(
      "Running.\nStopping: finishing what was read.\nStopped after 1 record: 1 output, 0 filtered, 0 failures.\n",
    );
  });

  test("says why it uses no threads", async ({ user }) => {
    const { priced } = await setUp(user, "", "stopWhenDrained: true,");
    const { stderr } = await user.spillway(["run", "consumer.js", "--threads", "2"]);
    expect([stderr, await priced()]).toEqual([expect.stringContaining("start more consumers"), 1]);
  });

  test("that was to drain its group has not finished at SIGTERM", async ({ user }) => {
    await setUp(user, HELD, "stopWhenDrained: true,");
    const service = user.start(["run", "consumer.js"]);
    await service.printed("held");
    service.child.kill("SIGTERM");
    await service.printed("Stopping");
    user.write("go", "");
    expect((await service.ended).code).toBe(143);
  });

  test("fails its probe while a step hangs, and passes it again afterwards", async ({ user }) => {
    await setUp(user, HELD);
    const service = user.start(["run", "consumer.js", "--health-port", "0", "--stuck-after", "2s"]);
    const { url, probe } = await probeOf(service);
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    await vi.waitFor(async () => expect(await probe()).toMatchObject({ status: 503, stuck: true }), PATIENT);
    expectRefusal(
      await user.spillway(["run", "consumer.js", "--health-port", new URL(url).port]),
      1,
      "Check --health-port",
    );
    user.write("go", "");
    await vi.waitFor(
      async () => expect(await probe()).toMatchObject({ status: 200, state: "running" }),
      PATIENT,
    );
  });

  test("has its failures requeued, or replayed here", async ({ user }) => {
    const { rewrite, priced } = await setUp(user, 'throw new Error("No rate");', "stopWhenDrained: true,");
    expect((await user.spillway(["run", "consumer.js", "--max-failures", "0"])).code).toBe(3);
    expect((await user.spillway(["replay", "consumer.js", "--requeue", "--dry-run"])).stderr).toContain(
      "again: Price (1).",
    );
    expect((await user.spillway(["replay", "consumer.js", "--requeue"])).stderr).toMatch(
      /^No consumer .*\n1 requeued/,
    );
    await user.spillway(["run", "consumer.js"]);
    rewrite("");
    expect((await user.spillway(["replay", "consumer.js"])).stderr).toMatch(/^1 fixed/);
    expect(await priced()).toBe(1);
  });
});

describeWithRedis("a consumer whose Redis goes away", () => {
  const scratch = useRedis();

  test("says so once, and fails its probe", async ({ user }) => {
    consumerModule(user, scratch.server.url, "{orders}", "");
    const service = user.start(["run", "consumer.js", "--health-port", "0", "--stuck-after", "1s"]);
    const { probe } = await probeOf(service);
    await service.printed("Running.");
    scratch.redis.disconnect();
    await scratch.server.kill();
    await service.printed("Waiting: ");
    await vi.waitFor(
      async () => expect(await probe()).toMatchObject({ status: 503, state: "waiting" }),
      PATIENT,
    );
    expect(service.stderr.match(/^Waiting: /gm)).toHaveLength(1);
  });
});

test("an outage of a step's service gets one line, and so does its end", async ({ user }) => {
  const step = 'if (!existsSync("go")) throw Object.assign(new Error("Refused"), { code: "ECONNREFUSED" });';
  user.write(
    "pipeline.js",
    pricing(`${step} await 0; return order;`, 'import { existsSync } from "node:fs";'),
  );
  user.write("job.js", jobModule());
  user.write("orders.jsonl", manyOrders(100));
  const run = user.start(["run", "job.js"]);
  await run.printed("Paused: ");
  user.write("go", "");
  expect((await run.ended).stderr).toMatch(/^Paused: .*Price.*\nRunning\.\n100 records: /);
});
