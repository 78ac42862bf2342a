import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { bytesCoder } from "../coders/bytes-coder.ts";
import { utf8Coder } from "../coders/utf8-coder.ts";
import { errorChain, Failure, reviseFailure } from "./failure.ts";
import { SerializableError } from "./serializable-error.ts";

class PriceError extends Error {}

const stored = (failure: Failure) => Failure.fromJSON(JSON.parse(JSON.stringify(failure)));
const textOf = (element: unknown) => Failure.from("Step", element, "Bad").inputElement;

describe("a failure made by hand", () => {
  test("has the step, the element's text and the error", () => {
    const error = new PriceError("No price");
    expect(Failure.from("Price", { id: 7 }, error)).toMatchObject({
      id: expect.stringMatching(/^[\da-f]{32}$/),
      pipelineStep: "Price",
      inputElement: '{"id":7}',
      originElement: null,
      exception: error,
      exceptionType: "PriceError",
      exceptionMessage: "No price",
      stackTrace: error.stack,
      timestamp: expect.any(Date),
      attempts: 1,
      context: {},
      inputElementBytes: null,
    });
  });

  test("has an id of its own", () => {
    expect(new Set(Array.from({ length: 1000 }, () => Failure.from("Step", 1, "Bad").id)).size).toBe(1000);
  });

  test("cannot be changed, also through its date or its record", () => {
    const failure = Failure.from("Step", 1, new Error("Bad", { cause: "First" }));
    const before = JSON.stringify(failure);
    expect(() => Object.assign(failure, { attempts: 2 })).toThrow(TypeError);
    expect(() => Object.assign(failure.context, { line: 2 })).toThrow(TypeError);
    failure.timestamp.setTime(0);
    Object.assign(failure.toJSON().exceptionDetails!.cause!, { message: "Changed" });
    expect(JSON.stringify(failure)).toBe(before);
  });

  test("takes and drops bytes, and stays the same failure", () => {
    const plain = Failure.from("Step", "é", new Error("Bad"));
    const encoded = plain.withEncodedInputElement("é", utf8Coder);
    expect(encoded).toMatchObject({
      id: plain.id,
      inputElementCoder: utf8Coder.name,
      exception: plain.exception,
    });
    expect([...encoded.inputElementBytes!]).toEqual([0xc3, 0xa9]);
    expect(encoded.withoutEncodedElements().toJSON()).toEqual(plain.toJSON());
  });

  test("says why bytes are missing, until it gets some", () => {
    const failure = Failure.from("Step", "", "Bad").withEncodedInputElement("\ud800", utf8Coder);
    expect(failure).toMatchObject({
      inputElementBytes: null,
      encodingError: expect.stringMatching(/^Input: /),
    });
    expect(failure.withEncodedInputElement("", utf8Coder).encodingError).toBeNull();
  });

  test("logs byte counts, and neither bytes nor the live error", () => {
    const error = Object.assign(new Error("Bad"), { request: "private" });
    const logged = inspect([Failure.from("Step", "", error).withEncodedInputElement("private", utf8Coder)]);
    expect(logged).toContain("inputElementBytes: '7 bytes'");
    expect(logged).not.toContain("private");
  });

  test("can be revised by another copy of the library", async () => {
    vi.resetModules();
    const other = await import("./failure.ts");
    expect(other.Failure).not.toBe(Failure);
    const failure = other.Failure.from("Step", 1, new Error("Bad", { cause: "First" }));
    expect(reviseFailure(failure, { attempts: 2 }).toJSON()).toEqual({ ...failure.toJSON(), attempts: 2 });
    expect(errorChain(failure).cause?.message).toBe("First");
  });
});

describe("an element's text", () => {
  test("is the JSON of plain data, and a string itself", () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
        expect(textOf(value)).toBe(typeof value === "string" ? value : JSON.stringify(value));
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  const cycle: unknown[] = [];
  cycle.push(cycle);
  const shared = { a: 1 };
  class Point {
    x = 1;
  }
  class Money {
    toString() {
      return "5 EUR";
    }
  }

  test.each<[unknown, string]>([
    [{ at: new Date(0), gone: undefined }, '{"at":"1970-01-01T00:00:00.000Z"}'],
    [{ message: "A log line", stack: "web", level: 3 }, '{"message":"A log line","stack":"web","level":3}'],
    [
      JSON.parse('{"__proto__":1,"constructor":2,"toString":3}'),
      '{"__proto__":1,"constructor":2,"toString":3}',
    ],
    [[shared, shared], '[{"a":1},{"a":1}]'],
    [new Money(), "5 EUR"],
    [new Point(), 'Point {"x":1}'],
    [[1n, NaN, undefined, Symbol("s"), textOf], "[1n,NaN,undefined,Symbol(s),[Function textOf]]"],
    [new Map([["a", new Set([1, 2])]]), 'Map {"a" => Set {1,2}}'],
    [Buffer.from("héllo"), 'Buffer(6) "héllo"'],
    [new Uint8Array(20).fill(1), "Uint8Array(20) [1,1,1,1,1,1,1,1…[truncated]]"],
    [cycle, "[[Circular]]"],
  ])("is readable: case %#", (element, text) => {
    expect(textOf(element)).toBe(text);
  });

  test("comes from the given function, unless that fails", () => {
    const textWith = (toText: () => unknown) =>
      Failure.from("Step", [1], "Bad", toText as never).inputElement;
    expect([() => "One", () => 1, () => JSON.parse("{")].map(textWith)).toEqual(["One", "[1]", "[1]"]);
  });

  test("is whole up to 256 KiB, and then cut between characters and marked", () => {
    expect(textOf("a".repeat(256 * 1024))).toHaveLength(256 * 1024);
    const fields = { a: "a".repeat(200_000), b: Array(20_000).fill(1) };
    expect(textOf(fields)).toBe(JSON.stringify(fields));
    expect(textOf("😀".repeat(70_000))).toMatch(/^(?:😀)+…\[truncated]$/);
  });
});

describe("the error", () => {
  test("has a trace without the source of a module that ran from a data URL", async () => {
    const source = 'export function price() { throw new Error("No rate"); } // hunter2';
    const { price } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const { stackTrace } = Failure.from("Price", 1, await (async () => price())().catch((error) => error));
    expect(stackTrace).toMatch(/^Error: No rate\n +at \S*price \(data:…/);
    expect(stackTrace).not.toContain("hunter2");
  });

  test.each<[unknown, string, string]>([
    [Object.assign(new PriceError("Bad"), { name: "Named" }), "Named", "Bad"],
    [runInNewContext("new TypeError('Far')"), "TypeError", "Far"],
    [new DOMException("Stopped", "AbortError"), "AbortError", "Stopped"],
    ["Just text", "string", "Just text"],
    [undefined, "undefined", "undefined"],
    [{ status: 500 }, "Object", '{"status":500}'],
  ])("has a type and a message: case %#", (thrown, exceptionType, exceptionMessage) => {
    expect(Failure.from("Step", 1, thrown)).toMatchObject({ exceptionType, exceptionMessage });
  });

  test("keeps its code, members and causes, in the trace and once read back", () => {
    const root = Object.assign(new RangeError("Refused"), { code: "ECONNREFUSED" });
    const error = new PriceError("No price", { cause: new AggregateError([root, "Text"], "All failed") });
    const failure = stored(Failure.from("Step", 1, error));
    expect(failure.stackTrace).toMatch(
      /No price.*Caused by: AggregateError.*Refused.*code: ECONNREFUSED.*Text/s,
    );
    expect(failure.exception).toBeInstanceOf(SerializableError);
    expect(failure.exception).toMatchObject({
      name: "PriceError",
      message: "No price",
      stack: error.stack,
      cause: {
        errors: [{ name: "RangeError", code: "ECONNREFUSED", stack: root.stack }, { message: "Text" }],
      },
    });
  });

  test("keeps its frames when its message is cut", () => {
    const { stackTrace } = Failure.from("Step", 1, new Error("a".repeat(1e6)));
    expect(stackTrace).toMatch(/^Error: a+…\[truncated]\n +at .*failure\.test\.ts/);
  });
});

describe("the JSON record", () => {
  const record = Failure.from("Step", 1, "Bad").toJSON();

  test("round-trips any element, thrown value and bytes", () => {
    const anything = fc.anything({
      withBigInt: true,
      withMap: true,
      withSet: true,
      withTypedArray: true,
      withDate: true,
    });
    fc.assert(
      fc.property(
        anything,
        anything,
        fc.uint8Array({ maxLength: 20_000, size: "max" }),
        (element, cause, bytes) => {
          const failure = Failure.from("Step", element, new Error("Bad", { cause })).withEncodedInputElement(
            bytes,
            bytesCoder,
          );
          expect(failure.toJSON().inputElementBytes).toBe(Buffer.from(bytes).toString("base64"));
          const readBack = stored(failure);
          expect(readBack.toJSON()).toEqual(failure.toJSON());
          expect(readBack.timestamp).toEqual(failure.timestamp);
        },
      ),
      { seed: 3, numRuns: 100 },
    );
  });

  test("refuses a newer version by name", () => {
    expect(() => Failure.fromJSON({ version: 2 })).toThrow(/version 2.*Upgrade/);
  });

  test.each([
    { id: 5 },
    { pipelineStep: undefined },
    { timestamp: "2024-01-01T00:00:00" },
    { attempts: 1.5 },
    { fannedOut: "yes" },
    { context: { nested: {} } },
    { inputElementBytes: "not base64!", inputElementCoder: "utf8" },
    { originElementBytes: "AA==" },
    { exceptionDetails: { stackLength: 1, cause: {} } },
  ])("names the field that is wrong in %j", (wrong) => {
    expect(() => Failure.fromJSON({ ...record, ...wrong })).toThrow(Object.keys(wrong)[0]);
  });

  test("refuses what is no record", () => {
    expect(() => Failure.fromJSON(JSON.stringify(record))).toThrow("JSON.parse");
    expect(() => Failure.fromJSON(null)).toThrow("Not a Failure record");
  });
});
