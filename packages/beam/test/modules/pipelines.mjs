// What the workers load. Its sinks are functions, which are given the test's folder or DSN.
import { existsSync, writeFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import * as Sentry from "@sentry/node";
import { CollectionComposer } from "@spillway/core";
import { fileDeadLetters } from "@spillway/file";
import { sentrySink } from "@spillway/sentry";

const numbers = () => CollectionComposer.create({ name: "numbers" });

export default numbers().map("Parse", (line) => JSON.parse(line));

/** Each of these adds a word to `events`, which tests read. */
export const events = [];
const tried = new Set();

export const everything = numbers()
  .map("Parse", (line) => JSON.parse(line))
  .filter("Positive", (n) => n > 0)
  .map(
    "Flaky",
    async (n) => {
      await setImmediate();
      if (tried.delete(n)) return n;
      tried.add(n);
      throw new Error("Try again");
    },
    { retry: { attempts: 2, delayMs: 1 } },
  )
  .mapBatch("Double", async (batch) => batch.map((n) => (n === 13 ? new RangeError("Unlucky") : 2 * n)), {
    size: 3,
  })
  .apply("Add", {
    setup: async () => (events.push("setup"), 1),
    process: (n, one) => [n + one],
    flush: async () => void events.push("flush"),
    teardown: async () => void events.push("teardown"),
  });

export const limited = numbers()
  .withFailureLimit({ count: 1 })
  .map("Parse", (line) => JSON.parse(line));

/** Slow, and far more than the megabyte that a stage buffers. Each tenth child fails. */
export const fanOut = numbers()
  .flatMap("Expand", async (n) => {
    await setImmediate();
    return Array.from({ length: 2000 }, (_, child) => [n, child, ""].join(":").padEnd(120, "x"));
  })
  .map("Check", (text) => {
    if (text.split(":")[1].endsWith("0")) throw new RangeError("Round");
    return text;
  });

export const queue = ({ path }) => fileDeadLetters(path);

export const sentry = (options) => {
  Sentry.init(options);
  return sentrySink(Sentry);
};

/** Stores its first batch and then breaks, the first time only. */
export function breaksOnce({ path }) {
  const stored = fileDeadLetters(path);
  return {
    ...stored,
    read: (query) => stored.read(query),
    close: () => stored.close(),
    async write(batch) {
      await stored.write(batch);
      if (existsSync(`${path}-broke`)) return;
      writeFileSync(`${path}-broke`, "");
      throw new Error("The worker is lost");
    },
  };
}

export const written = [];
export const plainSink = { write: async (batch) => void written.push(...batch) };
