import { once } from "node:events";
import type { FailureQuery } from "@spillway/core";
import { expect, onTestFinished, test } from "vitest";
import type { Overview, RowPage } from "../../src/ui/api.ts";
import { startUi } from "../../src/ui/start-ui.ts";
import { failure, withBytes } from "../queues.ts";
import { numbered } from "./samples.ts";
import { serve } from "./server.ts";

const orders = ({ rows }: RowPage) => rows.map(({ element }) => JSON.parse(element).order);
const sum = (counts: readonly number[]) => counts.reduce((total, count) => total + count);

const mixed = [
  failure(1, withBytes("one")),
  failure(2, {
    context: { line: 2, "a=b\\": "c=d" },
    inputElement: '{"order":2,"gap":null,"at":"Lyon, France"}',
  }),
  failure(4, { pipelineStep: "Ship", exceptionType: "TypeError", exceptionMessage: "No Address" }),
  failure(300, { pipeline: "eu", keyHash: "k", key: "account 7", keyPlace: 1 }),
];

test("groups failures by cause, and places each in time", async () => {
  const overview: Overview = await (await serve(mixed)).call("overview");
  expect(overview.causes).toMatchObject([
    { step: "Price", count: 2, replayable: 1, colour: 0 },
    { step: "Ship", count: 1, replayable: 0 },
    { step: "Price", count: 1 },
  ]);
  expect(overview.choices).toEqual({
    pipeline: ["eu"],
    step: ["Price", "Ship"],
    type: ["RangeError", "TypeError"],
  });
  expect(overview.axis).toMatchObject({ start: Date.UTC(2026, 2, 1), width: 5000, length: 61 });
  expect(overview.causes.map(({ counts }) => [counts.findIndex(Boolean), sum(counts)])).toEqual([
    [0, 2],
    [0, 1],
    [60, 1],
  ]);
});

test("starts a day's span at midnight in the browser's zone", async () => {
  const { call } = await serve([failure(0), failure(60 * 86_400)]);
  const { axis } = await call("overview?zone=-540");
  expect(new Date(axis.start).toISOString()).toMatch(/T15:00:00/);
});

test("applies each filter", async () => {
  const { call } = await serve(mixed);
  const expected: [Record<string, string>, number[]][] = [
    [{}, [300, 4, 2, 1]],
    [{ text: "no address" }, [4]],
    [{ text: " address " }, [4]],
    [{ text: '"gap": null' }, [2]],
    [{ text: 'gap": null,   "at": "Lyon, Fr' }, [2]],
    [{ text: "Lyon, France" }, [2]],
    [{ text: mixed[2]!.id }, [4]],
    [{ text: `${mixed[2]!.id.slice(0, 8)} ` }, [4]],
    [{ text: mixed[0]!.fingerprint }, [2, 1]],
    [{ text: mixed[0]!.fingerprint, fingerprint: mixed[2]!.fingerprint }, []],
    [{ text: "TypeError" }, [4]],
    [{ step: "Ship" }, [4]],
    [{ type: "RangeError" }, [300, 2, 1]],
    [{ pipeline: "eu" }, [300]],
    [{ key: "k" }, [300]],
    [{ context: "line=2" }, [2]],
    [{ context: "a\\=b\\\\=c=d" }, [2]],
    [{ since: "2026-03-01T00:00:02Z", until: "2026-03-01T00:05Z" }, [4, 2]],
    [{ since: "2026-04-01", until: "2026-03-01" }, []],
    [{ fingerprint: mixed[0]!.fingerprint }, [2, 1]],
  ];
  for (const [filters, numbers] of expected) {
    const params = new URLSearchParams(filters);
    expect(orders(await call(`rows?${params}`)), String(params)).toEqual(numbers);
    expect((await call(`overview?${params}`)).total).toBe(4);
  }
});

test("a search that was given up on while it waited is never put to the queue", async () => {
  const { opened, target } = await serve(mixed);
  const asked: unknown[] = [];
  const gate = new EventTarget();
  const causes = async (query: FailureQuery = {}) => {
    if (query.text && asked.push(query.text) === 1) await once(gate, "open");
    return [];
  };
  const ui = await startUi({ target, opened: { ...opened, queue: { ...opened.queue, causes } }, query: {} });
  onTestFinished(() => ui.close());
  const get = (path: string, text: string, signal: AbortSignal | null = null) =>
    fetch(`${ui.url.replace("/?", `/api/${path}?`)}&text=${text}`, { signal });

  const first = get("overview", "l");
  await expect.poll(() => asked, { timeout: 30_000 }).toEqual(["l"]);
  const typing = new AbortController();
  const abandoned = get("overview", "ly", typing.signal).catch(() => {});
  // Each of these round trips lets the server catch up.
  await get("status", "");
  typing.abort();
  await abandoned;
  await get("status", "");
  gate.dispatchEvent(new Event("open"));
  await Promise.all([first, get("overview", "lyon")]);
  expect(asked).toEqual(["l", "lyon"]);
});

test("refuses a filter that it does not understand", async () => {
  const { send } = await serve(mixed);
  for (const filter of ["stpe=Ship", "since=yesterday", "context=line"]) {
    const response = await send(`propose/purge?${filter}`, "all");
    expect([response.status, await response.text()]).toEqual([
      400,
      expect.stringContaining(filter.split("=")[0]!),
    ]);
  }
});

test.each<[FailureQuery, string, number[]]>([
  [{ step: "Ship" }, "", [4]],
  [{ step: "Ship" }, "step=Price", []],
  [{ text: "no price" }, "text=order", [300, 2, 1]],
  [{ limit: 2 }, "step=Ship", []],
  [{ context: { line: 1 } }, "context=line=2", []],
  [{ keyHashes: ["other"] }, "key=k", []],
  [{ since: mixed[2]!.timestamp }, "since=2020-01-01", [300, 4]],
  [{ until: mixed[2]!.timestamp }, "until=2030-01-01", [2, 1]],
  [{ ids: [mixed[0]!.id] }, `text=${mixed[1]!.id}`, []],
])("the command's filters %j are never widened by %j", async (query, filters, numbers) => {
  const { call } = await serve(mixed, { query });
  expect(orders(await call(`rows?${filters}`))).toEqual(numbers);
  expect((await call(`propose/purge?${filters}`, "all")).count).toBe(numbers.length);
});

test("a failure outside the command's filters cannot be opened, edited or purged", async () => {
  const { call, send } = await serve(mixed, { query: { step: "Ship" } });
  const { id } = mixed[0]!;
  expect((await call("status")).narrowed).toBe(true);
  expect(await call(`failure?id=${id}`)).toBe("absent");
  expect((await send(`draft?id=${id}`)).status).toBe(404);
  expect((await send("edit", { id, text: "two", revision: 0 })).status).toBe(404);
  expect((await call("propose/purge", [id])).count).toBe(0);
});

test("finds a failure by the start of its id, unless another starts so too", async () => {
  const { call } = await serve(["ab", "abc", "abd1"].map((id, n) => failure(n, { id })));
  const found = [];
  for (const id of ["ab", "abd", "a", "x", ""]) found.push(await call(`failure?id=${id}`));
  expect(found).toMatchObject([{ id: "ab" }, { id: "abd1" }, "ambiguous", "absent", "absent"]);
});

test("a page stays put while failures arrive, and when its first row goes", async () => {
  const { call, queue, change } = await serve(numbered(170));
  const first: RowPage = await call("rows");
  const second = `rows?${new URLSearchParams({ cursor: first.older!, top: first.top })}`;
  await change(() => queue.deadLetters.write([failure(500)]));
  const page: RowPage = await call(second);
  expect([orders(page)[0], page.offset, page.arrivals, page.count, page.newer]).toEqual([
    119,
    50,
    1,
    171,
    "",
  ]);

  const third: RowPage = await call(`rows?${new URLSearchParams({ cursor: page.older!, top: first.top })}`);
  expect([orders(third)[0], third.offset, third.newer]).toEqual([69, 100, first.older]);

  await change(() => queue.deadLetters.remove([failure(119).id]));
  expect(orders(await call(second))[0]).toBe(118);
});

test("pages through failures of one millisecond without losing any", async () => {
  const timestamp = "2026-03-01T00:00:00Z";
  const { call } = await serve(Array.from({ length: 101 }, (_, n) => failure(n, { timestamp })));
  const seen = [];
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: RowPage = await call(`rows?${new URLSearchParams({ cursor })}`);
    seen.push(...orders(page));
    cursor = page.older;
  }
  expect(seen.toSorted((a, b) => a - b)).toEqual(Array.from({ length: 101 }, (_, n) => n));
});

test("a cause keeps its colour when another outgrows it", async () => {
  const { call, queue, change } = await serve([failure(1, { fingerprint: "early" })]);
  await call("overview");
  await change(() => queue.deadLetters.write([2, 3].map((n) => failure(n, { fingerprint: "late" }))));
  expect((await call("overview")).causes).toMatchObject([
    { fingerprint: "late", colour: 1 },
    { fingerprint: "early", colour: 0 },
  ]);
});

test("an answer stays small with many causes and long text, and still counts them all", async () => {
  const long = "x".repeat(16_000);
  const failures = Array.from({ length: 500 }, (_, n) =>
    failure(n, { fingerprint: `f${n}`, exceptionMessage: long, inputElement: long }),
  );
  const { call } = await serve(failures);
  const { causes, others }: Overview = await call("overview?fingerprint=f499");
  expect(causes.at(-1)?.fingerprint).toBe("f499");
  expect([causes.length, others.causes, sum(others.counts)]).toEqual([101, 399, 399]);
  expect(JSON.stringify([await call("overview"), await call("rows")]).length).toBeLessThan(150_000);
  expect(await call(`failure?id=${failures[0]!.id}`)).toMatchObject({ message: long, element: long });
});
