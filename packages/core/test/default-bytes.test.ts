import { describe, expect, test, vi } from "vitest";
import { CollectionComposer, memoryDeadLetters } from "../src/index.ts";
import { contentsOf, fail, range, recordingSink, refusingSink } from "./support.ts";

const cities = (pick) =>
  CollectionComposer.create()
    .map("Parse", (line) => (typeof line === "string" ? JSON.parse(line) : line))
    .map("Pick", pick)
    .map("Upper", ({ id, city }) => ({ id, city: city.toUpperCase() }));
const wrongPick = (order) => ({ id: order.id, city: order.address });
const rightPick = (order) => ({ id: order.id, city: order.addr });

async function queueAfter(composer, input) {
  const queue = memoryDeadLetters();
  await composer.over(input).run({ failures: queue });
  return queue;
}

async function replayed(composer, queue) {
  const outputs = recordingSink();
  await composer.replay(queue, { outputs });
  return outputs.items;
}

describe("with no settings, a record comes back through a fix to an earlier step", () => {
  test.each([
    ["a line", () => '{"id":2,"addr":"b"}'],
    ["an object", () => ({ id: 2, addr: "b" })],
  ])("%s", async (_, record) => {
    const queue = await queueAfter(cities(wrongPick), [record()]);
    expect(await replayed(cities(rightPick), queue)).toEqual([{ id: 2, city: "B" }]);
  });

  test("an object that a step has changed", async () => {
    const queue = await queueAfter(
      cities((order) => delete order.addr && order),
      [{ id: 2, addr: "b" }],
    );
    expect(await replayed(cities(rightPick), queue)).toEqual([{ id: 2, city: "B" }]);
  });

  test("under open", async () => {
    const queue = memoryDeadLetters();
    const pipeline = await cities(wrongPick).open({ failures: queue });
    await pipeline.process(['{"id":2,"addr":"b"}']);
    expect(await replayed(cities(rightPick), queue)).toEqual([{ id: 2, city: "B" }]);
  });

  test("after a wrong fix, and through a step put in front", async () => {
    const queue = await queueAfter(CollectionComposer.create().map("Parse", BigInt), ["1 kg"]);
    await replayed(CollectionComposer.create().map("Parse", BigInt), queue);
    const fixed = CollectionComposer.create()
      .map("Trim", (text) => text.slice(0, 1))
      .map("Parse", BigInt);
    expect(await replayed(fixed, queue)).toEqual([1n]);
  });
});

test("after a fan-out, only the failed child runs again", async () => {
  const sum = (parse) =>
    CollectionComposer.create()
      .flatMap("Split", (line) => line.split(";"))
      .map("Parse", parse);
  const queue = await queueAfter(sum(BigInt), ["1;2x;3"]);
  expect(await replayed(sum(parseInt), queue)).toEqual([2]);
});

test("an instance that cannot be copied restarts at its step", async () => {
  class Message {
    text = "7x";
  }
  const reading = (parse) =>
    CollectionComposer.create()
      .map("Text", ({ text }) => text)
      .map("Parse", parse);
  expect(await replayed(reading(parseInt), await queueAfter(reading(BigInt), [new Message()]))).toEqual([7]);
});

test("a record with its own bytes is not read until it fails", async () => {
  const encode = vi.fn((text) => new TextEncoder().encode(text));
  const coder = { name: "own", encode, decode: (bytes) => ({ text: new TextDecoder().decode(bytes) }) };
  const records = ["1", "x", "3"].map((text) => ({
    value: { text },
    coder,
    get bytes() {
      return encode(text);
    },
  }));
  await queueAfter(
    CollectionComposer.create().map("Parse", ({ text }) => BigInt(text)),
    { batches: () => [records] },
  );
  expect(encode.mock.calls).toEqual([["x"]]);
});

describe("no bytes and no origin go", () => {
  const nothing = { originElement: null, originElementBytes: null, inputElementBytes: null };

  test("to a sink that is no queue", async () => {
    const other = recordingSink();
    await cities(wrongPick)
      .over(['{"id":2}'])
      .run({ failures: [memoryDeadLetters(), other] });
    expect(other.items).toMatchObject([nothing]);
  });

  test("to getResult", async () => {
    expect((await cities(wrongPick).over(['{"id":2}']).getResult()).failures).toMatchObject([nothing]);
  });

  test("to a queue after withEncodedElements(false)", async () => {
    const queue = await queueAfter(cities(wrongPick).withEncodedElements(false), ['{"id":2}']);
    expect(await contentsOf(queue)).toMatchObject([nothing]);
  });
});

test("bytes that would show a password are withheld, and the run says once how to keep them", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const queue = await queueAfter(
    cities(wrongPick),
    range(2).map((id) => `{"id":${id},"password":"hunter2-hunter2"}`),
  );
  expect(await contentsOf(queue)).toMatchObject(
    range(2).map(() => ({ withheld: true, originElementBytes: null })),
  );
  expect(warn.mock.calls).toEqual([[expect.stringContaining("withEncodedElements()"), expect.anything()]]);
  warn.mockRestore();
});

test("a later origin keeps a paid step from running again, however often the replay fails", async () => {
  const charge = vi.fn((order) => ({ ...order, paid: true }));
  const orders = (check, mail) =>
    CollectionComposer.create()
      .map("Check", check)
      .map("Charge", charge)
      .withOriginElement()
      .map("Mail", mail);
  const same = (order) => order;
  const queue = await queueAfter(
    orders(() => fail(), same),
    [{ id: 1 }],
  );
  await replayed(
    orders(same, () => fail()),
    queue,
  );
  await replayed(
    orders(same, () => fail()),
    queue,
  );
  expect(await replayed(orders(same, same), queue)).toEqual([{ id: 1, paid: true }]);
  expect(charge).toHaveBeenCalledOnce();
});

test.each(["run", "getResult"])(
  "under %s, a context function gets the origin at every step",
  async (ending) => {
    const composer = CollectionComposer.of(range(3).map((step) => ({ account: "ann", step })))
      .withContext((_, origin) => ({ account: origin.account }))
      .map("A", ({ step }) => (step === 0 ? fail() : step))
      .flatMap("B", (step) => (step === 1 ? fail() : ["ok", "bad"]))
      .map("C", (text) => (text === "bad" ? fail() : text));
    const queue = memoryDeadLetters();
    const { failures } = await composer[ending](ending === "run" ? { failures: queue } : {});
    const all = ending === "run" ? await contentsOf(queue) : failures;
    expect(all.map(({ context }) => context.account)).toEqual(["ann", "ann", "ann"]);
  },
);

test("the failure limit does not end a replay", async () => {
  const parse = (fix) => CollectionComposer.create().map("Parse", fix);
  const queue = await queueAfter(
    parse(() => fail()),
    range(500),
  );
  const limited = parse((n) => (n % 5 ? n : fail())).withFailureLimit({ ratio: 0.05 });
  expect(await limited.replay(queue, { outputs: refusingSink(() => false) })).toMatchObject({
    fixed: 400,
    failedAgain: 100,
  });
});
