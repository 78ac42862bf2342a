import * as Sentry from "@sentry/node";
import { CollectionComposer } from "@spillway/core";
import { expect, test } from "vitest";
import { captureRun, sentrySink } from "../src/index.ts";
import { failuresOf, useSentry } from "./use-sentry.ts";

test("gives the run's result, once its sinks have delivered", async () => {
  const { fake } = await useSentry();
  const result = await captureRun(Sentry, async () => {
    await sentrySink(Sentry).write(failuresOf("Price", 50));
    return "done";
  });
  expect(result).toBe("done");
  expect(fake.events).toHaveLength(11);
});

test("reports what ended the run, without the failures that it holds, and rethrows it", async () => {
  const { fake } = await useSentry({ integrations: [Sentry.extraErrorDataIntegration({ depth: 10 })] });
  Sentry.setUser({ email: "ambient" });
  const broken = { write: () => Promise.reject(new Error("Cannot reach redis://app:correct-horse@db")) };
  const run = CollectionComposer.of(["private element"])
    .withEncodedElements()
    .map("Parse", (line) => JSON.parse(line))
    .run({ failures: broken });

  const error = await captureRun(Sentry, () => run).catch((thrown) => thrown);
  await expect(run).rejects.toBe(error);
  expect(error.failures[0].inputElementBytes).not.toBeNull();
  expect(fake.events).toMatchObject([{ level: "fatal", tags: { step: "(run)" } }]);
  expect(fake.traffic).toContain("Cannot reach redis://");
  expect(fake.traffic).not.toMatch(/correct-horse|private el|ambient|Bytes/);
});

test("takes the application's own masking, and a synchronous throw", async () => {
  const { fake } = await useSentry();
  const run = () => {
    throw new Error('Bad row {"iban":"FR7630006000"}');
  };
  await expect(captureRun(Sentry, run, { redaction: { keys: ["iban"] } })).rejects.toThrow("FR7630006000");
  expect(fake.traffic).toContain("Bad row");
  expect(fake.traffic).not.toContain("FR7630006000");
});

test("rethrows the run's own error when Sentry is down", async () => {
  const { fake, warn } = await useSentry();
  await fake.close();
  const error = Object.freeze(new Error("Source broke"));
  await expect(captureRun(Sentry, () => Promise.reject(error))).rejects.toBe(error);
  expect(warn).toHaveBeenCalledOnce();
});

test.each([
  [429, { "retry-after": "3" }],
  [429, { "x-sentry-rate-limits": "3:error:key, 3600:transaction:key" }],
])("waits out %d with %j, and delivers the fatal event", async (status, headers) => {
  const { fake, warn } = await useSentry();
  fake.answer = () => (fake.tries.length === 1 ? { status, headers } : {});
  await expect(captureRun(Sentry, () => Promise.reject(new Error("Source broke")))).rejects.toThrow("broke");
  expect(fake.events).toMatchObject([{ level: "fatal" }]);
  expect(warn).not.toHaveBeenCalled();
});

test("does not report a run that was stopped on purpose", async () => {
  const { fake } = await useSentry();
  const signal = AbortSignal.abort();
  await expect(captureRun(Sentry, () => CollectionComposer.of([1]).getResult({ signal }))).rejects.toBe(
    signal.reason,
  );
  expect(fake.tries).toEqual([]);
});
