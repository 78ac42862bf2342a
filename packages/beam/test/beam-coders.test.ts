import fc from "fast-check";
import { describe, expect, expectTypeOf, test } from "vitest";
import { beamCoders } from "../src/index.ts";

const { bytes, stringUtf8, varInt, varBigInt, varInt32, bool, double, kv, iterable, map, nullable, row } =
  beamCoders;
const { int8, int16, float } = beamCoders;
const hex = (text) => new Uint8Array(Buffer.from(text.replaceAll(" ", ""), "hex"));
const person = row({ id: varInt, name: nullable(stringUtf8), vip: bool });

describe("layout", () => {
  test.each([
    [bytes, hex("0708"), "0708", "02 0708"],
    [stringUtf8, "é!", "c3a921", "03 c3a921"],
    [stringUtf8, "\ufeff", "efbbbf", "03 efbbbf"],
    [varInt, 300, "ac02"],
    [varInt, -2, "feffffffffffffffff01"],
    [varInt, 2 ** 53 - 1, "ffffffffffffff0f"],
    [varInt, 2n ** 53n, "8080808080808010"],
    [varInt, -(2n ** 63n), "80808080808080808001"],
    [varBigInt, 300n, "ac02"],
    [varInt32, -2, "feffffff0f"],
    [int8, -128, "80"],
    [int16, -2, "fffe"],
    [int16, 258, "0102"],
    [float, Math.fround(-0.3), "be99999a"],
    [float, NaN, "7fc00000"],
    [row({ a: int8, b: int16, c: float }), { a: 127, b: -32768, c: 1 }, "03 00 7f 8000 3f800000"],
    [bool, true, "01"],
    [double, -2.5, "c004000000000000"],
    [kv(stringUtf8, stringUtf8), ["k", "v"], "016b 76", "016b 0176"],
    [iterable(stringUtf8), ["a", ""], "00000002 0161 00"],
    [map(stringUtf8, bool), new Map([["a", true]]), "00000001 0161 01"],
    [nullable(stringUtf8), null, "00"],
    [nullable(stringUtf8), "a", "01 61", "01 0161"],
    [nullable(nullable(bool)), false, "01 00"],
    [person, { id: 7, name: "a", vip: true }, "03 00 07 0161 01"],
    [person, { id: 7, name: null, vip: false }, "03 0102 07 00"],
  ])("$0.name of $1", (coder, value, outer, nested = outer) => {
    expect(coder.encode(value)).toStrictEqual(hex(outer));
    expect(coder.decode(hex(outer))).toStrictEqual(value);
    expect(coder.nested.encode(value)).toStrictEqual(hex(nested));
    expect(coder.nested.decode(hex(nested))).toStrictEqual(value);
  });

  test("reads an iterable of unknown length", () => {
    expect(iterable(varInt).decode(hex("ffffffff 02 0a0b 01 0c 00"))).toEqual([10, 11, 12]);
  });

  test("reads a negative 32-bit integer that was written as 64 bits", () => {
    expect(varInt32.decode(varInt.encode(-2))).toBe(-2);
  });

  test("marks nulls past a row's eighth field, and reads marks whose last zero bytes are left out", () => {
    const names = "abcdefghi".split("");
    const wide = row(Object.fromEntries(names.map((name) => [name, nullable(bool)])));
    const full = Object.fromEntries(names.map((name) => [name, true]));
    expect(wide.encode({ ...full, i: null })).toEqual(hex(`09 020001 ${"01".repeat(8)}`));
    expect(wide.decode(hex(`09 0101 ${"01".repeat(8)}`))).toEqual({ ...full, a: null });
  });

  test("reads a row that was written before a nullable field was appended", () => {
    const written = row({ id: varInt }).encode({ id: 1 });
    expect(row({ id: varInt, note: nullable(stringUtf8) }).decode(written)).toEqual({ id: 1, note: null });
  });

  test("drops the fields that were appended for a row's writer", () => {
    const newer = row({ id: varInt, note: nullable(stringUtf8), tags: nullable(iterable(bool)) });
    const older = row({ id: varInt });
    const full = { id: 1, note: "a", tags: [true] };
    expect(older.decode(newer.encode(full))).toEqual({ id: 1 });
    expect(kv(bool, older).decode(kv(bool, newer).encode([true, full]))).toEqual([true, { id: 1 }]);
    const empty = [1, 2].map((id) => ({ id, note: null, tags: null }));
    expect(iterable(older).decode(iterable(newer).encode(empty))).toEqual([{ id: 1 }, { id: 2 }]);
  });

  test("decoded bytes do not share the input's memory", () => {
    const input = Buffer.from([1, 2]);
    const decoded = bytes.decode(input);
    input.fill(0);
    expect(decoded).toStrictEqual(hex("0102"));
  });

  test("a name tells one shape from another", () => {
    expect(person.name).toBe("beam:row<id:varint,name:nullable<string_utf8>,vip:bool>");
    expect(kv(bytes, double).nested.name).toBe("beam:nested<kv<bytes,double>>");
  });

  test("a row's type follows its schema", () => {
    const decoded = person.decode(hex("03 0102 07 00"));
    expectTypeOf(decoded).toEqualTypeOf<{ id: number | bigint; name: string | null; vip: boolean }>();
    expect(Object.keys(decoded)).toEqual(["id", "name", "vip"]);
  });
});

describe("any coder, built at random", () => {
  const { shape } = fc.letrec((tie) => ({
    shape: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(
        [bytes, fc.uint8Array({ maxLength: 200, size: "max" })],
        [stringUtf8, fc.string({ unit: "binary" })],
        [varInt, fc.maxSafeInteger()],
        [varBigInt, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
        [varInt32, fc.integer()],
        [int8, fc.integer({ min: -128, max: 127 })],
        [int16, fc.integer({ min: -32768, max: 32767 })],
        [float, fc.float()],
        [bool, fc.boolean()],
        [double, fc.double()],
      ),
      tie("shape").map(([coder, values]) => [iterable(coder), fc.array(values, { maxLength: 3 })]),
      tie("shape").map(([coder, values]) => [nullable(coder), fc.option(values)]),
      fc.tuple(tie("shape"), tie("shape")).map(([a, b]) => [kv(a[0], b[0]), fc.tuple(a[1], b[1])]),
      fc
        .tuple(tie("shape"), tie("shape"))
        .map(([a, b]) => [row({ a: a[0], b: b[0] }), fc.tuple(a[1], b[1]).map(([a, b]) => ({ a, b }))]),
    ),
  }));
  const coderAndValue = shape.chain(([coder, values]) => fc.tuple(fc.constant(coder), values));
  const options = { seed: 7, numRuns: 300 };

  test("decodes what it encoded, in both contexts", () => {
    fc.assert(
      fc.property(coderAndValue, ([coder, value]) => {
        expect(coder.decode(coder.encode(value))).toStrictEqual(value);
        expect(coder.nested.decode(coder.nested.encode(value))).toStrictEqual(value);
      }),
      options,
    );
  });

  test("says so when nested bytes are cut short", () => {
    fc.assert(
      fc.property(coderAndValue, fc.nat(), ([{ nested }, value], cut) => {
        const whole = nested.encode(value);
        expect(() => nested.decode(whole.subarray(0, cut % whole.length))).toThrow(/truncated/);
      }),
      options,
    );
  });
});

describe("bad input", () => {
  test.each([
    [bytes.nested, "ffffffffffffffff7f 00", "truncated, with 1 left where at least 9223372036854775807"],
    [stringUtf8.nested, "ffffffff07 61", "truncated, with 1 left where at least 2147483647"],
    [stringUtf8.nested, "ffffffffffffffffff01", "a length of -1 is negative"],
    [iterable(bool), "7fffffff 01", "truncated, with 1 left where at least 2147483647"],
    [iterable(bool), "fffffffe", "a length of -2 is negative"],
    [iterable(bool), "ffffffff ffffffffff7f 01", "truncated"],
    [person, "03 ffffffff07", "truncated"],
    [iterable(person), "00000001 04 00 07 0161 01 01", "has 4 fields where its schema has 3"],
    [person, "03 0101 0161 01", 'the field "id" has no value'],
    [varInt, "ffffffffffffffffff02", "longer than 64 bits"],
    [varInt32, "8080808010", "longer than 32 bits"],
    [bool, "02", "expected 0 or 1 but found 2"],
    [bool, "0100", "at offset 1: 1 more follow the end"],
    [stringUtf8, "ff", "not UTF-8"],
  ])("$0.name refuses the bytes $1", (coder, text, reason) => {
    expect(() => coder.decode(hex(text))).toThrow(reason);
  });

  test.each([
    [varInt, 1.5, "expected a safe integer"],
    [varInt, 2 ** 53, "expected a safe integer"],
    [varInt, 2n ** 63n, "64-bit bigint"],
    [varInt32, 2 ** 31, "a 32-bit integer"],
    [int8, 128, "a signed integer of 8 bits"],
    [int16, 1.5, "a signed integer of 16 bits"],
    [float, 0.1, "Math.fround"],
    [double, "1", "expected a number but got string"],
    [bool, 1, "a boolean"],
    [bytes, [1], "a Uint8Array"],
    [stringUtf8, "\ud800", "lone surrogate"],
    [kv(bool, bool), [true, true, true], "a [key, value] pair"],
    [iterable(bool), new Set([true]), "an array"],
    [map(bool, bool), {}, "a Map"],
    [person, { id: 1 }, 'in field "vip", a Beam coder expected a boolean'],
  ])("$0.name refuses the value $1", (coder, value, reason) => {
    expect(() => coder.encode(value)).toThrow(reason);
  });

  test("refuses a part that is not a Beam coder, and a field that an object would move", () => {
    expect(() => iterable(stringUtf8.nested)).toThrow("must come from beamCoders");
    expect(() => row({ b: bool, 1: bool })).toThrow('cannot have a field "1"');
  });
});
