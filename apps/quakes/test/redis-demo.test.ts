import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { describeWithRedis, startRedis } from "../../../packages/redis/test/redis-server.ts";
import { startFakeSentry } from "../../../packages/sentry/test/fake-sentry.ts";
import { runDemo, scratchFolder } from "./run-demo.ts";

async function expectWholeStory(env = {}) {
  const { code, stdout, stderr } = await runDemo("redis/demo.js", scratchFolder(), [], env);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout.match(/was killed/g)).toHaveLength(1);
  expect(stdout).toMatch(/took over [1-9]/);
  expect(stdout).toMatch(/ 303 at Check: .*gap/);
  expect(stdout).toContain("320 requeued, 0 skipped.");
  expect(stdout).toContain("1,707 of 1,707 events are in the output exactly once.\n   The queue is empty.");
}

describeWithRedis("the Redis demo", () => {
  test("starts a server of its own, and tells Sentry when given a DSN", async () => {
    const sentry = await startFakeSentry();
    onTestFinished(() => sentry.close());
    await expectWholeStory({ SENTRY_DSN: sentry.options.dsn });
    expect(sentry.traffic).toContain("properties.gap");
  });

  test("leaves the server at REDIS_URL as it found it", async () => {
    const server = await startRedis();
    const redis = new Redis(server.url);
    onTestFinished(async () => {
      redis.disconnect();
      await server.stop();
    });
    await redis.set("quakes", "mine");
    await expectWholeStory({ REDIS_URL: server.url });
    expect(await redis.info("commandstats")).toContain("cmdstat_xadd");
    expect(await redis.keys("*")).toEqual(["quakes"]);
  });

  test("a wrong password gets one line, which does not repeat it", async () => {
    const server = await startRedis(["requirepass right"]);
    onTestFinished(() => server.stop());
    const env = { REDIS_URL: `redis://:hunter2@${server.host}:${server.port}` };
    const { code, stderr } = await runDemo("redis/demo.js", scratchFolder(), [], env);
    expect(code).toBe(1);
    expect(stderr).toMatch(/^Cannot reach Redis: WRONGPASS.*\n$/);
    expect(stderr).not.toContain("hunter2");
  });
});
