import { Decimal128, Long, ObjectId } from "bson";
import { describe, expect, test } from "vitest";
import { cborCoder } from "./cbor-coder.ts";
import { encodeElement } from "./encode-element.ts";
import { jsonCoder } from "./json-coder.ts";
import { MAX_BYTES } from "./limits.ts";
import { utf8Coder } from "./utf8-coder.ts";

class Money {
  cents = 5;
}
class Hidden {
  #cents = 5;
  get cents() {
    return this.#cents;
  }
}
class Rows extends Array {}

const nest = (levels) => Array.from({ length: levels }).reduce((child) => ({ child }), 0);
const reason = (text) => ({ error: expect.stringContaining(text) });

describe("keeps no bytes that would decode to something else", () => {
  test.each([
    [{ price: new Money() }, "an instance of Money"],
    [new Map([[1, new URL("https://example.com")]]), "an instance of URL"],
    [new Rows(), "an instance of Rows"],
    [[new RangeError("no")], "an instance of RangeError"],
    [new DataView(new ArrayBuffer(1)), "an instance of DataView"],
    [{ run() {} }, "a function"],
    [[Symbol()], "a symbol"],
    [{ [Symbol()]: 1 }, "a symbol"],
    ["\ud800", "lone surrogate"],
    [{ "\ud800": 1 }, "lone surrogate"],
  ])("by default, for %o", (value, text) => {
    expect(encodeElement(value)).toEqual(reason(text));
  });

  test.each([
    [{ items: [{ at: new Date(0) }] }, "element.items[0].at would come back changed"],
    [{ total: Number.NaN }, "element.total"],
    [{ tags: new Set([1]) }, "element.tags"],
    [[undefined], "element[0]"],
    [Object.assign([1], { index: 0 }), "element[index]"],
    [{ price: new Hidden() }, "element.price"],
    [{ a: 1n }, "BigInt"],
  ])("with jsonCoder, for %o", (value, text) => {
    expect(encodeElement(value, jsonCoder)).toEqual(reason(text));
  });

  test.each([
    ["adds a field", { a: 1 }, { a: 1, b: 2 }],
    ["drops a field", { a: 1, b: 2 }, { a: 1 }],
    ["adds an item", [1], [1, 2]],
    ["changes a byte", Buffer.from([1]), Buffer.from([2])],
    ["changes a date", new Date(1), new Date(2)],
    ["changes a flag", /a/g, /a/],
    ["changes an entry", new Map([[1, 1]]), new Map([[1, 2]])],
  ])("with a coder that %s", (_name, value, decoded) => {
    const coder = { name: "lossy", encode: () => new Uint8Array(), decode: () => decoded };
    expect(encodeElement(value, coder)).toEqual(reason('changed from "lossy"'));
  });

  class Priced {
    cents = 5;
    get euros() {
      return this.cents / 100;
    }
  }
  class Counted {
    name = "a";
    #count = 5;
    next() {
      return this.#count++;
    }
  }

  test.each([
    [{ _id: new ObjectId("64b7f0c2a1b2c3d4e5f60718") }, 'ObjectId would come back from "cbor" without its'],
    [[Decimal128.fromString("1.10")], "an instance of Decimal128"],
    [Long.fromNumber(7), "an instance of Long"],
    [new Priced(), "without its euros"],
    [new (class Dear extends Priced {})(), "without its euros"],
    [new Counted(), "without its private fields"],
    [Object.defineProperty({ id: 1 }, "tenant", { value: "a" }), "without its non-enumerable field tenant"],
  ])("with cborCoder, for what fields do not show (%#)", (value, text) => {
    expect(encodeElement(value, cborCoder)).toEqual(reason(text));
    expect(encodeElement(value, jsonCoder)).toHaveProperty("error");
    expect(encodeElement(value)).toHaveProperty("error");
  });

  test("with cborCoder, for an error", () => {
    expect(encodeElement(new Error("no"), cborCoder)).toEqual(reason("an instance of Error"));
  });
});

describe("a coder that was set", () => {
  test.each([[jsonCoder], [cborCoder]])("may drop prototypes: $name", (coder) => {
    const { bytes } = encodeElement({ price: new Money(), note: undefined }, coder);
    expect(coder.decode(bytes)).toEqual({ price: { cents: 5 } });
  });

  test("may reuse its buffer", () => {
    const buffer = Buffer.alloc(1);
    const coder = { name: "byte", encode: (n) => buffer.fill(n), decode: (bytes) => bytes[0] };
    const first = encodeElement(1, coder);
    encodeElement(2, coder);
    expect(first).toStrictEqual({ bytes: new Uint8Array([1]), coder: "byte" });
  });

  test.each([
    [new Error("out of range."), "out of range"],
    ["just text", "just text"],
    [undefined, "reading it threw"],
    [new Error("x".repeat(10_000)), "reading it threw"],
  ])("may throw (%#)", (thrown, text) => {
    const decode = () => {
      throw thrown;
    };
    expect(encodeElement("a", { ...utf8Coder, decode })).toEqual({
      error: `Cannot keep the element's bytes: ${text}.`,
    });
  });

  test("must give bytes", () => {
    expect(encodeElement("a", { ...utf8Coder, encode: String })).toEqual(reason("must return a Uint8Array"));
  });
});

describe("limits", () => {
  test("bytes are whole up to 64 MiB, and absent past it", () => {
    expect(encodeElement("a".repeat(MAX_BYTES)).bytes.length).toBe(MAX_BYTES);
    expect(encodeElement("a".repeat(MAX_BYTES + 1))).toEqual(reason("too large"));
    expect(encodeElement("a", { ...utf8Coder, encode: () => new Uint8Array(MAX_BYTES + 1) })).toEqual(
      reason("too large"),
    );
  });

  test("a thousand levels are kept, and no more", () => {
    expect(encodeElement(nest(1000))).toHaveProperty("bytes");
    expect(encodeElement(nest(1001)).error).toContain("too deep");
  });

  test("a shared child counts once in CBOR, and each time elsewhere", () => {
    const graph = Array.from({ length: 40 }).reduce((child) => [child, child], []);
    expect(encodeElement(graph).bytes.length).toBeLessThan(400);
    expect(encodeElement(graph, jsonCoder)).toEqual(reason("too large"));
  });
});
