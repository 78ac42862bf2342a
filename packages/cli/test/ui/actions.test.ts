import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { failure } from "../queues.ts";
import { numbered, pipeline, unpriced } from "./samples.ts";
import { serve } from "./server.ts";

const WORKING = { pipeline: pipeline("Number") };

test.each(["purge", "replay"])("a %s leaves alone what arrived after it was proposed", async (action) => {
  const { call, queue, change, result } = await serve([unpriced(1), unpriced(2)], WORKING);
  const proposal = await call(`propose/${action}?fingerprint=${unpriced(1).fingerprint}`, "all");
  // Older than the others, so that no limit on time could tell it from them.
  await change(() => queue.deadLetters.write([unpriced(0)]));
  await call(`confirm/${proposal.id}`, null);

  expect(await result()).toMatchObject({ state: "done", total: 2 });
  expect((await queue.stored()).map(({ id }) => id)).toEqual([unpriced(0).id]);
  expect((await call("overview")).total).toBe(1);
});

test("so does a purge of too many to name", async () => {
  const { call, queue, result } = await serve(numbered(20_001));
  const proposal = await call("propose/purge", "all");
  await queue.deadLetters.write([unpriced(-1), unpriced(30_000)]);
  await call(`confirm/${proposal.id}`, null);
  expect(await result()).toMatchObject({ counts: { purged: 20_001 } });
  expect((await queue.stored()).map(({ context }) => context.line)).toEqual([-1, 30_000]);
});

test("an empty or garbled selection never means everything", async () => {
  const { send, start, result, queue } = await serve([failure(1)]);
  for (const selection of [null, {}, "", [1], { ids: [] }]) {
    expect((await send("propose/purge", selection)).status).toBe(400);
  }
  await start("purge", []);
  expect(await result()).toMatchObject({ state: "done", counts: { purged: 0 } });
  expect(await queue.stored()).toHaveLength(1);
});

test("refuses to replay or try without a pipeline", async () => {
  const { send } = await serve([unpriced(1)]);
  expect(await (await send("propose/replay", "all")).text()).toBe("This page cannot replay failures.");
  expect((await send("try", "all")).status).toBe(400);
});

test("runs one action at a time, and each confirmation once", async () => {
  const { call, send, queue, result } = await serve([failure(1), failure(2)]);
  const [first, second] = [await call("propose/purge", [failure(1).id]), await call("propose/purge", "all")];
  const unlock = await queue.deadLetters.lock!();
  await call(`confirm/${first.id}`, null);
  expect((await send(`confirm/${second.id}`, null)).status).toBe(409);
  await unlock();
  await result();
  expect((await send(`confirm/${first.id}`, null)).status).toBe(404);

  await call(`confirm/${second.id}`, null);
  expect(await result()).toMatchObject({ total: 2, counts: { purged: 1 } });
});

test.each(["purge", "replay"])("a %s that waits for the queue's lock can be stopped", async (action) => {
  const { call, start, queue, statusWhen, result } = await serve([unpriced(1)], WORKING);
  const unlock = await queue.deadLetters.lock!();
  await start(action);
  await statusWhen(({ operation }) => operation?.holder);
  await call("stop", null);
  expect(await result()).toMatchObject({ state: "stopped", problem: null });
  await unlock();
  expect(await queue.stored()).toHaveLength(1);
});

test("a replay that has got the lock no longer says that it waits", async () => {
  const { call, start, queue, statusWhen } = await serve([unpriced(1)], {
    pipeline: pipeline("() => new Promise(() => {})"),
  });
  const unlock = await queue.deadLetters.lock!();
  await start("replay");
  await statusWhen(({ operation }) => operation?.holder);
  await unlock();
  expect((await statusWhen(({ operation }) => !operation?.holder)).operation?.state).toBe("running");
  await call("stop", "now");
});

test.each([
  [
    "throws as it loads",
    'throw new Error("No postgres://app:hunter2hunter2@db/orders");',
    /No postgres:.*pipeline\.js:1/,
  ],
  ["ends its process", pipeline("() => process.exit(7)"), /ended early, with exit code 7/],
  [
    "throws outside any step",
    pipeline('() => new Promise(() => setTimeout(() => { throw new Error("Stray"); }))'),
    /Stray/,
  ],
])("a module that %s is reported, masked, and costs no failure", async (_, source, message) => {
  const { user, call, result, queue } = await serve([unpriced(1)], WORKING);
  const proposal = await call("propose/replay", "all");
  user.write("pipeline.js", source);
  await call(`confirm/${proposal.id}`, null);
  const operation = await result();
  expect(operation).toMatchObject({ state: "failed", problem: { message: expect.stringMatching(message) } });
  expect(JSON.stringify(operation)).not.toContain("hunter2");
  expect(await queue.stored()).toHaveLength(1);
});

test("a try gives masked outputs and errors of 20 at most, and changes nothing", async () => {
  const price = `(text) => {
    if (text === "1") throw new Error("Bad password=hunter2hunter2");
    return { order: +text, apiKey: "swordfish-in-clear" };
  }`;
  const { call, queue, user } = await serve(numbered(25), { pipeline: pipeline(price) });
  const trials = await call(
    "try",
    numbered(25).map(({ id }) => id),
  );
  expect(trials).toHaveLength(20);
  expect(trials.slice(0, 2)).toMatchObject([
    { outputs: ['{"order":0,"apiKey":"[REDACTED]"}'], errors: [] },
    { outputs: [], errors: [{ step: "Price", message: "Bad password=[REDACTED]" }] },
  ]);
  expect(await queue.stored()).toEqual(numbered(25));
  expect(existsSync(user.path("out.jsonl"))).toBe(false);
});

test("closing midway through a replay neither loses nor repeats a failure", async () => {
  const price = `async (text) => {
    const { existsSync, writeFileSync } = await import("node:fs");
    if (text === "2") writeFileSync(new URL("reached", import.meta.url), "");
    while (text === "2" && !existsSync(new URL("gate", import.meta.url))) await new Promise((go) => setTimeout(go, 5));
    return +text;
  }`;
  const { ui, user, start, queue } = await serve(numbered(5), { pipeline: pipeline(price) });
  await start("replay");
  await vi.waitUntil(() => existsSync(user.path("reached")), { timeout: 30_000 });
  const closed = ui.close();
  user.write("gate", "");
  await closed;

  const outputs = user.read("out.jsonl").trim().split("\n").map(Number);
  expect(outputs.length).toBeGreaterThanOrEqual(3);
  const left = (await queue.stored()).map(({ context }) => context.line);
  expect([...outputs, ...left]).toEqual([0, 1, 2, 3, 4]);
});
