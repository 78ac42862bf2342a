import { expect, test, vi } from "vitest";
import { CollectionComposer, defineJob, memoryDeadLetters } from "../src/index.ts";
import { contentsOf, fail, recordingSink, refusingSink } from "./support.ts";

const TOKEN = "abcd1234efgh5678";
const byItem = ({ items, token }) => items.map((item) => ({ item, note: token }));
const failOnEven = ({ item, note }) => (item % 2 ? item : fail(`Refused ${note}`));
const itemOf = ({ item }) => item;

function setUp(items = [1, 2, 3, 4]) {
  const record = () => ({ value: { items, token: TOKEN }, id: "r", position: 1, locator: "here" });
  const parts = {
    name: "items",
    source: { batches: () => [[record()]], reread: async (locators) => locators.map(record) },
    outputs: recordingSink(),
    deadLetters: memoryDeadLetters(),
  };
  const jobOf = (pipeline, changes = {}) => defineJob({ ...parts, pipeline, ...changes });
  const splitting = (split = byItem) => CollectionComposer.create().flatMap("Split", split);
  const jobWith = (send, split?) => jobOf(splitting(split).map("Send", send));
  return { ...parts, jobOf, splitting, jobWith };
}

const quietly = { onNotice() {} };

test("a withheld element that has fanned out is made again from its record, and no sibling repeats", async () => {
  const { outputs, deadLetters, jobWith } = setUp([1, 2, 2, 3, 4]);
  const onNotice = vi.fn();
  await jobWith(failOnEven).run({ onNotice });
  expect(onNotice).not.toHaveBeenCalledWith(expect.stringContaining("cannot be replayed"));
  expect(await jobWith(failOnEven).replay()).toMatchObject({ failedAgain: 3 });
  const letters = await contentsOf(deadLetters);
  expect(letters).toMatchObject(Array(3).fill({ withheld: true, inputElementBytes: null }));
  expect(JSON.stringify([letters, await jobWith((element) => element).preview()])).not.toContain(TOKEN);

  const split = vi.fn(byItem);
  expect(await jobWith(itemOf, split).replay({ dryRun: true })).toMatchObject({ replayable: 3 });
  await jobWith(({ item, note }) => note === TOKEN && item, split).replay();
  expect(outputs.items).toEqual([1, 3, 2, 2, 4]);
  expect(split).toHaveBeenCalledOnce();
});

test("so is one that came from an edited record", async () => {
  const { outputs, deadLetters, jobWith } = setUp("1 and 2");
  const job = jobWith(failOnEven);
  await job.run(quietly);
  const [{ id }] = await contentsOf(deadLetters);
  await job.edit(id, (await job.draft(id)).text.replace('"1 and 2"', "[1, 2]"));
  await job.replay();
  await jobWith(itemOf).replay();
  expect(outputs.items).toEqual([1, 2]);
});

test("so is one that its sink refused", async () => {
  const { outputs, jobOf, splitting } = setUp([1, 2]);
  await jobOf(splitting(), { outputs: refusingSink(({ item }) => item === 2) }).run(quietly);
  await jobOf(splitting()).replay();
  expect(outputs.items).toEqual([{ item: 2, note: TOKEN }]);
});

test.each([
  ["no longer gives it", ({ token }) => [5, 6].map((item) => ({ item, note: token })), /no longer gives/],
  [
    "gives it with several credentials",
    () => ["a", "b"].map((end) => ({ item: 2, token: TOKEN + end })),
    /several/,
  ],
])("it stays where its record %s", async (_, split, reason) => {
  const { jobWith } = setUp([1, 2]);
  await jobWith(failOnEven, ({ items, token }) => items.map((item) => ({ item, token }))).run(quietly);
  expect((await jobWith(itemOf, split).replay()).skips).toEqual([
    { count: 1, reason: expect.stringMatching(reason) },
  ]);
});

test("it stays, and the run says so, where another step would run again for its siblings", async () => {
  const { jobOf, splitting } = setUp([1, 2]);
  const charge = vi.fn((element) => element);
  const job = jobOf(splitting().map("Charge", charge).map("Send", failOnEven));
  const onNotice = vi.fn();
  await job.run({ onNotice });
  expect(onNotice).toHaveBeenCalledWith(expect.stringContaining("cannot be replayed"));
  expect(await job.replay()).toMatchObject({ skipped: 1 });
  expect(charge).toHaveBeenCalledTimes(2);
});
