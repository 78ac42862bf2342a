import { Cluster } from "ioredis";
import { Cluster as Cluster5 } from "ioredis5";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ascending, closedAfterTest, failOn, holdAt, numbers, ordersOn, range, until } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";
import { startCluster } from "./topologies.ts";

const password = "cluster-password";

describeWithRedis("on a Cluster of three masters", () => {
  let servers = [];
  let nodes = [];

  let stop;

  beforeAll(async () => {
    ({ servers, nodes, stop } = await startCluster(password));
  });
  afterAll(() => stop());

  describe.each([
    ["6", Cluster],
    ["5", Cluster5],
  ])("with ioredis %s", (version, Client) => {
    const connect = (redisOptions = {}, options = {}) =>
      closedAfterTest(
        new Client([{ host: servers[0].host, port: servers[0].port }], {
          ...options,
          redisOptions: { password, ...redisOptions },
        }),
      );

    test.each([
      ["a plain key", `a${version}`, `{a${version}}:out`, ""],
      ["a tagged key", `{eu${version}}:orders`, `{eu${version}}:out`, ""],
      ["a key prefix", `b${version}`, `{app:b${version}}:out`, "app:"],
    ])("entries are consumed, dead-lettered and requeued under %s", async (_, stream, out, keyPrefix) => {
      const { add, drain, queue, outputs, deadLetters } = ordersOn(connect({ keyPrefix }), { stream, out });
      await add(range(500));
      await drain({ composer: numbers().map("Price", failOn(499)) });
      expect(await queue.requeue()).toMatchObject({ requeued: 1 });
      await drain({ composer: numbers().map("Price", failOn()) });
      expect([ascending(await outputs()), await deadLetters()]).toEqual([range(500), []]);
    });

    test("a queue's lock is tied to a connection to its own node", async () => {
      const redis = connect();
      const { queue } = ordersOn(redis, { stream: `locked${version}` });
      const release = await queue.lock();
      expect(await redis.get(`${queue.key}:lock`)).toMatch(/ connected process /);
      await release();
    });

    test("a commit that is sent in pieces stays in its slot", async () => {
      const { add, drain, outputs } = ordersOn(connect(), {
        stream: `big${version}`,
        out: `{big${version}}:out`,
      });
      await add([3_000_000]);
      await drain({ composer: numbers().map("Grow", (n) => "x".repeat(n)) });
      expect((await outputs()).map(({ length }) => length)).toEqual([3_000_000]);
    });

    test("an output in another slot is refused, with a name that works", async () => {
      const { drain } = ordersOn(connect(), { out: "priced" });
      await expect(drain()).rejects.toThrow('"{orders}:priced"');
    });

    test("a stream that no key can share a slot with is refused", () => {
      expect(() => ordersOn(connect(), { stream: "a}b" })).toThrow(/Give it a tag/);
    });

    test("a wrong password is refused", async () => {
      const { drain } = ordersOn(connect({ password: "wrong" }, { lazyConnect: true }));
      await expect(drain()).rejects.toThrow(/Check the client's username and password/);
    });

    test("a consumer follows its slot to another node, key by key", async () => {
      const stream = `moving${version}`;
      const { add, start, outputs, hasOutputs } = ordersOn(connect(), { stream, out: `{${stream}}:out` });
      await add(range(100));
      const { composer, reached, release } = holdAt(50);
      const consumer = start({ composer });
      await reached;

      const slot = await nodes[0].cluster("KEYSLOT", stream);
      const from = Math.floor(slot / 5462);
      const to = (from + 1) % 3;
      const ids = await Promise.all(nodes.map((node) => node.cluster("MYID")));
      const move = (key) =>
        nodes[from].migrate(servers[to].host, servers[to].port, key, 0, 50_000, "AUTH", password);
      await nodes[to].cluster("SETSLOT", slot, "IMPORTING", ids[from]);
      await nodes[from].cluster("SETSLOT", slot, "MIGRATING", ids[to]);
      await move(stream);
      release();
      await until(() => consumer.errors.length > 0);
      for (const key of await nodes[from].cluster("GETKEYSINSLOT", slot, 100)) await move(key);
      for (const index of [to, from, 3 - to - from])
        await nodes[index].cluster("SETSLOT", slot, "NODE", ids[to]);

      await add([100]);
      await hasOutputs(101);
      expect(await consumer.stop()).toMatchObject({ elements: 101, failures: 0 });
      expect(ascending(await outputs())).toEqual(range(101));
    });
  });
});
