import * as Sentry from "@sentry/node";
import { Failure } from "@spillway/core";
import { expect, test } from "vitest";
import { sentrySink } from "../src/index.ts";
import { failuresOf, useSentry } from "./use-sentry.ts";

/** The failures that these events stand for. */
function accountedFor(events: Sentry.Event[]) {
  return events.reduce((sum, { tags }) => sum + 1 + Number(tags!.held_back ?? 0), 0);
}

test("sends a sample of a storm, the count of the rest, and a rare cause inside it", async () => {
  const { report } = await useSentry();
  const storm = failuresOf("Price", 10_000);
  const events = await report(storm.toSpliced(9000, 0, ...failuresOf("Rare")));

  const common = events.filter(({ tags }) => tags!.step === "Price");
  expect(common).toHaveLength(11);
  expect(accountedFor(common)).toBe(10_000);
  expect(new Set(common.map(({ fingerprint }) => fingerprint!.join())).size).toBe(1);
  expect(events.filter(({ tags }) => tags!.step === "Rare")).toHaveLength(1);
});

test("sends each status in a storm of another", async () => {
  const { report } = await useSentry();
  const statuses = [404, ...Array(50).fill(503), 401];
  const events = await report(
    statuses.map((status, id) =>
      Failure.from("Fetch", { id }, new Error(`/orders/${id} answered ${status}`)),
    ),
  );
  const sent = events.map(({ exception }) => exception!.values![0]!.value!.slice(-3));
  expect(new Set(sent)).toEqual(new Set(["404", "503", "401"]));
  expect(new Set(events.map(({ fingerprint }) => fingerprint!.join())).size).toBe(3);
});

test("stays bounded when every failure has its own cause, and still lets another kind through", async () => {
  const { report } = await useSentry();
  const word = (n: number) => String(n).replace(/\d/g, (digit) => "ghijklmnop"[Number(digit)]!);
  const storm = Array.from({ length: 10_000 }, (_, n) =>
    Failure.from("Price", n, new Error(`No ${word(n)}`)),
  );
  expect(new Set(storm.map(({ fingerprint }) => fingerprint)).size).toBe(10_000);
  const events = await report([...storm, Failure.from("Price", 0, new RangeError("Rare"))]);

  expect(events.length).toBeLessThan(250);
  expect(accountedFor(events)).toBe(10_001);
  expect(events.filter(({ exception }) => exception!.values![0]!.value === "Rare")).toHaveLength(1);
  expect(events.find(({ tags }) => tags!.held_back)!.fingerprint).toEqual(["spillway", "many causes"]);
});

test("accounts for failures in thousands of steps", async () => {
  const { report } = await useSentry();
  const events = await report(Array.from({ length: 2000 }, (_, n) => failuresOf(`S${n}`, 3)).flat());
  expect(events.length).toBeLessThanOrEqual(802);
  expect(accountedFor(events)).toBe(6000);
});

test("sends the count at the end of a window, unasked, and then samples afresh", async () => {
  const { fake } = await useSentry();
  const sink = sentrySink(Sentry, { samplesPerCause: 2, windowMs: 50 });
  await sink.write(failuresOf("Price", 100));
  await fake.until(() => fake.events.length === 3);
  await sink.write(failuresOf("Price", 100));
  await sink.close();
  expect(fake.events).toHaveLength(6);
  expect(accountedFor(fake.events)).toBe(200);
});
