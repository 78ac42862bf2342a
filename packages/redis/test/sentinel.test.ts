import { describe, expect, test, vi } from "vitest";
import {
  ascending,
  closedAfterTest,
  holdAt,
  ioredisVersions,
  ordersOn,
  range,
  server,
  until,
} from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";
import { sentinelSet } from "./topologies.ts";

describeWithRedis("across a Sentinel failover", () => {
  describe.each(ioredisVersions)("with %s", (_, Client) => {
    test("a wrong password for the Sentinels is refused", async () => {
      const primary = await server();
      const { host, port } = await server([
        `sentinel monitor main ${primary.host} ${primary.port} 1`,
        "requirepass right",
      ]);
      const options = {
        sentinels: [{ host, port }],
        name: "main",
        sentinelPassword: "wrong",
        lazyConnect: true,
      };
      await expect(ordersOn(closedAfterTest(new Client(options))).drain()).rejects.toThrow(
        /username and password/,
      );
    });

    test("a failover that is announced while the consumer reconnects does not strand it", async () => {
      const { onPrimary, sentinels } = await sentinelSet();
      const orders = ordersOn(onPrimary);
      await orders.add(range(200));
      const { composer, reached, release } = holdAt(100);
      const redis = closedAfterTest(new Client({ sentinels, name: "main", lazyConnect: true }));
      const duplicate = vi.spyOn(redis, "duplicate");
      const consumer = orders.start({ redis, composer });
      await reached;

      const givenUp = duplicate.mock.results.map(({ value: client }) => {
        // What ioredis does on the announcement, at a moment that a real one hits only now and then.
        client.once("connecting", () => client.disconnect(true));
        return new Promise((resolve) => client.once("end", resolve));
      });
      await onPrimary.client("KILL", "TYPE", "normal");
      expect(await Promise.all(givenUp)).toHaveLength(2);
      release();
      await orders.add(range(50, 200));
      await orders.hasOutputs(250);
      await consumer.stop();
      expect([ascending(await orders.outputs()), await orders.deadLetters()]).toEqual([range(250), []]);
    });

    test.each(["dies", "lives on"])("each entry is committed once, when the old primary %s", async (fate) => {
      const { primary, onPrimary, onReplica, onSentinel, sentinels } = await sentinelSet();
      const [before, after] = [ordersOn(onPrimary), ordersOn(onReplica)];
      await before.add(range(200));
      const { composer, reached, release } = holdAt(100);
      const redis = closedAfterTest(new Client({ sentinels, name: "main", lazyConnect: true }));
      const consumer = before.start({ redis, composer });
      await reached;
      await until(async () => (await after.redis.xlen("orders")) === 200);

      if (fate === "dies") await primary.kill();
      await onSentinel.call("SENTINEL", "FAILOVER", "main");
      await until(async () => (await onReplica.role())[0] === "master");
      release();
      await after.add(range(50, 200));
      await after.hasOutputs(250);
      await consumer.stop();
      expect([ascending(await after.outputs()), await after.deadLetters()]).toEqual([range(250), []]);
    });
  });
});
