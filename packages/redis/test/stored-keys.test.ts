import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ascending, numbers, ORIGINS, scratch } from "./fixture.ts";
import { describeWithRedis } from "./redis-server.ts";

// What the first release wrote: dead letters with and without a shared origin, and two requeued ones. Never change it.
const { commands, failures } = JSON.parse(
  readFileSync(new URL("fixtures/keys-version-1.json", import.meta.url), "utf8"),
);

async function released() {
  const orders = await scratch();
  for (const command of commands) await orders.redis.call(...command);
  return orders;
}

const mended = numbers()
  .map("Check", (n) => n)
  .flatMap("Spread", (n) => (n < 10 ? [n] : [n, n + 1]))
  .map("Price", (n) => n);

describeWithRedis("keys of version 1", () => {
  test("give back every failure whole", async () => {
    const { deadLetters } = await released();
    expect(JSON.parse(JSON.stringify(await deadLetters()))).toEqual(failures);
  });

  test("are indexed by the first question", async () => {
    const { redis, queue } = await released();
    expect(await queue.causes()).toMatchObject([
      { count: 3, replayable: 3, example: { pipelineStep: "Price" } },
      { count: 2, replayable: 2, example: { pipelineStep: "Check" } },
    ]);
    expect(await redis.exists("{orders}:pricing:dead:facts")).toBe(1);
  });

  test("run again, those that were requeued already too", async () => {
    const { redis, queue, drain, outputs, deadLetters } = await released();
    await queue.requeue();
    await drain({ composer: mended });
    expect(ascending(await outputs())).toEqual([0, 1, 2, 3, 10, 11, 20, 21]);
    expect([await deadLetters(), await redis.exists(ORIGINS)]).toEqual([[], 0]);
  });
});
