import { once } from "node:events";
import { inspect } from "node:util";
import { CollectionComposer } from "@spillway/core";
import { Redis } from "ioredis";
import { describe, expect, test } from "vitest";
import { streamEntryCoder } from "../src/index.ts";
import {
  ascending,
  closedAfterTest,
  DEAD,
  failOn,
  gate,
  holdAt,
  ioredisVersions,
  numbers,
  OUT,
  range,
  scratch,
  until,
} from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const collector = (extra = {}) => {
  const items = [];
  return { items, write: async (batch) => void items.push(...batch), ...extra };
};

describeWithRedis("consume", () => {
  describe.each(ioredisVersions)("on %s", (_, Client) => {
    test.each([
      ["default options", {}],
      [
        "a key prefix and unusual options",
        { keyPrefix: "app:", stringNumbers: true, enableAutoPipelining: true, commandTimeout: 60_000, db: 3 },
      ],
    ])("commits each entry as an output or a dead letter, with %s", async (_, clientOptions) => {
      const { redis, add, drain, outputs, deadLetters, pending } = await scratch({ Client, clientOptions });
      const ids = await add(range(3000));
      const stats = await drain({
        composer: numbers()
          .filter("Not 5", (n) => n !== 5)
          .map("Price", failOn(7, 2999)),
      });

      expect(await outputs()).toEqual(range(2999).filter((n) => n !== 5 && n !== 7));
      expect(await deadLetters()).toMatchObject(
        [7, 2999].map((n) => ({
          pipeline: "pricing",
          pipelineStep: "Price",
          inputElement: `${n}`,
          originElement: `{"id":"${ids[n]}","fields":{"n":"${n}"}}`,
          context: { stream: "orders", group: "pricing", entryId: ids[n] },
        })),
      );
      expect(stats).toMatchObject({
        elements: 3000,
        outputs: 2997,
        filtered: 1,
        failures: 2,
        reclaimed: 0,
        lost: 0,
      });
      expect(await pending()).toEqual([]);
      const dead = clientOptions.keyPrefix ? "app:{app:orders}:pricing:dead" : DEAD;
      expect(await redis.keys("*:dead")).toEqual([dead]);
    });
  });

  test("follows a database that the client selected later, and RESP3 replies", async () => {
    const { redis, add, drain, outputs } = await scratch({ clientOptions: { replyMapping: "resp3" } });
    await redis.select(2);
    await add([1]);
    await drain();
    expect(await outputs()).toEqual([1]);
  });

  test("waits for new entries without blocking the caller's client, and leaves no connection", async () => {
    const { redis, add, start, hasOutputs } = await scratch();
    const consumer = start();
    await until(async () => /flags=b/.test(await redis.client("LIST")));
    await add([1]);
    await hasOutputs(1);
    expect(await consumer.stop()).toMatchObject({ elements: 1 });
    await until(async () => (await redis.client("LIST")).trim().split("\n").length === 1);
    expect(consumer.errors).toEqual([]);
  });

  test("shares a stream among the consumers of a group", async () => {
    const { add, drain, outputs } = await scratch();
    await add(range(2000));
    const all = await Promise.all(range(3).map(() => drain({ batchSize: 10 })));
    expect(ascending(await outputs())).toEqual(range(2000));
    expect(all.filter(({ elements }) => elements > 0).length).toBeGreaterThan(1);
  });

  test("commits unordered results and a batch step that never fills", async () => {
    const { add, drain, outputs } = await scratch();
    await add(range(250));
    const composer = numbers()
      .map("Shuffle", (n) => (n % 3 ? n : new Promise((resolve) => setImmediate(resolve, n))))
      .mapBatch("Batch", (batch) => batch, { size: 100 })
      .withConcurrency(8, { ordered: false });
    expect(await drain({ composer })).toMatchObject({ elements: 250, lost: 0 });
    expect(ascending(await outputs())).toEqual(range(250));
  });

  test.each([
    [undefined, [0, 1, 2]],
    ["$", []],
    ["second", [2]],
  ])("starts a new group at %s", async (startAt, expected) => {
    const { add, drain, outputs } = await scratch();
    const ids = await add(range(3));
    await drain({ startAt: startAt === "second" ? ids[1] : startAt });
    await drain({ startAt: "0" });
    expect(await outputs()).toEqual(expected);
  });

  test("reports counts, lag and pending entries", async () => {
    const { add, start } = await scratch();
    await add(range(100));
    const { composer, reached, release } = holdAt(0);
    const reports = [];
    const consumer = start({
      composer,
      batchSize: 10,
      stopWhenDrained: true,
      onProgress: (p) => reports.push(p),
    });
    await reached;
    await until(() => reports.at(-1)?.pending > 0);
    expect(reports.at(-1).lag + reports.at(-1).pending).toBe(100);
    expect(reports.at(-1).pending).toBeLessThanOrEqual(30);
    release();
    await consumer.done;
    expect(reports.at(-1)).toMatchObject({ elements: 100, outputs: 100, lag: 0, pending: 0, requeued: 0 });
  });

  test("outlives callbacks that throw", async () => {
    const { add, drain } = await scratch();
    await add([1]);
    const broken = () => Promise.reject(new Error("A broken callback"));
    const warned = once(process, "warning");
    expect(await drain({ onProgress: broken, onError: broken })).toMatchObject({ elements: 1 });
    expect((await warned)[0].message).toMatch(/A broken callback/);
  });

  describe("outputs", () => {
    test("are written through toFields, and refused where an entry cannot hold them", async () => {
      const { redis, add, drain, deadLetters } = await scratch();
      const wide = Object.fromEntries(range(5000).map((n) => [n, n]));
      const shapes = [
        { a: "é", b: Uint8Array.of(255, 0), c: 1.5, d: undefined },
        {},
        { a: null },
        { a: {} },
        { a: "\ud83c" },
        wide,
        "text",
      ];
      await add(range(shapes.length));
      const stats = await drain({ outputs: { stream: OUT, toFields: (n) => shapes[n] } });

      const [[, fields], ...others] = await redis.xrangeBuffer(OUT, "-", "+");
      expect(fields).toEqual(["a", "é", "b", [255, 0], "c", "1.5"].map((part) => Buffer.from(part)));
      expect(others).toEqual([]);
      expect(await deadLetters()).toMatchObject(
        range(6, 1).map((n) => ({
          pipelineStep: "(output)",
          inputElement: `${n}`,
          context: { sink: `redis:${OUT}` },
        })),
      );
      expect(stats).toMatchObject({ elements: 7, outputs: 1, failures: 6 });
    });

    test("of one entry commit together, however many", async () => {
      const { add, drain, outputs } = await scratch();
      await add([0, 20_000]);
      await drain({ composer: numbers().flatMap("Spread", (n) => range(20_000, n)) });
      expect(await outputs()).toEqual(range(40_000));
    });

    test("go to a sink, whose refusals become dead letters", async () => {
      const { add, drain, deadLetters } = await scratch();
      await add(range(3));
      const write = async (batch) =>
        batch.flatMap((n, index) => (n === 1 ? [{ index, error: new Error("No") }] : []));
      expect(await drain({ outputs: { name: "table", write } })).toMatchObject({ outputs: 2, failures: 1 });
      expect(await deadLetters()).toMatchObject([{ inputElement: "1", context: { sink: "table" } }]);
    });

    test("may go nowhere", async () => {
      const { redis, add, drain, pending } = await scratch();
      await add(range(3));
      expect(await drain({ outputs: undefined })).toMatchObject({ elements: 3 });
      expect([await pending(), await redis.exists(OUT)]).toEqual([[], 0]);
    });
  });

  describe("failures", () => {
    test("reach other sinks with bytes only if the composer asks", async () => {
      const { add, drain, deadLetters } = await scratch();
      const [plain, asked] = [collector(), collector()];
      await add([1]);
      await drain({ composer: numbers().map("Price", failOn(1)), failures: plain });
      await add([1]);
      await drain({ composer: numbers().withEncodedElements().map("Price", failOn(1)), failures: [asked] });

      expect(plain.items).toMatchObject([{ originElementBytes: null, inputElementBytes: null }]);
      expect(asked.items[0].inputElementBytes).not.toBeNull();
      const stored = await deadLetters();
      expect(stored.map(({ id }) => id)).toEqual([plain.items[0].id, asked.items[0].id]);
      expect(stored.map((failure) => failure.originElementCoder)).toEqual([
        streamEntryCoder.name,
        streamEntryCoder.name,
      ]);
    });

    test("keep their bytes when the group's own queue is also given as a sink", async () => {
      const { add, drain, queue, outputs, deadLetters } = await scratch();
      await add([1]);
      await drain({ composer: numbers().map("Price", failOn(1)), failures: queue });
      expect(await queue.requeue()).toMatchObject({ requeued: 1, skipped: 0 });
      await drain();
      expect([await outputs(), await deadLetters()]).toEqual([[1], []]);
    });

    test("keep their ids when a delivery is repeated, and differ among equal siblings", async () => {
      const { add, start, drain, deadLetters } = await scratch();
      await add([1]);
      const composer = numbers()
        .flatMap("Twice", (n) => [n, n])
        .map("Price", failOn(1));
      const seen = collector();
      const first = start({ composer, failures: [seen, { write: () => Promise.reject(new Error("Down")) }] });
      await first.reported(/Down/);
      await first.stop();
      await drain({ composer });
      const ids = (await deadLetters()).map(({ id }) => id);
      expect(new Set(ids).size).toBe(2);
      expect(seen.items.map(({ id }) => id)).toEqual(ids);
    });

    test("mask credentials in an entry's text", async () => {
      const { redis, drain, deadLetters } = await scratch();
      await redis.xadd("orders", "*", "password", "hunter2hunter2", "data", '{"apiKey":"k-123456789"}');
      await drain({ composer: numbers().map("Price", failOn(Number.NaN)) });
      const [failure] = await deadLetters();
      expect(failure.originElement).toContain("password");
      expect(JSON.stringify(failure.withoutEncodedElements())).not.toMatch(/hunter2|k-123456789/);
    });

    test("hold an undecodable entry's exact bytes, while its batch goes on", async () => {
      const { redis, add, drain, outputs, deadLetters } = await scratch();
      await add([1]);
      await redis.xadd("orders", "*", "n", Buffer.from([0x32, 0xff]));
      await add([3]);
      await drain();
      const [failure] = await deadLetters();
      expect(failure).toMatchObject({ attempts: 1, exceptionMessage: expect.stringMatching(/not UTF-8/) });
      expect(streamEntryCoder.decode(failure.originElementBytes).bytes("n")).toEqual(
        Buffer.from([0x32, 0xff]),
      );
      expect(await outputs()).toEqual([1, 3]);
    });

    test("hold the entry as it was before a step changed it", async () => {
      const { add, drain, deadLetters } = await scratch();
      await add([1]);
      const seen = [];
      const spoil = (entry) => {
        seen.push(entry.fields.n);
        entry.bytes("n").fill(0);
        entry.fields.n = "changed";
        throw new Error("Too late");
      };
      const retry = { attempts: 3, delayMs: 0 };
      await drain({
        composer: CollectionComposer.create().withEncodedElements().map("Spoil", spoil, { retry }),
      });
      const [failure] = await deadLetters();
      expect(seen).toEqual(["1", "1", "1"]);
      expect(JSON.parse(failure.inputElement).fields).toEqual({ n: "1" });
      expect(streamEntryCoder.decode(failure.inputElementBytes).fields).toEqual({ n: "1" });
      expect(streamEntryCoder.decode(failure.originElementBytes).fields).toEqual({ n: "1" });
    });

    test("cut a 10 MB message, and never the entry", async () => {
      const { redis, drain, deadLetters } = await scratch();
      const large = "x".repeat(10_000_000);
      await redis.xadd("orders", "*", "n", 1, "large", large);
      await drain({ composer: numbers().map("Price", () => Promise.reject(new Error(large))) });
      const [failure] = await deadLetters();
      expect(failure.exceptionMessage).toMatch(/^x{1,16384}…\[truncated\]$/);
      expect(failure.stackTrace.length).toBeLessThanOrEqual(65_536);
      expect(streamEntryCoder.decode(failure.originElementBytes).fields.large === large).toBe(true);
    });

    test("pause the consumer past the limit, which then counts afresh", async () => {
      const { add, start, outputs, deadLetters, pending } = await scratch();
      await add(range(5000));
      const composer = numbers()
        .map("Price", failOn(...range(5000)))
        .withFailureLimit({ count: 5 });
      const paused = start({ composer, pauseMs: 600_000 });
      await paused.reported(/Paused for 600000 ms/);
      await until(async () => (await pending()).every(({ idleMs }) => idleMs > 30_000));
      await paused.stop();
      const { length: dead } = await deadLetters();
      expect(dead).toBeLessThan(20);

      const resumed = start({
        composer: numbers()
          .map("Price", failOn(...range(9, dead)))
          .withFailureLimit({ count: 5 }),
        pauseMs: 10,
        batchSize: 1000,
        stopWhenDrained: true,
      });
      expect(await resumed.done).toMatchObject({ failures: 9 });
      expect(resumed.errors).toHaveLength(1);
      expect(ascending(await outputs())).toEqual(range(5000 - dead - 9, dead + 9));
    });
  });

  describe("on its signal", () => {
    test("commits what is in flight, and hands back what it has not begun", async () => {
      const { add, start, drain, outputs, pending, consumers } = await scratch();
      await add(range(10));
      const { composer, seen, reached, release } = holdAt(2);
      const consumer = start({ composer });
      await reached;
      const stopped = consumer.stop();
      release();
      expect(await stopped).toMatchObject({ elements: 3, failures: 0 });
      expect([seen, await outputs()]).toEqual([range(3), range(3)]);
      expect(await pending()).toMatchObject(range(7).map(() => ({ deliveries: 1 })));

      // Far within the lease, and in one batch: they are not suspects.
      const sizes = [];
      const batched = numbers().mapBatch("Batch", (batch) => (sizes.push(batch.length), batch), { size: 7 });
      expect(await drain({ composer: batched, leaseMs: 600_000 })).toMatchObject({ reclaimed: 7 });
      expect([sizes, await outputs(), await consumers()]).toEqual([[7], range(10), []]);
    });

    test("is followed by a consumer that runs what was handed back before anything new", async () => {
      const { add, start, drain, outputs, pending } = await scratch();
      await add(range(3000));
      const { composer, reached, release } = holdAt(117);
      const consumer = start({ composer, batchSize: 400 });
      await reached;
      const stopped = consumer.stop();
      release();
      await stopped;
      expect((await pending()).length).toBeGreaterThan(200);
      await drain();
      expect(await outputs()).toEqual(range(3000));
    });

    test.each([
      ["heeds", (signal) => once(signal, "abort").then(() => signal.throwIfAborted())],
      ["ignores", () => new Promise(() => {})],
    ])("aborts a step that %s its signal after the grace period, and records no failure", async (_, hang) => {
      const { add, start, outputs, deadLetters, pending } = await scratch();
      await add(range(3));
      const reached = gate();
      const composer = numbers().map("Hang", (n, { signal }) =>
        n === 1 ? (reached.open(), hang(signal)) : n,
      );
      const consumer = start({ composer, graceMs: 20 });
      await reached.opened;
      await consumer.stop();
      expect([await outputs(), await deadLetters()]).toEqual([[0], []]);
      expect((await pending()).map(({ idleMs }) => idleMs > 30_000)).toEqual([true, true]);
    });

    test("gives up on a sink that hangs", async () => {
      const { add, start, pending } = await scratch();
      await add([1]);
      const reached = gate();
      const consumer = start({ outputs: { write: () => new Promise(reached.open) }, graceMs: 0 });
      await reached.opened;
      expect(await consumer.stop()).toMatchObject({ elements: 0 });
      expect(consumer.errors).toMatchObject([{ message: expect.stringMatching(/will run again/) }]);
      expect(await pending()).toHaveLength(1);
    });

    test("does nothing if that is already aborted", async () => {
      const { add, start, outputs } = await scratch();
      await add([1]);
      expect(await start({ signal: AbortSignal.abort() }).done).toMatchObject({ elements: 0 });
      expect(await outputs()).toEqual([]);
    });
  });

  describe("with trim", () => {
    test("removes only old entries that every group has read and acknowledged", async () => {
      const { redis, drain } = await scratch();
      const ids = range(300, 1).map((n) => `${n}-18446744073709551615`);
      await Promise.all(ids.map((id) => redis.xadd("orders", id, "n", 1)));
      const recent = await redis.xadd("orders", "*", "n", 1);
      const left = async () => {
        await drain({ trim: { keepMs: 600_000 } });
        return (await redis.xrange("orders", "-", "+")).map(([id]) => id);
      };
      await redis.xgroup("CREATE", "orders", "audit", "0");
      expect(await left()).toEqual([...ids, recent]);

      await redis.xreadgroup("GROUP", "audit", "a", "COUNT", 250, "STREAMS", "orders", ">");
      await redis.xack("orders", "audit", ...ids.slice(0, 250).filter((_, n) => n !== 120));
      expect(await left()).toEqual([...ids.slice(120), recent]);
      await redis.xack("orders", "audit", ids[120]);
      expect(await left()).toEqual([...ids.slice(250), recent]);
      await redis.xgroup("DESTROY", "orders", "audit");
      expect(await left()).toEqual([recent]);
    });
  });

  describe("rejects at once, with the cure,", () => {
    test.each(["orders", OUT, DEAD, `${DEAD}:ids`, `${DEAD}:origins`])(
      "if %s has the wrong type",
      async (key) => {
        const { redis, drain } = await scratch();
        await redis.set(key, "text");
        await expect(drain()).rejects.toThrow(`"${key}" holds a string, not a`);
      },
    );

    test.each(ioredisVersions)("a wrong or missing password on %s, without showing it", async (_, Client) => {
      const { server, start } = await scratch({ config: ["requirepass right-password"] });
      for (const password of ["wrong-password", undefined]) {
        const redis = closedAfterTest(new Client(server.url, { password, lazyConnect: true }));
        const error = await start({ redis }).done.catch((thrown) => thrown);
        expect(error.message).toMatch(/Check the client's username and password/);
        expect(inspect(error, { depth: 9, showHidden: true })).not.toContain("wrong-password");
      }
    });

    test.each(ioredisVersions)(
      "a server that quotes the password back to %s, without showing it",
      async (_, Client) => {
        const { server, start } = await scratch({
          config: ['rename-command AUTH ""', 'rename-command HELLO ""'],
        });
        const redis = closedAfterTest(
          new Client(server.url, { password: "hunter2hunter2", lazyConnect: true }),
        );
        await expect(start({ redis }).done).rejects.toThrow(
          /^Cannot reach Redis: ERR unknown command 'auth'\.$/,
        );
      },
    );

    test("a database that does not exist", async () => {
      const { server, start } = await scratch();
      const redis = closedAfterTest(new Redis(server.url, { db: 99, lazyConnect: true }));
      await expect(start({ redis }).done).rejects.toThrow(/DB index is out of range/);
    });

    test("an error that a step's catchIf declines, and hands the entry back", async () => {
      const { add, drain, outputs, deadLetters } = await scratch();
      await add(range(3));
      const composer = numbers().map("Price", failOn(1), { catchIf: () => false });
      for (const _ of range(5)) await expect(drain({ composer })).rejects.toThrow("No price for 1");
      await drain();
      expect([await outputs(), await deadLetters()]).toEqual([range(3), []]);
    });

    test.each([
      [{ redis: "redis://127.0.0.1" }, /must be an ioredis client/],
      [{ group: "" }, /"group" must be/],
      [{ composer: undefined }, /composer/i],
      [{ leaseMs: Number.NaN }, /leaseMs must be/],
      [{ batchSize: 0 }, /batchSize must be/],
      [{ trim: {} }, /trim.keepMs must be/],
      [{ startAt: "latest" }, /"startAt" must be/],
      [{ outputs: "priced" }, /outputs must be/],
      [{ output: {} }, /"output" is not an option/],
      [{ outputs: { stream: "orders" } }, /itself uses that key/],
      [{ failures: [console.log] }, /must be a sink/],
    ])("the option %o", async (options, message) => {
      const { drain } = await scratch();
      await expect(drain(options)).rejects.toThrow(message);
    });
  });

  test("warns of an eviction policy that can delete streams", async () => {
    const { start } = await scratch({ config: ["maxmemory 100mb", "maxmemory-policy allkeys-lru"] });
    const consumer = start({ stopWhenDrained: true });
    await consumer.done;
    expect(consumer.errors).toMatchObject([{ message: expect.stringMatching(/allkeys-lru.*noeviction/) }]);
  });
});
