// Bytes that Python Beam wrote, whole and nested. portable/write-cases.py makes the file.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { beamCoders } from "../src/index.ts";

const { bytes, stringUtf8, varInt, varInt32, int16, float, bool, double } = beamCoders;
const { kv, iterable, map, nullable, row } = beamCoders;
const { cases } = JSON.parse(readFileSync(new URL("python-cases.json", import.meta.url), "utf8"));
const written = (name) => cases[name].map((hex) => new Uint8Array(Buffer.from(hex, "hex")));

test.each([
  ["bytes", bytes, Uint8Array.of(0, 255, 128)],
  ["text", stringUtf8, "Kyōto 🌊"],
  ["empty text", stringUtf8, ""],
  ["a time", varInt, 1_700_000_000_000],
  ["a negative integer", varInt, -70_000],
  ["the largest integer", varInt, 2n ** 63n - 1n],
  ["a boolean", bool, true],
  ["a double", double, -0.1],
  ["infinity", double, Infinity],
  ["a pair", kv(stringUtf8, stringUtf8), ["team", "Lyon"]],
  ["a list", iterable(stringUtf8), ["a", "", "ç"]],
  ["null", nullable(stringUtf8), null],
  ["not null", nullable(stringUtf8), "a"],
  [
    "a row",
    row({ id: varInt, note: nullable(stringUtf8), tags: iterable(stringUtf8) }),
    { id: -70_000, note: null, tags: ["gift"] },
  ],
  [
    "a row with a map",
    row({ stock: map(stringUtf8, nullable(varInt)) }),
    { stock: new Map(Object.entries({ a: 1, b: null })) },
  ],
  ["a row of small numbers", row({ a: varInt32, b: int16, c: float }), { a: 70_000, b: -2, c: 0.5 }],
  ["a negative INT32", row({ n: varInt }), { n: -70_000 }],
])("%s is read and written as in Python", (name, coder, value) => {
  const [whole, nested] = written(name);
  expect([coder.decode(whole), coder.nested.decode(nested)]).toStrictEqual([value, value]);
  expect([coder.encode(value), coder.nested.encode(value)]).toStrictEqual([whole, nested]);
});

test("varInt32 reads Python's negative INT32 too", () => {
  expect(row({ n: varInt32 }).decode(written("a negative INT32")[0])).toEqual({ n: -70_000 });
});

test("a schema from before Python's last two fields reads its row", () => {
  expect(row({ id: varInt }).decode(written("a row")[0])).toEqual({ id: -70_000 });
});
