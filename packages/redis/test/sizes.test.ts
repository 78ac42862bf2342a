import { Redis } from "ioredis";
import { describe, expect, test } from "vitest";
import { streamEntryCoder } from "../src/index.ts";
import { slowLink } from "./faulty-proxy.ts";
import {
  ascending,
  closedAfterTest,
  failOn,
  numbers,
  ORIGINS,
  OUT,
  range,
  scratch,
  until,
} from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";
import { startWorker } from "./worker-process.ts";

const MB = 1024 * 1024;
const usedMemory = async (redis) => Number(/used_memory:(\d+)/.exec(await redis.info("memory"))[1]);

describeWithRedis("a consumer on a full Redis", () => {
  async function filled(count = 8000) {
    const orders = await scratch();
    const padding = "x".repeat(500);
    await Promise.all(range(count).map((n) => orders.redis.xadd("orders", "*", "n", n, "padding", padding)));
    await orders.redis.config("SET", "maxmemory", (await usedMemory(orders.redis)) - 2 * MB);
    const written = [];
    return { ...orders, written, sink: { write: async (batch) => void written.push(...batch) } };
  }
  const everyHundredth = numbers().map("Price", failOn(...range(80).map((n) => 100 * n)));
  const trim = { keepMs: 0 };

  test("commits and trims its way out, with its dead letters", async () => {
    const { redis, queue, drain, written, sink } = await filled();
    await drain({ composer: everyHundredth, outputs: sink, trim });
    expect([written.length, await queue.count(), await redis.xlen("orders")]).toEqual([7920, 80, 0]);
  });

  test("does so with outputs to a stream too, if they are smaller than the entries", async () => {
    const { drain, outputs } = await filled();
    await drain({ trim });
    expect(await outputs()).toEqual(range(8000));
  });

  test("acknowledges without trim, where that writes nothing", async () => {
    const { drain, written, sink } = await filled();
    await drain({ outputs: sink });
    expect(written).toEqual(range(8000));
  });

  test("waits once it has written more than it frees, and advises no trimming by hand", async () => {
    const { redis, start } = await filled();
    const consumer = start({ composer: numbers().map("Grow", () => "x".repeat(10_000)), trim, graceMs: 0 });
    await consumer.reported(/OOM.*removes only finished entries/);
    expect(await redis.xlen(OUT)).toBeLessThan(1000);
  });
});

describeWithRedis("a large entry", () => {
  async function withLargeEntry(megabytes) {
    const orders = await scratch();
    const large = Buffer.alloc(megabytes * MB, "ab");
    await orders.add([1]);
    const id = await orders.redis.xadd("orders", "*", "n", 2, "large", large);
    await orders.add([3]);
    async function crashesUntilDrained(options, heapMb) {
      const settings = { url: orders.server.url, leaseMs: 300, stopWhenDrained: true, ...options };
      let crashes = 0;
      while ((await startWorker(settings, { heapMb }).ended) !== 0 && ++crashes < 7);
      return crashes;
    }
    async function expectWhole(step) {
      const [failure, ...others] = await orders.deadLetters();
      expect([failure.pipelineStep, failure.context.entryId, others]).toEqual([step, id, []]);
      const entry = streamEntryCoder.decode(failure.originElementBytes);
      expect([entry.id, entry.fields.n, entry.bytes("large").equals(large)]).toEqual([id, "2", true]);
    }
    return { ...orders, crashesUntilDrained, expectWhole };
  }

  test("that fails is stored whole by a process with a small heap", async () => {
    const { crashesUntilDrained, expectWhole } = await withLargeEntry(50);
    expect(await crashesUntilDrained({ failEvery: 2, leaseMs: 30_000 }, 256)).toBe(0);
    await expectWhole("Price");
  });

  test("that cannot even be loaded is set aside whole, also once requeued, and runs on a larger heap", async () => {
    const { redis, queue, drain, outputs, crashesUntilDrained, expectWhole } = await withLargeEntry(40);
    const options = { hoards: 2, maxDeliveries: 2 };
    expect(await crashesUntilDrained(options, 32)).toBe(2);
    await expectWhole("(delivery)");
    await queue.requeue();
    expect(await crashesUntilDrained(options, 32)).toBe(2);
    await expectWhole("(delivery)");
    await queue.requeue();
    await drain();
    expect([ascending(await outputs()), await redis.exists(ORIGINS)]).toEqual([[1, 2, 3], 0]);
  });
});

describeWithRedis("a large commit", () => {
  const growing = (count, size) =>
    numbers().flatMap("Grow", (n) => range(n ? count : 1).map(() => "x".repeat(size)));

  test("crosses a link that takes longer than the lease and the socket's timeout, and keeps its lease", async () => {
    const { server, redis, add, start, drain } = await scratch();
    await add([1]);
    const client = closedAfterTest(new Redis(await slowLink(server, 3 * MB), { socketTimeout: 2000 }));
    const consumer = start({
      redis: client,
      composer: growing(12, MB),
      leaseMs: 3000,
      stopWhenDrained: true,
    });
    await until(async () => (await redis.keys("*upload*")).length > 0);
    expect(await drain({ leaseMs: 3000 })).toMatchObject({ elements: 0 });
    expect(await consumer.done).toMatchObject({ outputs: 12 });
    expect([await redis.xlen(OUT), await redis.keys("*upload*")]).toEqual([12, []]);
  });

  test("passes the server's limit on one argument", async () => {
    const { add, drain, outputs } = await scratch({ config: ["proto-max-bulk-len 3mb"] });
    await add([1]);
    await drain({ composer: growing(2, 4 * MB) });
    expect((await outputs()).map(({ length }) => length)).toEqual([4 * MB, 4 * MB]);
  });

  describe("that Redis could never hold", () => {
    test("makes one failure of its entry, which replays, and the stream goes on", async () => {
      const { redis, queue, add, drain, deadLetters } = await scratch({ config: ["maxmemory 16mb"] });
      await add([0, 1, 0]);
      expect(await drain({ composer: growing(200, 100_000) })).toMatchObject({ elements: 3, outputs: 2 });
      expect(await deadLetters()).toMatchObject([
        { pipelineStep: "(delivery)", exceptionMessage: expect.stringMatching(/take 20 MiB.*at most 8 MiB/) },
      ]);
      await queue.requeue();
      await drain({ composer: growing(200, 1) });
      expect(await redis.xlen(OUT)).toBe(202);
    });
  });
});
