import { expect, onTestFinished, test, vi } from "vitest";
import { redisDeadLetters, streamEntryCoder } from "../src/index.ts";
import { ascending, DEAD, failOn, numbers, ORIGINS, range, REPLAY, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const CHILDREN = 100;
const PADDING = 100_000;

const spreading = (bad: number[], start = numbers()) =>
  start.flatMap("Spread", (n) => range(CHILDREN, n)).map("Price", failOn(...bad));
const paddingOf = ({ originElementBytes }) => streamEntryCoder.decode(originElementBytes).fields.padding;

/** Two large entries, all of whose children have failed. */
async function afterFanOut() {
  const orders = await scratch();
  await orders.redis.xadd("orders", "*", "n", 0, "padding", "a".repeat(PADDING));
  await orders.redis.xadd("orders", "*", "n", CHILDREN, "padding", "b".repeat(PADDING));
  const seen = [];
  const failures = { write: async (batch) => void seen.push(...batch) };
  await orders.drain({ composer: spreading(range(2 * CHILDREN), numbers().withEncodedElements()), failures });
  return { ...orders, seen };
}

describeWithRedis("a large entry with many failures", () => {
  test("is stored once, and each failure is read back whole", async () => {
    const { redis, seen, deadLetters } = await afterFanOut();
    const sizes = await Promise.all([DEAD, ORIGINS].map((key) => redis.memory("USAGE", key, "SAMPLES", 0)));
    expect(sizes[0] + sizes[1]).toBeLessThan(20 * PADDING);
    const stored = await deadLetters();
    expect(stored.map((failure) => paddingOf(failure)[0]).join("")).toMatch(/^a{100}b{100}$/);
    for (const at of [0, 99, 100, 199]) expect(stored[at].toJSON()).toEqual(seen[at].toJSON());
  });

  test("stays until its last failure is removed, however often others are written or removed", async () => {
    const { redis, queue, deadLetters } = await afterFanOut();
    const [last, ...others] = await deadLetters();
    await queue.write([last, ...others]);
    await queue.remove([...others, ...others].map(({ id }) => id));
    expect((await deadLetters()).map(paddingOf)).toEqual(["a".repeat(PADDING)]);
    await queue.remove([last.id]);
    expect(await redis.exists(ORIGINS)).toBe(0);
  });

  test("is copied to another queue, batch after batch", async () => {
    const { redis, deadLetters } = await afterFanOut();
    const stored = await deadLetters();
    const copy = redisDeadLetters({ redis, key: "copy" });
    await copy.write(
      range(1000)
        .map(() => stored[0])
        .concat(stored[100], stored[1], stored[101]),
    );
    const paddings = [];
    for await (const failure of copy.read()) paddings.push(paddingOf(failure)[0]);
    expect(paddings).toEqual(["a", "b", "a", "b"]);
  });

  test.each([undefined, "origin"])(
    "outlasts being requeued (from: %s), returned and failing again",
    async (from) => {
      const { redis, queue, drain, outputs, deadLetters } = await afterFanOut();
      await redis.xtrim("orders", "MAXLEN", 0);
      await queue.requeue({}, { from: "step" });
      await drain();
      await queue.requeue({}, { from });
      await drain({ composer: spreading([5, 105]) });
      expect((await deadLetters()).map(paddingOf)).toEqual(["a".repeat(PADDING), "b".repeat(PADDING)]);
      await queue.requeue();
      await drain({ composer: spreading([]) });
      expect(ascending(await outputs())).toEqual(range(2 * CHILDREN));
      expect([await redis.xlen(DEAD), await redis.xlen(REPLAY), await redis.exists(ORIGINS)]).toEqual([
        0, 0, 0,
      ]);
    },
  );

  test("is decoded once, however many of its failures fail again", async () => {
    const { queue } = await afterFanOut();
    const decode = vi.spyOn(streamEntryCoder, "decode");
    onTestFinished(() => decode.mockRestore());
    const outputs = { write: async () => {} };
    expect(await spreading(range(2 * CHILDREN)).replay(queue, { outputs })).toMatchObject({
      failedAgain: 200,
    });
    expect(decode).toHaveBeenCalledTimes(2);
  });

  test("is not needed to resume at a step, if it was deleted by hand", async () => {
    const { redis, queue, drain, outputs, deadLetters } = await afterFanOut();
    await redis.del(ORIGINS);
    expect(await deadLetters({ limit: 1 })).toMatchObject([
      { originElementBytes: null, encodingError: expect.stringMatching(/deleted/) },
    ]);
    await queue.requeue();
    await drain({ composer: spreading([]) });
    expect([await outputs(), await redis.exists(ORIGINS)]).toEqual([range(2 * CHILDREN), 0]);
  });

  test("is read in turn with others where together they are over a batch", async () => {
    const { redis, queue, drain, outputs } = await scratch();
    for (const n of range(5))
      await redis.xadd("orders", "*", "n", n * CHILDREN, "padding", "x".repeat(2_000_000));
    const bad = range(5).map((n) => n * CHILDREN);
    await drain({ composer: spreading(bad) });
    await queue.requeue();
    await drain({ composer: spreading([]) });
    expect((await outputs()).slice(5 * (CHILDREN - 1))).toEqual(bad);
  });
});
