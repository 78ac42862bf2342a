import fc from "fast-check";
import { expect, test } from "vitest";
import { toJsonText } from "./json-text.ts";
import { jsonTextCoder } from "./json-text-coder.ts";
import { parseJsonText } from "./parse-json-text.ts";

class Point {
  x = 1;
}
class Private {
  #x = 1;
  get x() {
    return this.#x;
  }
}

test("writes any JSON value as JSON.stringify does", () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => toJsonText(value) === JSON.stringify(value)),
    { seed: 1 },
  );
});

test.each([
  [{ a: 1, b: undefined }, '{"a":1}'],
  [{ at: new Date(0) }, '{"at":"1970-01-01T00:00:00.000Z"}'],
  [new Point(), '{"x":1}'],
  [new URL("https://example.com/"), '"https://example.com/"'],
  [{ id: 2n ** 64n, parts: [-1n, "2n"] }, '{"id":18446744073709551616,"parts":[-1,"2n"]}'],
  [7n, "7"],
  [Object.create(null), "{}"],
  [{ constructor: "x", toJSON: 1 }, '{"constructor":"x","toJSON":1}'],
])("accepts %o", (value, text) => {
  expect(toJsonText(value)).toBe(text);
});

test.each([
  [undefined, "undefined: found at output."],
  [{ id: 1n, total: Number.NaN }, "NaN: found at output.total."],
  [{ items: [{ price: Number.NaN }] }, "NaN: found at output.items[0].price."],
  [[1, undefined], "undefined: found at output[1]."],
  [{ a: -Infinity }, "-Infinity"],
  [{ a: new Map([[1, 2]]) }, "an instance of Map"],
  [new Set([1]), "an instance of Set"],
  [new Uint8Array(1), "an instance of Uint8Array"],
  [Object.assign(new Error("no"), { code: 1 }), "an instance of Error"],
  [{ a: Promise.resolve() }, "an instance of Promise"],
  [new Private(), "an instance of Private"],
  [new Date(Number.NaN), "an invalid Date"],
  [{ a() {} }, "a function"],
  [{ a: Symbol() }, "a symbol"],
  [{ toJSON: () => new Map() }, "an instance of Map"],
])("refuses %o", (value, reason) => {
  expect(() => toJsonText(value)).toThrow(`JSON cannot hold ${reason}`);
});

test("refuses a cycle", () => {
  const cycle: unknown[] = [];
  cycle.push(cycle);
  expect(() => toJsonText(cycle)).toThrow(/circular/);
  expect(() => toJsonText([1n, cycle])).toThrow(/circular/);
});

test.each([
  ["9007199254740991", 9007199254740991],
  ["-9007199254740993", -9007199254740993n],
  [
    "[9007199254740993.00, 9007199254740993.5, 1e21, 0.12345678901234567]",
    [9007199254740993n, 2 ** 53 + 2, 1e21, 0.12345678901234566],
  ],
  [
    String.raw`{"a\\":12345678901234567890,"b":"\" 12345678901234567890 1e400"}`,
    { "a\\": 12345678901234567890n, b: '" 12345678901234567890 1e400' },
  ],
  ['{"a":9007199254740993,"a":"9007199254740993"}', { a: "9007199254740993" }],
  ["9".repeat(400), 10n ** 400n - 1n],
])("reads %s", (text, value) => {
  expect(parseJsonText(text)).toEqual(value);
});

test("reads a large integer under __proto__, and 100,000 levels down", () => {
  expect(toJsonText(parseJsonText('{"__proto__":9007199254740993}'))).toBe('{"__proto__":9007199254740993}');
  let value = parseJsonText(`${"[".repeat(1e5)}9007199254740993${"]".repeat(1e5)}`);
  while (Array.isArray(value)) [value] = value;
  expect(value).toBe(9007199254740993n);
});

test.each([
  ['{"a":1e400}', "position 5 is beyond"],
  [`[-${"9".repeat(400)}.5]`, "position 1 is beyond"],
  ["1".repeat(1e6), "has over 4300 digits"],
])("refuses a number that it cannot hold (%#)", (text, reason) => {
  expect(() => parseJsonText(text)).toThrow(reason);
});

test("jsonTextCoder gives back large integers and large doubles, each as what it was", () => {
  const large = fc.bigInt({ min: 2n ** 53n });
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number || 0);
  fc.assert(
    fc.property(fc.array(fc.oneof(large, double, fc.string(), large.map(String))), (value) => {
      expect(jsonTextCoder.decode(jsonTextCoder.encode(value))).toEqual(value);
    }),
    { seed: 2 },
  );
});
