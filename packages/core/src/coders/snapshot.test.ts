import { ObjectId } from "bson";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cborCoder } from "./cbor-coder.ts";
import { jsonCoder } from "./json-coder.ts";
import { encodeSnapshot, restoreSnapshot, takeSnapshot, viewSnapshot } from "./snapshot.ts";

class Money {
  cents;
  constructor(cents) {
    this.cents = cents;
  }
  format() {
    return `${this.cents}c`;
  }
}

/** Changes everything in a value that can be changed. */
function wreck(value) {
  if (typeof value !== "object" || value === null) return;
  if (value instanceof Date) value.setTime(value.getTime() === 0 ? 1 : 0);
  else if (ArrayBuffer.isView(value))
    new Uint8Array(value.buffer, value.byteOffset, value.byteLength).fill(7);
  else if (value instanceof Map || value instanceof Set) {
    [...value.keys(), ...value.values()].forEach(wreck);
    value.clear();
  } else {
    Object.values(value).forEach(wreck);
    value.wrecked = true;
  }
}

describe("plain data", () => {
  test("stays as it was, whatever happens to the original or to an attempt's copy", () => {
    const anything = fc.anything({
      withBigInt: true,
      withDate: true,
      withMap: true,
      withSet: true,
      withNullPrototype: true,
      withSparseArray: true,
      withTypedArray: true,
    });
    fc.assert(
      fc.property(fc.clone(anything, 2), ([value, pristine]) => {
        const snapshot = takeSnapshot(value, undefined);
        wreck(value);
        wreck(restoreSnapshot(snapshot));
        expect(restoreSnapshot(snapshot)).toStrictEqual(pristine);
        expect(viewSnapshot(snapshot)).toStrictEqual(pristine);
        expect(encodeSnapshot(snapshot, cborCoder).bytes).toEqual(cborCoder.encode(pristine));
      }),
      { seed: 4, numRuns: 300 },
    );
  });

  test("keeps each kind of bytes, in memory of its own", () => {
    const make = () => [Buffer.from([1]), new Uint8Array([1]), new Uint8Array([1]).buffer];
    const value = make();
    const snapshot = takeSnapshot(value, undefined);
    value[0][0] = value[1][0] = new Uint8Array(value[2])[0] = 2;
    expect(restoreSnapshot(snapshot)).toStrictEqual(make());
  });

  test.each([2, 100])("keeps cycles and shared children among %i objects", (length) => {
    const root = { children: [] };
    root.children = Array.from({ length }, () => ({ root }));
    const copy = restoreSnapshot(
      takeSnapshot(Object.assign(root, { last: root.children.at(-1) }), undefined),
    );
    expect(copy).not.toBe(root);
    expect(copy.last).toBe(copy.children.at(-1));
    expect(copy.last.root).toBe(copy);
  });

  test("keeps a __proto__ key, the groups of a match, and functions", () => {
    const value = { parsed: JSON.parse('{"__proto__":{"a":1}}'), match: /(?<n>\d)/.exec("a1"), run: wreck };
    const snapshot = takeSnapshot(value, undefined);
    wreck(value);
    const copy = restoreSnapshot(snapshot);
    expect(JSON.stringify(copy.parsed)).toBe('{"__proto__":{"a":1}}');
    expect([{ ...copy.match.groups }, copy.match.index, copy.run]).toEqual([{ n: "1" }, 1, wreck]);
  });

  test("keeps non-enumerable fields, as they were and still hidden", () => {
    const tag = Symbol();
    const connection = new Money(1);
    const hidden = { tenant: { value: { id: 1 } }, connection: { value: connection } };
    const value = {
      row: Object.defineProperties({ id: 7 }, hidden),
      tagged: Object.defineProperty({}, tag, { value: 2 }),
    };
    const snapshot = takeSnapshot(value, undefined);
    value.row.tenant.id = 2;
    const { row, tagged } = restoreSnapshot(snapshot);
    expect([Object.keys(row), row.tenant, tagged[tag]]).toEqual([["id"], { id: 1 }, 2]);
    expect(row.connection).toBe(connection);
  });

  test("is not encoded until bytes are asked for", () => {
    let calls = 0;
    const coder = { ...jsonCoder, encode: (value) => (calls++, jsonCoder.encode(value)) };
    const snapshot = takeSnapshot({ a: 1 }, coder);
    expect(calls).toBe(0);
    expect(encodeSnapshot(snapshot, coder)).toEqual({ bytes: jsonCoder.encode({ a: 1 }), coder: "json" });
  });
});

describe("an instance", () => {
  test("with a coder, is encoded at once", () => {
    const coder = {
      name: "money",
      encode: (money) => new Uint8Array([money.cents]),
      decode: (bytes) => new Money(bytes[0]),
    };
    const money = new Money(5);
    const snapshot = takeSnapshot(money, coder);
    money.cents = 6;
    restoreSnapshot(snapshot).cents = 7;
    expect(restoreSnapshot(snapshot)).toStrictEqual(new Money(5));
    expect(viewSnapshot(snapshot)).toStrictEqual(new Money(5));
    expect(encodeSnapshot(snapshot, coder)).toEqual({ bytes: new Uint8Array([5]), coder: "money" });
  });

  test("has its methods on the next attempt, at any depth, though its coder drops classes", () => {
    const order = { prices: [new Money(5)], note: {} };
    const snapshot = takeSnapshot(order, jsonCoder);
    order.note = order.prices.pop();
    expect(restoreSnapshot(snapshot)).toStrictEqual({ prices: [new Money(5)], note: {} });
    expect(restoreSnapshot(snapshot).prices[0].format()).toBe("5c");
  });

  test("whose coder drops its conversions is copied for a retry, and has no bytes", () => {
    const id = "64b7f0c2a1b2c3d4e5f60718";
    const order = { _id: new ObjectId(id), total: 1 };
    const snapshot = takeSnapshot(order, cborCoder);
    order.total = 2;
    const { _id, total } = restoreSnapshot(snapshot);
    expect([String(_id), total]).toEqual([id, 1]);
    expect(encodeSnapshot(snapshot, cborCoder).error).toContain("an instance of ObjectId");
  });

  test.each([
    ["no coder", undefined, "an instance of Money"],
    ["a coder that changes it", jsonCoder, "element.price.cents would come back changed"],
  ])("with %s, goes on uncopied and has no bytes", (_name, coder, reason) => {
    const order = { price: new Money(Number.NaN) };
    const snapshot = takeSnapshot(order, coder);
    expect(restoreSnapshot(snapshot)).toBe(order);
    expect(viewSnapshot(snapshot)).toBe(order);
    expect(encodeSnapshot(snapshot, coder).error).toContain(reason);
  });
});
