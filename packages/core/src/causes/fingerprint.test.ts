import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import * as yup from "yup";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { CollectionComposer } from "../composer/collection-composer.ts";
import { Failure } from "../failure/failure.ts";

const errorWith = (message, fields = {}) => Object.assign(new Error(message), fields);
const fingerprint = (error, element = 1, step = "Step") =>
  Failure.from(step, element, typeof error === "string" ? new Error(error) : error).fingerprint;
/** For each fingerprint, the place of the first that equals it. */
const groups = (prints) => prints.map((print) => prints.indexOf(print));
const expectApart = (errors) =>
  expect(groups(errors.map((error) => fingerprint(error)))).toEqual([...errors.keys()]);

describe("one cause", () => {
  test.each([
    ["Order 7 has no price", "Order -12.5 has no price"],
    ["Order 404 has no price", "Order 503 has no price"],
    ["Order 503 Not Found", "Order 7 Not Found"],
    ["The query returned 500 rows", "The query returned 404 rows"],
    ["Failed: 503 ms", "Failed: 12 ms"],
    ["Too heavy: 503", "Too heavy: 12"],
    ["Bad JSON at position 404", "Bad JSON at position 500"],
    ['No city "Lyon: east" found', 'No city "Kyoto" found'],
    ["Can't read 'it's' here", "Can't read 'b' here"],
    ["No user 3f2b8c1e-aaaa-4bbb-8ccc-0123456789ab", "No user cus_Nf3x"],
    ["No user cus_NffrFeUfNV", "No user xKqLmZpT"],
    ["No user ann@example.com", "No user deadbeefcafe"],
    ["Rows 1, 2, 3 are bad", "Rows 4 are bad"],
    ["Late: Tue Jan 05 2027 10:00:00", "Late: Wed, 03 Feb 2027 11:00:00"],
    ["GET https://example.com/a?q=tea failed", "GET https://example.com/a?q=cake&page=2 failed"],
    ["items[0].sku is required, items[1].sku is required", "items[5].sku is required"],
    [
      `Unexpected token 'a', "a"b" is not valid JSON`,
      `Unexpected token ''', ..."{":'x"... is not valid JSON`,
    ],
  ])("%j and %j", (one, other) => {
    expect(fingerprint(one)).toBe(fingerprint(other));
  });

  const places = ["Lyon", "Kyoto", "New York", "São Paulo", "東京", "unknown", "Stoke-on-Trent", "L'Aquila"];
  describe.each(
    Object.entries({
      "an object": (place) => ({ id: 1, address: { lines: [place] } }),
      "a Map": (place) => new Map([["place", place]]),
      "a line of JSON": (place) => JSON.stringify({ id: 1, place }),
      "a line of CSV": (place) => `1,${place},x`,
      bytes: (place) => Buffer.from(`id=1&place=${place}`),
      "the value itself": (place) => place,
    }),
  )("where the message repeats a value of %s", (_, elementOf) => {
    test.each([
      (place) => `Bad place: ${place}`,
      (place) => `Bad place: ${place.toUpperCase()}.`,
      (place) => `No tax rate for "${place}" today`,
      (place) => `${place.replace("unknown", "")} has no tax rate`,
    ])("%s", (messageOf) => {
      expect(new Set(places.map((place) => fingerprint(messageOf(place), elementOf(place)))).size).toBe(1);
    });
  });

  test.each([
    [
      "a common word in a field",
      { status: "failed", grade: "a" },
      "fetch failed for a reason",
      {},
      "fetch failed for a reason",
    ],
    ["a key of a line", '{"price":null}', "It has no price", "{}", "It has no price"],
    [
      "a host from a URL",
      { url: "https://a.example/x" },
      "No host a.example",
      { url: "https://b.example" },
      "No host b.example",
    ],
    [
      "a number like a status",
      { id: 404 },
      "Request for order (404) is late",
      { id: 7 },
      "Request for order (7) is late",
    ],
    ["the element's JSON", { a: "tea" }, 'Bad {"a":"tea"}', { b: 1, c: "cake" }, 'Bad {"b":1,"c":"cake"}'],
  ])("despite %s", (_, element, message, otherElement, otherMessage) => {
    expect(fingerprint(message, element)).toBe(fingerprint(otherMessage, otherElement));
  });
});

describe("different causes", () => {
  test("by wording, type and code", () => {
    expectApart([
      "Order 7 has no price",
      "Order 7 has no items",
      errorWith("Order 7 has no price", { name: "RangeError" }),
      errorWith("Order 7 has no price", { code: 404 }),
      errorWith("Order 7 has no price", { code: 500 }),
      "db: duplicate key",
      "db: connection refused",
      "db\nread only",
      "db: AccessDeniedException",
      "db: ResourceNotFoundException",
      "Cannot read properties of undefined (reading 'city')",
      "Cannot read properties of undefined (reading 'price')",
      'violates unique constraint "orders_pkey"',
      'violates unique constraint "orders_email_key"',
      "订单7没有价格",
      "订单7没有地址",
    ]);
  });

  test("by step", () => {
    expect(fingerprint("Bad", 1, "Other")).not.toBe(fingerprint("Bad"));
  });

  test("where the element holds the whole message, or the status", () => {
    const messages = ["db: duplicate key", "db: connection refused"];
    expect(groups(messages.map((message) => fingerprint(message, { message })))).toEqual([0, 1]);
    expect(groups([404, 503].map((status) => fingerprint(`answered ${status}`, { status })))).toEqual([0, 1]);
  });

  test.each([
    (status) => `https://example.com/7 answered ${status}`,
    (status) => `Request failed with status code ${status}`,
    (status) => `HTTP ${status} for order 7`,
    (status) => `HTTP/1.1 ${status}`,
    (status) => `${status} from the shop`,
    (status) => `Geocoder responded with ${status}.`,
    (status) => `GET /orders/7 -> ${status}`,
    (status) => `The request was refused (${status})`,
    (status) => `Upstream: ${status}`,
    (status) => `Refused {"statusCode":${status}}`,
    (status) => errorWith("Refused", { status }),
    (status) => errorWith("Refused", { statusCode: `${status}` }),
    (status) => errorWith("Refused", { response: new Response(null, { status }) }),
    (status) => errorWith("Refused", { $metadata: { httpStatusCode: status } }),
    (status) => errorWith("Refused", { cause: errorWith("No", { status }) }),
    (status) => errorWith("Refused", { cause: new Error(`HTTP ${status}`) }),
  ])("by the status in %s", (errorOf) => {
    expect(groups([404, 503, 401, 503].map((status) => fingerprint(errorOf(status))))).toEqual([0, 1, 2, 1]);
  });

  test("by what made a fetch fail, and not by the port", async () => {
    async function listen(handle) {
      const server = createServer(handle).listen(0, "127.0.0.1");
      await once(server, "listening");
      onTestFinished(() => void server.close());
      return { server, url: `http://127.0.0.1:${server.address().port}/` };
    }
    const hangsUp = await listen((request) => request.socket.end());
    const garbles = await listen((request) => request.socket.end("nonsense\r\n\r\n"));
    const loops = await listen((_, response) => response.writeHead(302, { location: "/" }).end());
    const closed = [await listen(), await listen()];
    await Promise.all(closed.map(({ server }) => once(server.close(), "close")));
    const urls = [...closed, hangsUp, garbles, loops, { url: "nonsense://a" }].map(({ url }) => url);

    const { failures } = await CollectionComposer.of(urls)
      .map("Get", (url) => fetch(url))
      .getResult();
    expect(new Set(failures.map((failure) => failure.exceptionMessage))).toEqual(new Set(["fetch failed"]));
    expect(groups(failures.map((failure) => failure.fingerprint))).toEqual([0, 0, 2, 3, 4, 5]);
  });
});

describe("under a schema", () => {
  const item = z.object({ sku: z.string(), count: z.number() });
  const item3 = z3.object({ sku: z3.string(), count: z3.number() });
  const yupItem = yup.object({ sku: yup.string().required(), count: yup.number().required() });
  const inList = (bad, n) => ({ items: [...Array(n).fill({ sku: "a", count: 1 }), bad] });
  const underKey = (bad, n) => ({ items: { [["tea", "cake", "sku"][n]]: bad } });

  test.each([
    ["a Yup array", yup.object({ items: yup.array(yupItem) }), inList],
    ["a zod array", z.object({ items: z.array(item) }), inList],
    ["z.record", z.object({ items: z.record(z.string(), item) }), underKey],
    [
      "a wrapped z.record",
      z.lazy(() => z.object({ items: z.record(z.string(), item).optional() })).transform(String),
      underKey,
    ],
    ["a catchall", z.object({ items: z.object({}).catchall(item) }), underKey],
    ["zod 3's record", z3.object({ items: z3.record(item3).nullable() }).refine(Boolean), underKey],
    [
      "a record in an array",
      z.array(z.object({ items: z.record(z.string(), item) })),
      (bad, n) => [underKey(bad, n)],
    ],
  ])("one mistake in %s is one cause, and another field is another", async (_, schema, wrap) => {
    const elements = [
      wrap({ count: 1 }, 0),
      wrap({ count: 1 }, 1),
      wrap({ count: 1 }, 2),
      wrap({ sku: "a" }, 0),
    ];
    const { failures } = await CollectionComposer.of(elements).validate("Check", schema).getResult();
    expect(groups(failures.map((failure) => failure.fingerprint))).toEqual([0, 0, 0, 3]);
  });

  test("fields whose names differ by a digit are two causes", async () => {
    const { failures } = await CollectionComposer.of([{ line1: "a" }, { line2: "a" }])
      .validate("Check", z.object({ line1: z.string(), line2: z.string() }))
      .getResult();
    expect(groups(failures.map((failure) => failure.fingerprint))).toEqual([0, 1]);
  });
});

describe("a stored record", () => {
  const stored = (message, fields = {}) => ({
    ...Failure.from("Step", 1, new Error(message)).toJSON(),
    ...fields,
  });

  test("keeps its fingerprint", () => {
    expect(Failure.fromJSON(stored("answered 404", { fingerprint: "f00d" })).fingerprint).toBe("f00d");
  });

  test("without one gets it from its texts", () => {
    const prints = [
      stored("Bad place: Lyon", { inputElement: '{"place":"Lyon"}' }),
      stored("Bad place: Kyoto", { inputElement: '{"place":"Kyoto"}' }),
      stored("Bad place: none given"),
    ].map((record) => Failure.fromJSON({ ...record, fingerprint: undefined }).fingerprint);
    expect(groups(prints)).toEqual([0, 0, 2]);
  });

  test("of a plain sentence has the fingerprint that a new failure gets", () => {
    expect(fingerprint("Order 7 has no price")).toBe("04d9070a96e21817");
  });
});
