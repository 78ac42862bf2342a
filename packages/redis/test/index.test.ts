import { Failure } from "@spillway/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { redisDeadLetters } from "../src/index.ts";
import { DEAD, range, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const sample = Failure.from("Parse", "a", new Error("Broken")).toJSON();
const failureOf = (n) =>
  Failure.fromJSON({ ...sample, id: `"${n}\t`, pipelineStep: `Step\n${n % 3}`, keyHash: n % 2 ? "k" : null });
const idsOf = (failures) => failures.map(({ id }) => id);

/** Adds as a writer does that knows no index. */
const addUnindexed = (redis, key, failure) =>
  redis
    .xadd(key, "*", "id", failure.id, "failure", JSON.stringify(failure))
    .then((entry) => redis.hset(`${key}:ids`, failure.id, entry));

async function expectAnswers(queue, ids) {
  for (const order of ["oldest", "newest"]) {
    const { failures } = await queue.page({}, { size: 10_000, order });
    expect(idsOf(failures)).toEqual(order === "oldest" ? ids : ids.toReversed());
  }
  expect(await queue.count()).toBe(ids.length);
}

describeWithRedis("a queue's index", () => {
  test("agrees with the stream after any changes, also those of a writer that knows no index", async () => {
    const { redis } = await scratch();
    const span = fc.tuple(fc.nat(500), fc.nat(300)).map(([from, count]) => range(count, from).map(failureOf));
    const action = fc.constantFrom("write", "write", "remove", "replace", "foreign", "ask", "erase");
    let made = 0;
    const property = fc.asyncProperty(fc.array(fc.tuple(action, span), { size: "small" }), async (steps) => {
      const key = `{queue${made++}}`;
      const queue = redisDeadLetters({ redis, key });
      const model = new Set<string>();
      for (const [action, failures] of steps) {
        const remove = idsOf(failures).filter((_, at) => at % 7 !== 3);
        const foreign = failures.filter(({ id }) => !model.has(id)).slice(0, 2);
        if (action === "remove" || action === "replace") for (const id of remove) model.delete(id);
        if (action === "write" || action === "replace") for (const { id } of failures) model.add(id);
        if (action === "write") await queue.write(failures);
        if (action === "remove") await queue.remove(remove.toReversed());
        if (action === "replace") await queue.replace({ remove, add: failures });
        if (action === "erase") await queue.erase();
        if (action === "ask") await expectAnswers(queue, [...model]);
        for (const failure of action === "foreign" ? foreign : []) {
          model.add(failure.id);
          await addUnindexed(redis, key, failure);
        }
      }
      await expectAnswers(queue, [...model]);
    });
    await fc.assert(property, { seed: 19, numRuns: 30 });
  });

  test("is made while others write, remove and ask", async () => {
    const { redis, queue } = await scratch();
    const all = range(3000).map(failureOf);
    await Promise.all(all.slice(0, 2000).map((failure) => addUnindexed(redis, DEAD, failure)));
    const other = redisDeadLetters({ redis, key: DEAD });
    const asking = Promise.all([queue.count(), other.count()]);
    for (const at of range(10)) {
      const remove = idsOf(all.slice(200 * at, 200 * at + 100));
      await other.replace({ remove, add: all.slice(2000 + 100 * at, 2100 + 100 * at) });
    }
    await asking;
    await expectAnswers(queue, idsOf(all.filter((_, n) => n >= 2000 || n % 200 >= 100)));
  });

  test("answers with few of the bytes that a read takes", async () => {
    const { redis, queue } = await scratch();
    await queue.write(range(5000).map(failureOf));
    const sent = async () => Number(/total_net_output_bytes:(\d+)/.exec(await redis.info("stats"))[1]);
    const start = await sent();
    await queue.causes();
    const asked = await sent();
    for await (const _ of queue.read());
    expect(asked - start).toBeLessThan(((await sent()) - asked) / 5);
  });

  test.each([
    ["is full", ["CONFIG", "SET", "maxmemory", 1]],
    ["denies sorted sets", ["ACL", "SETUSER", "default", "-@sortedset"]],
  ])("is done without where Redis %s", async (_, command) => {
    const { redis, queue } = await scratch();
    const all = range(40).map(failureOf);
    for (const failure of all) await addUnindexed(redis, DEAD, failure);
    await redis.call(...command);
    await queue.remove([all[0].id]);
    await expectAnswers(queue, idsOf(all.slice(1)));
  });

  test("reports a damaged entry with each answer", async () => {
    const { redis } = await scratch();
    const damaged = [];
    const queue = redisDeadLetters({ redis, key: DEAD, onDamaged: (id) => damaged.push(id) });
    const id = await redis.xadd(DEAD, "*", "some", "thing");
    await queue.write([failureOf(1)]);
    await queue.count();
    damaged.length = 0;
    expect([await queue.count(), damaged]).toEqual([1, [id]]);
  });
});
