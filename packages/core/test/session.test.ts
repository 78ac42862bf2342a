import { expect, test } from "vitest";
import { openSession } from "../src/adapter.ts";
import { CollectionComposer, memoryDeadLetters } from "../src/index.ts";
import {
  contentsOf,
  delay,
  fail,
  never,
  range,
  recordingSink,
  rejectionOf,
  settle,
  useVirtualClock,
} from "./support.ts";

useVirtualClock();

const sourceOf = (numbers) => ({
  batches: () => [numbers.map((value) => ({ value, id: `r${value}`, position: value + 1 }))],
});
const numbers = CollectionComposer.create<number>();

test("store is not called again once it has rejected", async () => {
  const session = await openSession(numbers.map("Same", (n) => n));
  const firsts = [];
  const store = async ({ outputs }) => {
    firsts.push(outputs[0]);
    await delay(10);
    fail("refused");
  };
  await expect(settle(session.run(sourceOf(range(5000)), { store }))).rejects.toThrow("refused");
  expect(firsts).toEqual([0]);
});

test("a filtered record does not overtake an earlier one", async () => {
  const composer = numbers.filter("Even", (n) => n % 2 === 0).map("Slow", (n) => delay(10 - n).then(() => n));
  const session = await openSession(composer.withConcurrency(4));
  const order = [];
  await settle(
    session.run(sourceOf(range(8)), {
      store: ({ records }) => order.push(...records.map(({ value }) => value)),
    }),
  );
  expect(order).toEqual(range(8));
});

test("runs that overlap each get their own results", async () => {
  const session = await openSession(numbers.map("Slow", (n) => delay(5).then(() => n)));
  const stored = [[], []];
  const run = (at, values) =>
    session.run(sourceOf(values), { store: ({ outputs }) => stored[at].push(...outputs) });
  await settle(Promise.all([run(0, [1, 2]), run(1, [3, 4])]));
  expect(stored).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test("the position stays behind an unfinished record, even with ordered: false and an abort", async () => {
  const composer = numbers
    .map("Call", async (n) => (n === 3 ? never() : n))
    .withConcurrency(4, { ordered: false });
  const session = await openSession(composer, { resumable: true });
  const stored = { outputs: [], position: undefined };
  const store = ({ outputs, position }) =>
    Object.assign(stored, { position, outputs: [...stored.outputs, ...outputs] });
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 100);
  await rejectionOf(settle(session.run(sourceOf(range(10)), { store, signal: abort.signal })));
  expect(stored).toEqual({ outputs: [0, 1, 2], position: 3 });
});

test("under open, a record that is delivered again makes one dead letter for each of its failures", async () => {
  const queue = memoryDeadLetters();
  let outages = 5;
  const outputs = recordingSink(() => outages-- > 0 && fail("down"));
  const composer = numbers.flatMap("Twice", (n) => [n, n]).map("Check", (n) => (n === 1 ? fail() : n));
  const pipeline = await composer.open({ outputs, failures: queue });
  while (
    await settle(pipeline.process(sourceOf([0, 1]))).then(
      () => false,
      () => true,
    )
  );
  expect(await contentsOf(queue)).toHaveLength(2);
});

test("under open, a ratio looks at the latest thousand elements", async () => {
  const failures = recordingSink();
  const pipeline = await numbers
    .map("Check", (n) => n || fail())
    .withFailureLimit({ ratio: 0.5 })
    .open({ failures });
  await settle(pipeline.process(range(5000).fill(1)));
  await rejectionOf(settle(pipeline.process(range(5000).fill(0))));
  expect(failures.items).toHaveLength(501);
});

test("under open, a count does not trip on failures that are far apart", async () => {
  const composer = numbers.map("Check", (n) => n % 100 || fail()).withFailureLimit({ count: 20 });
  const pipeline = await composer.open({ failures: recordingSink() });
  expect((await settle(pipeline.process(range(5000)))).failures).toBe(50);
});
