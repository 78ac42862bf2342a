import { CollectionComposer, Failure } from "@spillway/core";
import { expect, test } from "vitest";
import { redisDeadLetters, streamEntryCoder } from "../src/index.ts";
import { ascending, DEAD, failOn, numbers, range, REPLAY, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

const pricing = (...bad: number[]) => numbers().map("Price", failOn(...bad));
const spreading = (...bad: number[]) =>
  numbers()
    .flatMap("Spread", (n) => range(3, n))
    .map("Price", failOn(...bad));

describeWithRedis("requeue", () => {
  test("reaches only its own group, and leaves the source as it is", async () => {
    const { redis, add, drain, queue, outputs, deadLetters } = await scratch();
    await add(range(4));
    const audit = { group: "audit", outputs: undefined };
    await drain({ composer: pricing(1, 2) });
    await drain({ ...audit, composer: pricing(1) });
    const source = await redis.xrange("orders", "-", "+");

    expect(await queue.requeue({ text: "price for 1" })).toEqual({ requeued: 1, skipped: 0, skips: [] });
    expect(await drain({ ...audit, composer: pricing() })).toMatchObject({ elements: 0 });
    await drain({ composer: pricing() });
    expect(await outputs()).toEqual([0, 3, 1]);
    expect(await deadLetters()).toMatchObject([{ inputElement: "2" }]);
    expect([await redis.xlen("{orders}:audit:dead"), await redis.xlen(REPLAY)]).toEqual([1, 0]);
    expect(await redis.xrange("orders", "-", "+")).toEqual(source);
  });

  test("keeps an entry's id and every byte, twice over, after the source is trimmed", async () => {
    const { redis, drain, queue, deadLetters } = await scratch();
    const everyByte = Buffer.from(range(256));
    const odd = ["a", everyByte, "a", "again", "", "", "__proto__", "own", everyByte, "x", "b", everyByte];
    const id = await redis.xadd("orders", "*", ...odd, ...range(10_000));
    const seen = [];
    const composer = CollectionComposer.create().map("Look", (entry) => {
      if (seen.push(entry) < 3) throw new Error("Not yet");
    });
    await drain({ composer, outputs: undefined });
    await redis.xtrim("orders", "MAXLEN", 0);
    for (const _ of range(2)) {
      await queue.requeue();
      await drain({ composer, outputs: undefined });
    }
    const [first, , last] = seen;
    expect(streamEntryCoder.encode(last)).toEqual(streamEntryCoder.encode(first));
    expect([last.id, last.fields.a, last.fields["__proto__"], last.bytes("b")]).toEqual([
      id,
      "again",
      "own",
      everyByte,
    ]);
    expect(await deadLetters()).toEqual([]);
  });

  test("replaces a failure that fails again", async () => {
    const { add, drain, queue, deadLetters } = await scratch();
    const [entryId] = await add([1]);
    await drain({ composer: pricing(1) });
    const [before] = await deadLetters();
    await queue.requeue();
    await drain({ composer: pricing(1) });
    const [after, ...others] = await deadLetters();
    expect([after, others]).toMatchObject([
      { attempts: 2, originId: before.originId, context: { entryId } },
      [],
    ]);
    expect(after.id).not.toBe(before.id);
  });

  test("repeats no sibling's output after a fan-out", async () => {
    const { add, drain, queue, outputs } = await scratch();
    await add([0]);
    await drain({ composer: spreading(0, 2) });
    await queue.requeue();
    await drain({ composer: spreading() });
    expect(await outputs()).toEqual([1, 0, 2]);
  });

  test("runs siblings once when forced to start at their origin", async () => {
    const { add, drain, queue, outputs, deadLetters } = await scratch();
    await add([0, 10]);
    await drain({ composer: spreading(0, 1, 2, 10, 11, 12) });
    expect(await queue.requeue({}, { from: "origin", rate: { limit: 2, perMs: 1 } })).toMatchObject({
      requeued: 6,
    });
    await drain({ composer: spreading() });
    expect([await outputs(), await deadLetters()]).toEqual([[0, 1, 2, 10, 11, 12], []]);
  });

  test("runs an entry once whose replay was cut off before it removed the old failure", async () => {
    const { add, drain, queue, outputs, deadLetters } = await scratch();
    await add([1, 2]);
    await drain({ composer: pricing(1, 2) });
    const cutOff = { ...queue, remove: () => Promise.reject(new Error("Cut off")) };
    await expect(pricing(1, 2).replay(cutOff, { outputs: { write: async () => {} } })).rejects.toThrow(
      "Cut off",
    );
    expect(await queue.requeue()).toMatchObject({ requeued: 4 });
    await drain({ composer: pricing() });
    expect([await outputs(), await deadLetters()]).toEqual([[1, 2], []]);
  });

  test("gets back from the consumer what that cannot run", async () => {
    const { add, drain, start, queue, deadLetters } = await scratch();
    await add([0]);
    await drain({ composer: spreading(1) });
    const before = await deadLetters();
    await queue.requeue();
    const consumer = start({ composer: numbers(), stopWhenDrained: true });
    await consumer.done;
    expect(JSON.stringify(await deadLetters())).toBe(JSON.stringify(before));
    expect(consumer.errors).toMatchObject([{ message: expect.stringMatching(/Returned 1 .*"Price"/) }]);
  });

  test("loses nothing of a foreign entry in the replay stream", async () => {
    const { redis, drain, deadLetters } = await scratch();
    await redis.xadd(REPLAY, "*", "n", "1");
    await drain();
    const [failure] = await deadLetters();
    expect(failure.pipelineStep).toBe("(source)");
    expect(streamEntryCoder.decode(failure.inputElementBytes).fields).toEqual({ n: "1" });
  });

  test("counts in a dry run, and leaves what has no bytes", async () => {
    const { redis, add, drain, queue, deadLetters } = await scratch();
    await add([1]);
    await drain({ composer: pricing(1) });
    await queue.write([Failure.from("Price", 2, new Error("By hand"))]);
    const expected = {
      requeued: 1,
      skipped: 1,
      skips: [{ reason: expect.stringMatching(/no bytes/), count: 1 }],
    };
    expect(await queue.requeue({}, { dryRun: true })).toEqual(expected);
    expect([await redis.xlen(DEAD), await redis.xlen(REPLAY)]).toEqual([2, 0]);
    expect(await queue.requeue()).toEqual(expected);
    expect(await deadLetters()).toMatchObject([{ inputElement: "2" }]);
  });

  test("moves each failure once when run twice at a time beside a consumer", async () => {
    const { add, drain, start, queue, outputs, hasOutputs } = await scratch();
    await add(range(2500));
    await drain({ composer: pricing(...range(2500)) });
    const consumer = start({ composer: pricing() });
    const results = await Promise.all([queue.requeue(), queue.requeue()]);
    expect(ascending(results.map(({ requeued }) => requeued))).toEqual([0, 2500]);
    await hasOutputs(2500);
    await consumer.stop();
    expect(ascending(await outputs())).toEqual(range(2500));
  });

  test("keeps to its rate, and stops on its signal with the lock released", async () => {
    const { redis, add, drain, queue } = await scratch();
    await add(range(5));
    await drain({ composer: pricing(...range(5)) });
    const stopping = new AbortController();
    const onProgress = () => setImmediate(() => stopping.abort("enough"));
    const options = { rate: { limit: 2, perMs: 600_000 }, signal: stopping.signal, onProgress };
    await expect(queue.requeue({}, options)).rejects.toBe("enough");
    expect([await redis.xlen(DEAD), await redis.xlen(REPLAY), await redis.exists(`${DEAD}:lock`)]).toEqual([
      3, 2, 0,
    ]);
  });

  test("resolves with its counts on stop, also while it waits for the lock", async () => {
    const { add, drain, queue } = await scratch();
    await add(range(5));
    await drain({ composer: pricing(...range(5)) });
    const [moving, waiting] = [new AbortController(), new AbortController()];
    const rate = { limit: 2, perMs: 600_000 };
    const moved = await queue.requeue({}, { rate, stop: moving.signal, onProgress: () => moving.abort() });
    const release = await queue.lock();
    const waited = await queue.requeue({}, { stop: waiting.signal, onWait: () => waiting.abort() });
    await release();
    expect([moved.requeued, waited.requeued, await queue.count()]).toEqual([2, 0, 3]);
  });

  test("does not run a step again that comes before withOriginElement, however often", async () => {
    const { add, drain, queue, outputs } = await scratch();
    await add([1]);
    const charged = [];
    const mailing = (...bad) =>
      numbers()
        .map("Charge", (n) => (charged.push(n), n))
        .withOriginElement()
        .map("Mail", failOn(...bad));
    await drain({ composer: numbers().map("Charge", failOn(1)) });
    for (const composer of [mailing(1), mailing(1), mailing()]) {
      await queue.requeue();
      await drain({ composer });
    }
    expect([charged, await outputs()]).toEqual([[1], [1]]);
  });

  test("keeps the index whole when several failures come back from a consumer", async () => {
    const { redis, add, drain, queue, deadLetters } = await scratch();
    await add([0, 10]);
    await drain({ composer: spreading(0, 1, 11) });
    const before = JSON.stringify(await deadLetters());
    await queue.requeue({}, { from: "origin" });
    await drain({ composer: CollectionComposer.create({ name: "another" }) });
    expect(await redis.hexists(`${DEAD}:meta`, "stamp")).toBe(1);
    expect([JSON.stringify(await deadLetters()), await queue.count({ step: "Price" })]).toEqual([before, 3]);
  });

  test("moves nothing if the replay stream has the wrong type", async () => {
    const { redis, add, drain, queue } = await scratch();
    await add([1]);
    await drain({ composer: pricing(1) });
    await redis.set(REPLAY, "text");
    await expect(queue.requeue()).rejects.toThrow(/holds a string, not a stream/);
    expect(await redis.xlen(DEAD)).toBe(1);
  });

  test("needs a group", async () => {
    const { redis } = await scratch();
    await expect(redisDeadLetters({ redis, key: "failures" }).requeue()).rejects.toThrow(/no group reads it/);
  });
});

describeWithRedis("redisDeadLetters", () => {
  test("can be replayed by a composer, with no consumer", async () => {
    const { add, drain, queue, deadLetters } = await scratch();
    await add(range(3));
    await drain({ composer: pricing(1, 2) });
    const fixed = [];
    const outputs = { write: async (batch) => void fixed.push(...batch) };
    expect(await pricing(2).replay(queue, { outputs })).toMatchObject({
      fixed: 1,
      failedAgain: 1,
      skipped: 0,
    });
    expect(await queue.requeue()).toMatchObject({ requeued: 1 });
    expect(await drain({ composer: pricing() })).toMatchObject({ outputs: 1 });
    expect([fixed, await deadLetters()]).toEqual([[1], []]);
  });

  test("passes over a damaged entry, and keeps it", async () => {
    const { redis } = await scratch();
    const damaged = [];
    const queue = redisDeadLetters({ redis, key: "failures", onDamaged: (id) => damaged.push(id) });
    const id = await redis.xadd("failures", "*", "some", "thing");
    const failure = Failure.from("Parse", "a", new Error("Broken"));
    await queue.write([failure]);
    for await (const read of queue.read()) await queue.remove([read.id]);
    expect([damaged, await redis.xrange("failures", "-", "+")]).toEqual([[id], [[id, ["some", "thing"]]]]);
  });

  test("stores a failure again after its stream was deleted by hand", async () => {
    const { redis, queue, deadLetters } = await scratch();
    const failure = Failure.from("Parse", "a", new Error("Broken"));
    await queue.write([failure]);
    await redis.del(DEAD);
    await queue.write([failure]);
    expect(await deadLetters({ ids: [failure.id] })).toHaveLength(1);
  });

  test("can be read and purged while Redis is full", async () => {
    const { redis, queue, deadLetters } = await scratch();
    await queue.write([Failure.from("Parse", "a", new Error("Broken"))]);
    await redis.config("SET", "maxmemory", 1);
    const release = await queue.lock();
    await queue.remove((await deadLetters()).map(({ id }) => id));
    await release();
    expect([await redis.xlen(DEAD), await redis.exists(`${DEAD}:ids`)]).toEqual([0, 0]);
  });
});
