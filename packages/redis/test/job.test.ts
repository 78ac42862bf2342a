import { Redis } from "ioredis";
import { expect, onTestFinished, test } from "vitest";
import { consumerJob } from "../src/index.ts";
import { faultyProxy } from "./faulty-proxy.ts";
import {
  ascending,
  closedAfterTest,
  failOn,
  gate,
  holdAt,
  numbers,
  OUT,
  range,
  scratch,
  until,
} from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const pricing = (...bad: number[]) => numbers().map("Price", failOn(...bad));

function jobOn(redis, options = {}) {
  const names = { redis, stream: "orders", group: "pricing" };
  const job = consumerJob({
    ...names,
    composer: pricing(),
    outputs: { stream: OUT },
    stopWhenDrained: true,
    ...options,
  });
  onTestFinished(() => job.close());
  return job;
}

async function withFailures(...bad: number[]) {
  const orders = await scratch();
  await orders.add(range(5));
  await jobOn(orders.redis, { composer: pricing(...bad) }).run();
  return orders;
}

describeWithRedis("a consumer's job", () => {
  test("runs, and names itself in its failures", async () => {
    const { redis, add, deadLetters } = await scratch();
    await add(range(5));
    const reports = [];
    const stats = await jobOn(redis, { composer: pricing(3) }).run({
      onProgress: (now) => reports.push(now),
    });
    expect(stats).toMatchObject({ elements: 5, outputs: 4, failures: 1, resumed: 0 });
    expect(reports.at(-1)).toMatchObject({ elements: 5, state: "running", lag: 0, resumable: true });
    expect(await deadLetters()).toMatchObject([{ job: "pricing" }]);
  });

  test("finishes what is in flight on stop", async () => {
    const { redis, add, outputs } = await scratch();
    await add(range(5));
    const { composer, reached, release } = holdAt(1);
    const stopping = new AbortController();
    const running = jobOn(redis, { composer }).run({ stop: stopping.signal });
    await reached;
    stopping.abort();
    release();
    expect([(await running).elements, await outputs()]).toEqual([2, [0, 1]]);
  });

  test("gives up what is in flight on its signal, and the next run takes that first", async () => {
    const { redis, add, outputs } = await scratch();
    await add(range(5));
    const { composer, reached } = holdAt(1);
    const cancelling = new AbortController();
    const running = jobOn(redis, { composer, graceMs: 600_000 }).run({ signal: cancelling.signal });
    await reached;
    cancelling.abort("now");
    await expect(running).rejects.toBe("now");
    await jobOn(redis).run();
    expect(await outputs()).toEqual(range(5));
  });

  test("says that it waits while Redis is away, and why", async () => {
    const { server, redis } = await scratch();
    const [stopping, states] = [new AbortController(), []];
    const onProgress = ({ state, reason }) => states.push(`${state}: ${reason}`);
    const running = jobOn(redis, { stopWhenDrained: false }).run({
      stop: stopping.signal,
      onProgress,
      onNotice() {},
    });
    await until(() => states.length > 0);
    await server.kill();
    await until(() => /^waiting: .*Redis/.test(states.at(-1)));
    await server.start();
    await until(() => states.at(-1) === "running: undefined");
    stopping.abort();
    expect(await running).toMatchObject({ elements: 0 });
  });

  test("cannot forget its position", async () => {
    const { redis } = await scratch();
    await expect(jobOn(redis).run({ again: true })).rejects.toThrow(/give it a new group/);
  });

  test("replays in this process into its stream", async () => {
    const { redis, outputs, deadLetters } = await withFailures(1, 3);
    expect(await jobOn(redis, { composer: pricing(3) }).replay()).toMatchObject({
      fixed: 1,
      failedAgain: 1,
      outputs: 1,
    });
    expect(await deadLetters()).toMatchObject([{ inputElement: "3", attempts: 2 }]);
    await jobOn(redis).requeue();
    await jobOn(redis).run();
    expect(await outputs()).toEqual([0, 2, 4, 1, 3]);
  });

  test("replays once when the reply to its commit is lost", async () => {
    const { server, outputs, queue } = await withFailures(1, 3);
    const proxy = await faultyProxy(server);
    const spoiled = proxy.spoil(
      "cut",
      (request, reply) => request.includes("[0,0]") && !reply.startsWith("-"),
    );
    await jobOn(closedAfterTest(new Redis(proxy.url))).replay();
    await spoiled;
    expect([await outputs(), await queue.count()]).toEqual([[0, 2, 4, 1, 3], 0]);
  });

  test("stores each output once when a replay loses its lock to another", async () => {
    const { redis, outputs } = await withFailures(1, 3);
    const [reached, released] = [gate(), gate()];
    const slow = numbers().map("Price", (n) => (reached.open(), released.opened.then(() => n)));
    const first = jobOn(redis, { composer: slow }).replay();
    await reached.opened;
    await redis.del(await redis.keys("*:lock*"));
    await jobOn(redis).replay();
    released.open();
    await expect(first).rejects.toThrow(/no longer held/);
    expect(ascending(await outputs())).toEqual(range(5));
  });

  test("tells how many requeued failures wait, and for how many consumers", async () => {
    const { redis, start, add, queue } = await withFailures(1, 3);
    const job = jobOn(redis);
    expect(await job.requeue({ query: { limit: 1 } })).toMatchObject({
      requeued: 1,
      waiting: 1,
      consumers: 0,
    });
    const { composer, reached, release } = holdAt(9);
    await add([9]);
    start({ composer: composer.map("Price", failOn()) });
    await reached;
    expect(await job.requeue()).toMatchObject({ requeued: 1, consumers: 1 });
    release();
    await until(async () => (await queue.requeued()).waiting === 0);
  });

  test("previews without storing, and purges", async () => {
    const { redis, outputs, queue } = await withFailures(1, 3);
    const job = jobOn(redis);
    expect(await job.preview()).toMatchObject([{ outputs: [1] }, { outputs: [3] }]);
    expect(await job.purge({ query: { text: "price for 1" } })).toEqual({ purged: 1 });
    expect([await outputs(), await queue.count()]).toEqual([[0, 2, 4], 1]);
  });

  test.each([
    ['"n": "1"', '"n": 2', /"n" must be text/],
    ['"id": "', '"id": "9', /Leave its "id"/],
    ['"fields"', '"other"', /Only the "fields"/],
  ])("refuses to edit %s into %s", async (from, to, message) => {
    const { redis, deadLetters } = await withFailures(1);
    const [job, [{ id }]] = [jobOn(redis), await deadLetters()];
    await expect(job.edit(id, (await job.draft(id)).text.replace(from, to))).rejects.toThrow(message);
  });

  test.each(["replay", "requeue"])("runs an edited entry as edited, in a %s", async (how) => {
    const { redis, outputs, deadLetters } = await scratch();
    const [id, bytes] = ["1-0", Buffer.from([0xff, 0])];
    await redis.xadd("orders", id, "n", "one", "password", "hunter2hunter2", "image", bytes);
    const seen = [];
    const composer = numbers()
      .withContext((_, entry) => (seen.push(entry), {}))
      .map("Price", failOn(Number.NaN, 7));
    const job = jobOn(redis, { composer });
    await job.run();
    for (const [from, to] of [
      ["one", "7"],
      ["7", "8"],
    ]) {
      const [failure] = await deadLetters();
      const { text } = await job.draft(failure.id);
      expect(text).not.toContain("hunter2");
      await job.edit(failure.id, text.replace(`"${from}"`, `"${to}"`));
      await job[how]();
      await job.run();
    }
    expect([await outputs(), await deadLetters()]).toEqual([[8], []]);
    const edited = seen.at(-1);
    expect([edited.id, edited.fields.n, edited.fields.password, edited.bytes("image")]).toEqual([
      id,
      "7",
      "hunter2hunter2",
      bytes,
    ]);
  });
});
