import { Failure } from "@spillway/core";
import { expect, test } from "vitest";
import { ascending, DEAD, failOn, holdAt, numbers, range, REPLAY, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

/** Large nodes, so that every entry has neighbours, and dumps that can be searched. */
const config = ["rdbcompression no", "stream-node-max-bytes 100000"];
const failureOf = (text) => Failure.from("Parse", text, new Error(`Bad ${text}`));
const idsOf = (failures) => failures.map(({ id }) => id);

async function keysHolding(redis, text) {
  const keys = await redis.keys("*");
  const dumps = await Promise.all(keys.map((key) => redis.dumpBuffer(key)));
  return keys.filter((_, at) => dumps[at].includes(text));
}

async function withRemoved(count) {
  const orders = await scratch({ config });
  const all = range(count).map((n) => failureOf(n % 2 ? "ann" : "bob"));
  await orders.queue.write(all);
  const [gone, kept] = ["ann", "bob"].map((name) => all.filter((one) => one.inputElement.includes(name)));
  await orders.queue.remove(idsOf(gone));
  return { ...orders, gone, kept };
}

describeWithRedis("erase", () => {
  test("leaves no byte of removed failures, and the others in their places", async () => {
    const { redis, queue, gone, kept, deadLetters } = await withRemoved(2500);
    const entries = await redis.xrange(DEAD, "-", "+");
    expect(await keysHolding(redis, "Bad ann")).toEqual([DEAD]);
    await queue.erase();
    expect([await keysHolding(redis, "Bad ann"), await keysHolding(redis, gone[5].id)]).toEqual([[], []]);
    expect(await redis.xrange(DEAD, "-", "+")).toEqual(entries);
    expect(idsOf(await deadLetters())).toEqual(idsOf(kept));
  });

  test("works on a full Redis", async () => {
    const { redis, queue } = await withRemoved(10);
    await redis.config("SET", "maxmemory", 1);
    await queue.erase();
    expect(await keysHolding(redis, "Bad ann")).toEqual([]);
  });

  test("that was cut off loses nothing, and the next also wipes what was removed since", async () => {
    const { redis, queue, kept, deadLetters } = await withRemoved(5000);
    const call = redis.call.bind(redis);
    redis.call = async (...args) => ((await redis.exists(`${DEAD}:rewrite`)) ? call("CUT") : call(...args));
    await expect(queue.erase()).rejects.toThrow(/CUT/);
    redis.call = call;

    const late = failureOf("cat");
    await queue.replace({ remove: [kept[1].id], add: [late, kept[0]] });
    const expected = idsOf([kept[0], ...kept.slice(2), late]);
    expect(idsOf(await deadLetters())).toEqual(expected);
    await queue.erase();
    expect(idsOf(await deadLetters())).toEqual(expected);
    expect([await keysHolding(redis, kept[1].id), await redis.xlen(DEAD)]).toEqual([[], expected.length]);
  });

  test("wipes what finished entries left in the replay stream, under a consumer at work", async () => {
    const { redis, queue, add, drain, start, outputs, hasOutputs } = await scratch({ config });
    await add(range(100));
    const holding = (composer, ...bad) => composer.map("Price", failOn(...bad));
    await drain({ composer: holding(numbers(), ...range(100)) });
    await queue.requeue();
    const { composer, reached, release } = holdAt(50);
    const consumer = start({ composer: holding(composer, 7), batchSize: 10, stopWhenDrained: true });
    await Promise.all([reached, hasOutputs(49)]);
    await queue.remove(idsOf((await queue.page({}, { size: 1, order: "oldest" })).failures));
    expect(await keysHolding(redis, 'No price for 7"')).toEqual([REPLAY]);

    await queue.erase();
    expect(await keysHolding(redis, 'No price for 7"')).toEqual([]);
    release();
    expect(await consumer.done).toMatchObject({ lost: 0 });
    expect(ascending(await outputs())).toEqual(range(100).filter((n) => n !== 7));
    expect(await redis.xlen(REPLAY)).toBe(0);
  });
});
