import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeCbor } from "./decode-cbor.ts";
import { encodeCbor } from "./encode-cbor.ts";
import { quickCbor } from "./quick-cbor.ts";

test("gives the library's bytes, which decode to the value", () => {
  const halves = fc.tuple(fc.integer({ min: -4096, max: 4096 }), fc.integer({ min: -26, max: 8 }));
  const values = [
    fc.string({ unit: "binary", maxLength: 300, size: "max" }),
    fc.string({ maxLength: 300, size: "max" }),
    fc.maxSafeInteger(),
    fc.integer({ min: -70_000, max: 70_000 }),
    fc.double(),
    fc.float(),
    halves.map(([digits, exponent]) => digits * 2 ** exponent),
    fc.date({ min: new Date(-(2 ** 44)), max: new Date(2 ** 44) }),
    fc.integer().map((seconds) => new Date(seconds * 1000)),
    fc.constantFrom(true, false, null, undefined, 23, 24, 255, 256, 65_535, 65_536, 2 ** 32 - 1, 2 ** 32),
  ];
  let written = 0;
  fc.assert(
    fc.property(
      fc.anything({ values, maxKeys: 3, key: fc.oneof(fc.string(), fc.constant("__proto__")) }),
      (value) => {
        const bytes = quickCbor(value);
        if (!bytes) return;
        written++;
        expect(Buffer.from(bytes).toString("hex")).toBe(
          Buffer.from(encodeCbor(value, false)).toString("hex"),
        );
        expect(decodeCbor(bytes)).toStrictEqual(value);
      },
    ),
    { seed: 6, numRuns: 3000 },
  );
  expect(written).toBeGreaterThan(2000);
});

const child = {};

test.each([
  ["a shared child", [child, child]],
  ["a hole", Object.assign([], { 1: 1 })],
  ["a lone surrogate", { text: "\ud800" }],
  ["a symbol key", { [Symbol()]: 1 }],
  ["a non-enumerable field", Object.defineProperty({}, "a", { value: 1 })],
  ["many numbers", Array(100_000).fill(0.1)],
  ["a long text", ["a".repeat(200_000)]],
])("leaves %s to the library", (_, value) => {
  expect(quickCbor(value)).toBeUndefined();
});

test("is not disturbed by a getter that encodes", () => {
  const value = {
    before: 1,
    get inner() {
      return quickCbor("other").length;
    },
  };
  expect(decodeCbor(quickCbor(value))).toEqual({ before: 1, inner: 6 });
});
