import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CollectionComposer, defineJob, Failure, memoryDeadLetters } from "../src/index.ts";
import { createJob } from "../src/internal.ts";

const S = "Zq7hunter2Xv9";
const R = "[REDACTED]";
const all = async (queue, query?) => {
  const failures = [];
  for await (const failure of queue.read(query)) failures.push(failure);
  return failures;
};

/** A job whose one element has failed. `replayed` gives what a replay hands to the step. */
async function failed(element, configure = (composer) => composer.withEncodedElements()) {
  const queue = memoryDeadLetters();
  const outputs = [];
  let isFixed = false;
  const job = defineJob({
    name: "orders",
    source: [element],
    pipeline: configure(CollectionComposer.create()).map("Check", (value) => {
      if (isFixed) return value;
      throw new Error("Bad");
    }),
    outputs: { write: (batch) => void outputs.push(...batch) },
    deadLetters: queue,
  });
  await job.run({ onNotice() {} });
  const [failure] = await all(queue);
  const { id } = failure;
  const change = async (make) => job.edit(id, make((await job.draft(id)).text));
  const changeJson = (mutate) =>
    change((text) => {
      const json = JSON.parse(text);
      mutate(json);
      return JSON.stringify(json);
    });
  async function replayed() {
    isFixed = true;
    expect(await job.replay()).toMatchObject({ fixed: 1, skips: [] });
    return outputs[0];
  }
  return { job, queue, failure, id, change, changeJson, replayed };
}
const byDefault = (composer) => composer;

describe("an edit", () => {
  test("keeps the id and the original, and is what replays", async () => {
    const { job, queue, id, replayed } = await failed({ city: "Lyno" }, byDefault);
    expect(await job.draft(id)).toEqual({ text: '{\n  "city": "Lyno"\n}', format: "json", revision: 0 });
    await job.edit(id, '{"city":"Lyn"}');
    await job.edit(id, '{"city":"Lyon"}');
    const [stored, ...others] = (await all(queue)).map((each) =>
      Failure.fromJSON(JSON.parse(JSON.stringify(each))),
    );
    expect(others).toEqual([]);
    expect(stored).toMatchObject({ id, originElement: '{"city":"Lyon"}' });
    expect(stored.edit).toMatchObject({ element: "origin", revision: 2, originalText: '{"city":"Lyno"}' });
    expect(Buffer.from(stored.edit.originalBytes).includes("Lyno")).toBe(true);
    expect(await replayed()).toEqual({ city: "Lyon" });
  });

  test("leaves no bytes in a copy without them, or in a log", async () => {
    const { changeJson } = await failed({ id: 1, password: S });
    const edited = await changeJson((order) => (order.id = 2));
    expect(edited.withoutEncodedElements().toJSON().edit.originalBytes).toBeNull();
    expect(inspect(edited, { depth: 9 })).toMatch(/originalBytes: '\d+ bytes'/);
    expect(edited.inputElement + edited.edit.originalText).not.toContain(S);
  });

  test("of two at once, one is stored and the other is told", async () => {
    const { job, id, replayed } = await failed("a");
    const results = await Promise.allSettled([job.edit(id, "b"), job.edit(id, "c")]);
    expect(results.map(({ reason }) => reason?.message)).toEqual([
      undefined,
      expect.stringContaining("Someone else"),
    ]);
    await expect(job.edit(id, "d", { revision: 0 })).rejects.toThrow("Someone else");
    expect(await replayed()).toBe("b");
    await expect(job.edit(id, "e")).rejects.toThrow("replayed or purged");
  });

  test.each([
    ['{\n  "a": 1,\n  "b": x\n}', "line 3, column 8"],
    ['{"a":1,}', "line 1, column 8"],
    ['{"a":', "line 1, column 6"],
    [`{"password":${S}}`, "line 1, column 13"],
    ['{"a":1e400}', "is beyond"],
  ])("that is not JSON is refused with its place: %j", async (text, place) => {
    const { job, id } = await failed({ a: 1 });
    const error = await job.edit(id, text).catch((thrown) => thrown);
    expect(error.message).toContain(place);
    expect(error.message).not.toContain("Zq7");
    expect((await job.draft(id)).revision).toBe(0);
  });

  test("needs a queue that can replace, and bytes", async () => {
    const { queue, id } = await failed({ a: 1 });
    const job = createJob({ name: "orders", deadLetters: { ...queue, replace: undefined } });
    await expect(job.edit(id, "{}")).rejects.toThrow("needs replace");
    const bare = await failed({ a: 1 }, (composer) => composer.withEncodedElements(false));
    await expect(bare.job.draft(bare.id)).rejects.toThrow("has no bytes");
  });

  test("of bytes that are text gives bytes", async () => {
    const { change, replayed } = await failed(Buffer.from(`id=1&token=${S}`));
    await change((text) => text.replace("id=1", "id=2"));
    expect(await replayed()).toStrictEqual(Buffer.from(`id=2&token=${S}`));
  });
});

describe("values that JSON cannot hold", () => {
  const odd = () => ({
    id: 1,
    at: new Date(5),
    photo: Buffer.from([0, 1]),
    tags: new Set(["a"]),
    small: 7n,
    large: 2n ** 64n,
    double: 1e20,
    numbers: [Number.NaN, undefined],
    absent: undefined,
    items: [{ at: new Date(1) }, { at: new Date(2), n: 1 }],
  });

  test("survive an edit of another field", async () => {
    const { change, replayed } = await failed(odd(), byDefault);
    await change((text) => text.replace('"id": 1', '"id": 2').replace('"n": 1', '"n": 2'));
    const expected = odd();
    expected.id = expected.items[1].n = 2;
    expect(await replayed()).toStrictEqual(expected);
  });

  test("keep their type when a Date or a bigint is changed, renamed or moved", async () => {
    const { job, id, replayed } = await failed({
      at: new Date(0),
      n: 1n,
      old: new Date(0),
      days: [new Date(1), new Date(0)],
    });
    const zero = '"1970-01-01T00:00:00.000Z"';
    await job.edit(id, `{"at":"2030-01-31T09:30:00+01:00","n":2,"new":${zero},"days":[${zero}]}`);
    expect(await replayed()).toStrictEqual({
      at: new Date("2030-01-31T08:30:00Z"),
      n: 2n,
      new: new Date(0),
      days: [new Date(0)],
    });
  });

  test.each([
    [(order) => (order.at = "tomorrow"), "element.at is a Date"],
    [(order) => (order.tags = 'Set {"b"}'), "element.tags is a Set"],
    [(order) => (order.items = [{ ...order.items[1], n: 2 }]), "element.items[0] holds"],
  ])("are otherwise refused by name (%#)", async (mutate, reason) => {
    const { changeJson } = await failed(odd());
    await expect(changeJson(mutate)).rejects.toThrow(reason);
  });
});

describe("a placeholder", () => {
  const account = () => ({
    id: 1,
    password: S,
    cvv: 123,
    auth: { pin: "1" },
    db: `postgres://app:${S}2@db/shop`,
    env: [{ name: "API_KEY", value: `${S}3` }],
    users: [
      { id: 1, token: `${S}4` },
      { id: 2, token: `${S}5` },
    ],
  });

  test("left in its place keeps its value, and follows its item", async () => {
    const { job, id, changeJson, replayed } = await failed(account());
    expect((await job.draft(id)).text).not.toMatch(/hunter2|123/);
    await changeJson((json) => {
      json.db = json.db.replace("shop", "store");
      json.users.shift();
    });
    expect(await replayed()).toEqual({
      ...account(),
      db: `postgres://app:${S}2@db/store`,
      users: [{ id: 2, token: `${S}5` }],
    });
  });

  test("may be replaced where bytes were asked for", async () => {
    const { changeJson, replayed } = await failed({ password: S });
    expect((await changeJson((json) => (json.password = "swordfish"))).inputElement).toBe(
      `{"password":"${R}"}`,
    );
    expect(await replayed()).toEqual({ password: "swordfish" });
  });

  test.each([
    [(json) => (json.id = R), "element.id"],
    [(json) => (json.note = json.password), "element.note"],
    [(json) => (json.password = `x${R}`), "element.password"],
    [(json) => (json.db = `app ${R} db`), "element.db"],
    [(json) => (json.env[0].name = "NOTE"), "element.env[0].value"],
    [(json) => json.users.push(json.users[0]), "element.users[2]"],
    [(json) => (json.users = [{ id: 3, token: R }]), "element.users[0]"],
  ])("anywhere else is refused (%#)", async (mutate, place) => {
    const { changeJson } = await failed(account());
    await expect(changeJson(mutate)).rejects.toThrow(`${R} in ${place} is not where`);
  });

  test.each([
    [`id=1&password=${S}&token=${S}2`, `token=${R}&id=2&password=${R}`, `token=${S}2&id=2&password=${S}`],
    [`{"id":1 "cvv":123}`, `{"id":1,"cvv":"${R}"}`, `{"id":1,"cvv":123}`],
    [`{"id":1,"password":"${S}`, `{"id":1,"password":"${R}"}`, `{"id":1,"password":"${S}"}`],
    [`id=1&password=${S}`, "id=1", "id=1"],
  ])("in the line %s keeps its value", async (line, text, expected) => {
    const { job, id, replayed } = await failed(line);
    expect((await job.draft(id)).format).toBe("text");
    await job.edit(id, text);
    expect(await replayed()).toBe(expected);
  });

  test.each([
    [`password=${S}`, `note=${R}`],
    [`password=${S}`, `password ${R}`],
    [`password=${S}`, `password=${R}&password=${R}`],
    [`token=${S}&token=${S}2`, `token=${R}`],
    ["id=1", `id=${R}`],
  ])("in the line %s cannot become %s", async (line, text) => {
    const { job, id } = await failed(line);
    await expect(job.edit(id, text)).rejects.toThrow("is not where");
  });

  test("never comes to show its value, whatever is done to the text around it", async () => {
    const elements = [account(), JSON.stringify(account()), `a=1&password=${S}&url=redis://:${S}2@cache`];
    const splice = fc.tuple(
      fc.nat(400),
      fc.nat(12),
      fc.constantFrom("", "x", " ", '"', ":", "=", ",", R, '"a":'),
    );
    let stored = 0;
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...elements),
        fc.array(splice, { minLength: 1, maxLength: 2 }),
        async (element, splices) => {
          const { job, id, queue, change } = await failed(element);
          const cut = (text, [at, length, insert]) =>
            text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length);
          const error = await change((text) => splices.reduce(cut, text)).then(
            () => String(stored++),
            String,
          );
          await job.replay();
          const failures = await all(queue);
          const draft = await job.draft(failures[0].id);
          expect(
            [id, error, draft.text, JSON.stringify(failures[0].withoutEncodedElements())].join(),
          ).not.toContain("hunter2");
        },
      ),
      { seed: 7, numRuns: 400 },
    );
    expect(stored).toBeGreaterThan(100);
  });
});

describe("what a pipeline hides", () => {
  test("by its own keys stays hidden when its queue is edited without it", async () => {
    const element = { id: 1, iban: "FR7630006000", pin: "12" };
    const { queue, id, replayed } = await failed(element, (composer) =>
      composer.withEncodedElements().withRedaction({ keys: ["iban", "pin"] }),
    );
    const bare = createJob({ name: "queue", deadLetters: queue }, { scope: {} });
    const { text } = await bare.draft(id);
    expect(JSON.parse(text)).toEqual({ id: 1, iban: R, pin: R });
    expect((await bare.edit(id, text.replace("1", "2"))).inputElement).toBe(
      `{"id":2,"iban":"${R}","pin":"${R}"}`,
    );
    expect(await replayed()).toEqual({ ...element, id: 2 });
  });

  test.each([
    [(composer) => composer.withRedaction({ text: (text) => text.replace(/\w+@example/g, "[EMAIL]") })],
    [(composer) => composer.withInputElementToString(({ id }) => `order ${id}`)],
  ])("by a function stays out of the edited failure's text (%#)", async (configure) => {
    const element = { id: 1, note: "From ann@example today" };
    const { queue, id, change, replayed } = await failed(element, (composer) =>
      configure(composer.withEncodedElements()),
    );
    await expect(createJob({ name: "queue", deadLetters: queue }, { scope: {} }).draft(id)).rejects.toThrow(
      "through its job",
    );
    const edited = await change((text) => text.replace("today", "now"));
    expect(JSON.stringify(edited.withoutEncodedElements())).not.toContain("ann@");
    expect(await replayed()).toEqual({ id: 1, note: "From ann@example now" });
  });

  test.each([
    [{ id: 1 }, `{"password":"${S}"}`],
    ["id=1", `id=1&token=${S}`],
  ])("cannot be typed into default bytes: %j", async (element, text) => {
    const { job, id } = await failed(element, byDefault);
    await expect(job.edit(id, text)).rejects.toThrow(/patch.*withEncodedElements/);
  });
});

describe("a text that was changed by hand", () => {
  async function changedByHand(fields) {
    const { job, queue, failure, id, replayed } = await failed("Lyno", byDefault);
    const record = { ...failure.toJSON(), originElement: "Lyon", ...fields };
    // Writing it out again must not hide the change.
    await queue.replace({ remove: [id], add: [Failure.fromJSON(Failure.fromJSON(record).toJSON())] });
    return { job, id, replayed };
  }

  test("is skipped until it is edited", async () => {
    const { job, id, replayed } = await changedByHand({});
    expect((await job.replay()).skips).toEqual([
      { count: 1, reason: expect.stringContaining("`spillway edit`") },
    ]);
    expect((await job.edit(id, "Lyon")).edit.originalText).toBe("Lyno");
    expect(await replayed()).toBe("Lyon");
  });

  test("in a record without a check replays from its bytes", async () => {
    expect(await (await changedByHand({ textCheck: undefined })).replayed()).toBe("Lyno");
  });
});

test("a record that the first release could not read is edited as a line", async () => {
  const line = Buffer.from("caf\xe9", "latin1");
  const record = Failure.from("(source)", "caf\ufffd", new Error("Not UTF-8")).toJSON();
  const failure = Failure.fromJSON({
    ...record,
    inputElementBytes: line.toString("base64"),
    inputElementCoder: "bytes",
  });
  const pipeline = CollectionComposer.create().map("Same", (text) => text);
  const job = defineJob({ name: "lines", pipeline, deadLetters: memoryDeadLetters([failure]) });
  await expect(job.edit(failure.id, "caf\ufffd!")).rejects.toThrow("not UTF-8");
  await job.edit(failure.id, "café");
  expect((await job.preview())[0].outputs).toEqual(["café"]);
});

test("a preview masks its outputs in their shape, also a credential that a step has moved", async () => {
  const { queue } = await failed({ password: S, pw: "abc", otp: 12345678 });
  const pipeline = CollectionComposer.create().flatMap("Check", (account) => {
    const { password, pw, otp } = account;
    for (const key of Object.keys(account)) delete account[key];
    const cycle = { password };
    return [
      { a: password, b: [pw, otp], at: new Date(1), map: new Map([[1, password]]) },
      `Hi ${password}`,
      new Set([1]),
      Object.assign(cycle, { cycle }),
    ];
  });
  const [{ outputs }] = await defineJob({ name: "orders", pipeline, deadLetters: queue }).preview();
  expect(outputs).toEqual([
    { a: R, b: [R, R], at: new Date(1), map: `Map {1 => "${R}"}` },
    `Hi ${R}`,
    new Set([1]),
    `{"password":"${R}","cycle":[Circular]}`,
  ]);
});

describe("containing", () => {
  test.each([
    ["masked text", { token: "Ann@Example.com" }, "ann@example.COM"],
    ["an escaped letter", '{"token":"Ren\\u00e9e"}', "renée"],
    ["a masked number", { otp: 5551234567 }, "5551234567"],
    ["the trace", "a", "edit.test.ts"],
  ])("finds %s, which text does not", async (_, element, wanted) => {
    const { queue } = await failed(element);
    expect(await all(queue, { text: wanted })).toHaveLength(0);
    expect(await all(queue, { containing: wanted })).toHaveLength(1);
    expect(await all(queue, { containing: `${wanted}9x` })).toHaveLength(0);
  });

  test("finds the context, and what an edit has removed", async () => {
    const { job, queue, id } = await failed({ token: S }, (composer) =>
      composer.withEncodedElements().withContext({ shop: "Lyon" }),
    );
    await job.edit(id, "{}");
    expect(await all(queue, { containing: "lyon" })).toHaveLength(1);
    expect(await job.purge({ query: { containing: S } })).toEqual({ purged: 1 });
  });
});
