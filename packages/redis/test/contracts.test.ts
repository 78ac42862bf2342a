import { ledgerContract, queueContract, sinkContract } from "@spillway/core/testing";
import { Redis } from "ioredis";
import { Redis as Redis5 } from "ioredis5";
import { afterAll, beforeAll, describe, test } from "vitest";
import { redisDeadLetters, redisStreamSink } from "../src/index.ts";
import { describeWithRedis, type RedisServer, startRedis } from "./redis-server.ts";

const unusual = { keyPrefix: "app:", stringNumbers: true, enableAutoPipelining: true };
const clients = {
  "ioredis 6": (url) => new Redis(url),
  "ioredis 6 with unusual options": (url) => new Redis(url, { ...unusual, replyMapping: "resp3" }),
  "ioredis 5 with unusual options": (url) => new Redis5(url, unusual),
};

describeWithRedis("core's contracts on Redis", () => {
  let server: RedisServer;
  let made = 0;
  beforeAll(async () => {
    server = await startRedis();
  });
  afterAll(() => server.stop());

  describe.each(Object.entries(clients))("%s", (_, connect) => {
    let redis;
    beforeAll(() => {
      redis = connect(server.url);
    });
    afterAll(() => redis.disconnect());

    const openQueue = () => redisDeadLetters({ redis, stream: `orders${made++}`, group: "pricing" });
    for (const { name, run } of queueContract(openQueue)) test(`the queue ${name}`, run);

    const openLedger = () => {
      const queue = openQueue();
      return { queue, ledger: queue.jobLedger };
    };
    for (const { name, run } of ledgerContract(openLedger)) test(`a job's ledger ${name}`, run);

    const openSink = () => {
      const stream = `out${made++}`;
      return {
        sink: redisStreamSink({ redis, stream }),
        item: (number) => ({ number }),
        unstorable: { number: Number.NaN },
        stored: async () => (await redis.xrange(stream, "-", "+")).map(([, [, data]]) => JSON.parse(data)),
      };
    };
    for (const { name, run } of sinkContract(openSink)) test(`the sink ${name}`, run);
  });
});
