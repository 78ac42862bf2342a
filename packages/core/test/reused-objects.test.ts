import { expect, test } from "vitest";
import { CollectionComposer, memoryDeadLetters } from "../src/index.ts";
import { nextTurn, range, recordingSink } from "./support.ts";

class Row {
  id = 0;
}

const reusers = {
  "one object":
    (row = {}) =>
    (id) =>
      Object.assign(row, { id }),
  "one object, from an async step":
    (row = {}) =>
    async (id) =>
      Object.assign(row, { id }),
  "one instance":
    (row = new Row()) =>
    (id) =>
      Object.assign(row, { id }),
  "one array inside new objects":
    (tags = []) =>
    (id) => ({ tags: Object.assign(tags, [id]) }),
  "one buffer":
    (bytes = Buffer.alloc(4)) =>
    (id) =>
      bytes.fill(id),
  "a pool of objects":
    (pool = [{}, {}, {}]) =>
    (id) =>
      Object.assign(pool[id % 3], { id }),
};

test.each(Object.entries(reusers))(
  "a step that reuses %s stops the run before anything is stored",
  async (_, make) => {
    const outputs = recordingSink();
    const composer = CollectionComposer.of(range(2000))
      .map("Shape", make())
      .filter("All", () => true);
    await expect(composer.run({ outputs, failures: memoryDeadLetters() })).rejects.toThrow(
      /^Step "Shape".*changed an object/,
    );
    expect(outputs.items).toEqual([]);
  },
);

test("so does one that reuses what waits for a batch", async () => {
  const composer = CollectionComposer.of(range(10))
    .map("Shape", reusers["one object"]())
    .mapBatch("Ids", (rows) => rows.map(({ id }) => id), { size: 5 });
  await expect(composer.getResult()).rejects.toThrow(/^Step "Shape"/);
});

test("one object that never changes may be given any number of times", async () => {
  const ok = { ok: true };
  const { outputs } = await CollectionComposer.of(range(3000))
    .map("Constant", () => ok)
    .getResult();
  expect(new Set(outputs)).toEqual(new Set([ok]));
});

test.each([2, 50])("so does one that reuses what %i calls of an async step still read", async (count) => {
  const composer = CollectionComposer.of(range(count))
    .map("Shape", reusers["one object"]())
    .map("Save", async (row) => (await nextTurn(), row.id))
    .withConcurrency(8);
  await expect(composer.getResult()).rejects.toThrow(/^Step "Shape"/);
});

test.each([
  [
    "their key",
    (composer) => composer.withKey(() => "one").map("Save", async (row) => (await nextTurn(), row.id)),
  ],
  ["their rate", (composer) => composer.map("Save", (row) => row.id, { rate: { limit: 1, perMs: 20 } })],
])("so does one that reuses what waits for %s", async (_, save) => {
  const composer = save(CollectionComposer.of(range(9)).map("Shape", reusers["one object"]()));
  await expect(composer.withConcurrency(8).getResult()).rejects.toThrow(/^Step "Shape"/);
});

test("so does one that is too slow for two outputs to share a batch", async () => {
  const shape = reusers["one object"]();
  const slowly = async (id) => {
    for (const _ of range(4)) await nextTurn();
    return shape(id);
  };
  await expect(CollectionComposer.of(range(5)).map("Shape", slowly).getResult()).rejects.toThrow(
    /^Step "Shape"/,
  );
});

test("an object may be reused once the step after it is done with it", async () => {
  const { outputs } = await CollectionComposer.of(range(5))
    .map("Shape", reusers["one object"]())
    .map("Save", async (row) => (await nextTurn(), row.id))
    .getResult();
  expect(outputs).toEqual(range(5));
});
