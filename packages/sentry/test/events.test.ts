import * as Sentry from "@sentry/node";
import { CollectionComposer, Failure, memoryDeadLetters, utf8Coder } from "@spillway/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sentrySink } from "../src/index.ts";
import { failuresOf, stored, useSentry } from "./use-sentry.ts";

class PriceError extends Error {}

function connect() {
  return new TypeError("no route");
}

function price() {
  return new PriceError("No price\n    at forged (/forged.js:1:1)", { cause: connect() });
}

test.each([
  ["live", (failure: Failure) => failure],
  ["read back", stored],
])("keeps the type, frames and causes of a %s failure", async (_, pass) => {
  const { report } = await useSentry();
  const failure = pass(Failure.from("Price", "order", price()));
  const [event] = await report([failure]);

  const [cause, thrown] = event!.exception!.values!;
  expect(thrown).toMatchObject({ type: "PriceError", mechanism: { handled: true, exception_id: 0 } });
  expect(cause).toMatchObject({
    type: "TypeError",
    value: "no route",
    mechanism: { type: "chained", source: "cause", exception_id: 1, parent_id: 0 },
  });
  expect(thrown!.stacktrace!.frames!.at(-1)!.function).toBe("price");
  expect(cause!.stacktrace!.frames!.at(-1)!.function).toBe("connect");
  expect(event).toMatchObject({
    level: "error",
    timestamp: failure.timestamp.getTime() / 1000,
    fingerprint: ["spillway", failure.fingerprint],
    tags: { step: "Price", attempts: "1", failure_id: failure.id },
  });
});

test("keeps the members of an AggregateError", async () => {
  const { report } = await useSentry();
  const [event] = await report([
    Failure.from("Fetch", 1, new AggregateError([connect(), price()], "All failed")),
  ]);
  expect(
    event!.exception!.values!.map(({ type, mechanism }) => [type, mechanism!.source, mechanism!.parent_id]),
  ).toEqual([
    ["TypeError", "cause", 2],
    ["PriceError", "errors[1]", 0],
    ["TypeError", "errors[0]", 0],
    ["AggregateError", undefined, undefined],
  ]);
});

test("reports every kind of step, with its pipeline, attempts and context", async () => {
  const { fake } = await useSentry();
  const sink = sentrySink(Sentry);
  const failAt = (bad: number) => (n: number) => {
    if (n === bad) throw new Error("Bad");
    return n;
  };
  const schema = {
    "~standard": {
      version: 1 as const,
      vendor: "test",
      validate: (n: unknown) => (n === 4 ? { issues: [{ message: "Bad" }] } : { value: n as number }),
    },
  };
  await CollectionComposer.of([1, 2, 3, 4, 5, 6, 7], { name: "orders" })
    .withContext((n) => ({ line: n, eventTime: new Date(0), pane: "EARLY" }))
    .map("map", async (n) => failAt(1)(n), { retry: { attempts: 3, delayMs: 1 } })
    .flatMap("flatMap", (n) => [failAt(2)(n)])
    .filter("filter", failAt(3))
    .validate("validate", schema)
    .mapBatch("mapBatch", (all) => all.map((n) => (n === 5 ? new Error("Bad") : n)), { size: 10 })
    .apply("apply", { process: (n) => [failAt(6)(n as number)] })
    .run({ failures: [memoryDeadLetters(), sink] });
  await sink.close();

  const lines = Object.fromEntries(fake.events.map(({ tags }) => [tags!.step, tags!.line]));
  expect(lines).toEqual({ map: "1", flatMap: "2", filter: "3", validate: "4", mapBatch: "5", apply: "6" });
  expect(fake.events.find(({ tags }) => tags!.step === "map")!.tags).toMatchObject({
    pipeline: "orders",
    attempts: "3",
    eventTime: "1970-01-01T00:00:00.000Z",
    pane: "EARLY",
  });
});

test("sends elements only on request, masked, and bytes never", async () => {
  const { fake, report } = await useSentry();
  const element = JSON.stringify({ city: "Lyon", password: "correct-horse" });
  const make = () => {
    const error = new Error("Refused correct-horse", {
      cause: new Error("GET https://me:battery-staple@example.com"),
    });
    const failure = Failure.from("Log in", element, error).withEncodedInputElement(element, utf8Coder);
    return failure;
  };

  await report([make()]);
  expect(fake.traffic).toContain("Refused");
  expect(fake.traffic).not.toContain("Lyon");

  const events = await report([stored(make(), { originElement: "line one" })], { includeElements: true });
  expect(events[1]!.extra).toMatchObject({
    inputElement: expect.stringContaining("Lyon"),
    originElement: "line one",
  });
  for (const secret of ["correct-horse", "battery-staple", btoa(element).slice(0, 20)]) {
    expect(fake.traffic).not.toContain(secret);
  }
});

test("keeps what the application's processors and beforeSend changed", async () => {
  const { report } = await useSentry({
    beforeSend: (event) => ({ ...event, tags: { ...event.tags, team: "data" } }),
  });
  Sentry.getClient()!.addEventProcessor((event) => ({
    ...event,
    tags: { ...event.tags, email: "scrubbed" },
  }));
  const [event] = await report([stored(failuresOf("Price")[0]!, { context: { email: "a@example.com" } })]);
  expect(event!.tags).toMatchObject({ team: "data", email: "scrubbed" });
});

test("never lets tags cross between events", async () => {
  const { fake, report } = await useSentry();
  await Promise.all(
    Array.from({ length: 100 }, (_, n) =>
      report([stored(failuresOf(`S${n}`)[0]!, { context: { [`key${n}`]: n } })]),
    ),
  );
  expect(fake.events).toHaveLength(100);
  for (const { tags } of fake.events) {
    const n = String(tags!.step).slice(1);
    expect(Object.entries(tags!).filter(([key]) => key.startsWith("key"))).toEqual([[`key${n}`, n]]);
  }
});

test("renames context keys that Sentry or Spillway uses, and keeps the end of a long path", async () => {
  const { report } = await useSentry();
  const context = {
    step: "mine",
    release: "old",
    "job options": "a\nb",
    file: `${"/deep".repeat(60)}/orders.jsonl`,
  };
  const [event] = await report([stored(failuresOf("Price")[0]!, { context })]);
  expect(event!.tags).toMatchObject({
    step: "Price",
    "context.step": "mine",
    "context.release": "old",
    job_options: "a b",
    file: expect.stringMatching(/^\/deep.*….*\/orders\.jsonl$/),
  });
});

test("stays within Sentry's limits for the largest of failures", async () => {
  const { report } = await useSentry();
  const text = "語\u0001😀".repeat(30_000);
  let error: Error | undefined;
  for (let link = 0; link < 30; link++) {
    error = new Error(text, { cause: error });
    error.stack += `\n    at ${"f".repeat(500)} (/${"p".repeat(400)}.js:1:1)`.repeat(60);
  }
  const context = Object.fromEntries(
    Array.from({ length: 2000 }, (_, n) => [`${"k".repeat(40)}${n}`, text.slice(0, 400)]),
  );
  const failure = stored(Failure.from(text, text, error), { context, originElement: text });
  expect(await report([failure, Failure.from("Live", text, error)], { includeElements: true })).toHaveLength(
    2,
  );
});

test("delivers a valid event for any thrown value, id and context", async () => {
  const { fake, report } = await useSentry();
  const text = fc.string({
    unit: fc.oneof(fc.string({ unit: "binary", maxLength: 1 }), fc.constant("\ud800")),
    size: "large",
  });
  await fc.assert(
    fc.asyncProperty(
      fc.anything(),
      text,
      fc.dictionary(text, text, { maxKeys: 5 }),
      async (thrown, id, context) => {
        const before = fake.events.length;
        await report([stored(Failure.from("Step", 1, thrown), { id: `${before}:${id}`, context })]);
        expect(fake.events).toHaveLength(before + 1);
      },
    ),
    { seed: 7, numRuns: 60 },
  );
});

test("sends another language's trace as text", async () => {
  const { report } = await useSentry();
  const stackTrace = "java.lang.IllegalStateException: No price\n\tat shop.Price.apply(Price.java:12)";
  const [event] = await report([stored(failuresOf("Price")[0]!, { stackTrace })]);
  expect(event!.exception!.values![0]!.stacktrace).toBeUndefined();
  expect(event!.extra).toEqual({ stackTrace });
});

test("gives one failure one event id, whatever the form of its own id", async () => {
  const { fake, report } = await useSentry();
  for (const id of ["1700000000000-0", "1700000000000-1", "1700000000000-0"]) {
    await report([stored(failuresOf("Price")[0]!, { id })]);
  }
  expect(fake.tries).toHaveLength(3);
  expect(fake.events.map(({ tags }) => tags!.failure_id)).toEqual(["1700000000000-0", "1700000000000-1"]);
});

test("names a failure's job, and sends nothing that it keeps for a replay", async () => {
  const { fake, report } = await useSentry();
  const failure = stored(Failure.from("Price", "edited", new Error("No price")), {
    job: "nightly",
    recordId: "private-record",
    locator: "private-locator",
    key: "private-key",
    edit: {
      element: "input",
      revision: 1,
      at: "2026-01-31T09:30:00Z",
      originalText: "private-original",
      originalBytes: btoa("private-bytes"),
      originalCoder: "utf8",
    },
  });
  expect(await report([failure], { includeElements: true })).toMatchObject([{ tags: { job: "nightly" } }]);
  expect(fake.traffic).not.toMatch(/private-|originalBytes/);
});
