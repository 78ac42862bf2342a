import { readFileSync } from "node:fs";
import { Cluster, Redis } from "ioredis";
import { describe, expect, onTestFinished, test } from "vitest";
import { Workspace } from "../../cli/test/workspace.ts";
import { ascending, closedAfterTest, failOn, ioredisVersions, numbers, ordersOn, range } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";
import { sentinelSet, startCluster, tlsServer } from "./topologies.ts";

const jobModule = (client) => `
import { CollectionComposer } from "@spillway/core";
import { consumerJob } from "@spillway/redis";
import { Cluster, Redis } from "ioredis";

const redis = ${client};
const composer = CollectionComposer.create({ name: "pricing" }).map("Price", ({ fields }) => {
  if (fields.n >= process.env.LIMIT) throw new RangeError("No price");
  return Number(fields.n);
});
const outputs = { stream: "{orders}:priced" };
export default consumerJob({ redis, stream: "orders", group: "pricing", composer, outputs, close: () => redis.disconnect() });
`;

function workspace() {
  const made = new Workspace();
  onTestFinished(() => made.remove());
  return made;
}

/** Each gives a client's constructor and its arguments. */
const topologies = {
  async TLS() {
    const { url, certificate } = await tlsServer();
    return [Redis, url, { tls: { ca: readFileSync(certificate, "utf8") } }];
  },
  async Cluster() {
    const { servers, stop } = await startCluster("secret");
    onTestFinished(stop);
    return [
      Cluster,
      [{ host: servers[0].host, port: servers[0].port }],
      { redisOptions: { password: "secret" } },
    ];
  },
  Sentinel: async () => [Redis, { sentinels: (await sentinelSet()).sentinels, name: "main" }],
};

describeWithRedis("a consumer's job through the command", () => {
  test.each(Object.keys(topologies))("runs, summarises, replays and purges over %s", async (name) => {
    const [Client, ...args] = await topologies[name]();
    const { add, queue, outputs, hasOutputs } = ordersOn(closedAfterTest(new Client(...args)));
    const folder = workspace();
    folder.write(
      "job.js",
      jobModule(`new ${Client === Cluster ? "Cluster" : "Redis"}(...${JSON.stringify(args)})`),
    );
    await add(range(6));

    const service = folder.start(["run", "job.js"], { env: { LIMIT: "3" } });
    await hasOutputs(3);
    service.child.kill("SIGTERM");
    expect((await service.ended).code).toBe(0);
    expect((await folder.spillway(["summary", "job.js"])).stdout).toMatch(/3.*Price/s);

    await folder.spillway(["replay", "job.js"], { env: { LIMIT: "5" } });
    expect([ascending(await outputs()), await queue.count()]).toEqual([range(5), 1]);
    expect(await folder.spillway(["purge", "job.js", "--yes"])).toMatchObject({ code: 0 });
    expect(await queue.count()).toBe(0);
  });
});

describeWithRedis("rediss://", () => {
  describe.each(ioredisVersions)("with %s", (_, Client) => {
    test("carries a consumer and a lock", async () => {
      const { url, certificate } = await tlsServer();
      const redis = closedAfterTest(new Client(url, { tls: { ca: readFileSync(certificate) } }));
      const { add, drain, queue, outputs } = ordersOn(redis);
      await add(range(3));
      await drain({ composer: numbers().map("Price", failOn(1)) });
      await queue.requeue();
      await drain();
      expect(await outputs()).toEqual([0, 2, 1]);
    });

    test("refuses a certificate that is not trusted, with the cure", async () => {
      const { url } = await tlsServer();
      const { drain } = ordersOn(closedAfterTest(new Client(url, { lazyConnect: true })));
      await expect(drain()).rejects.toThrow(/certificate.*NODE_EXTRA_CA_CERTS/);
    });
  });

  test("names a queue for the command", async () => {
    const { url, certificate } = await tlsServer();
    const { add, drain } = ordersOn(
      closedAfterTest(new Redis(url, { tls: { ca: readFileSync(certificate) } })),
    );
    await add([1]);
    await drain({ composer: numbers().map("Price", failOn(1)) });
    const args = ["list", url, "--stream", "orders", "--group", "pricing"];
    const { stdout } = await workspace().spillway(args, { env: { NODE_EXTRA_CA_CERTS: certificate } });
    expect(stdout).toContain("No price for 1");
  });
});
