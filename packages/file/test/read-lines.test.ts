import { appendFileSync } from "node:fs";
import { dirname } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readLines } from "../src/index.ts";
import { collect, scratchPath } from "./helpers.ts";
import { plain, saved } from "./reading.ts";

const MIB = 1024 * 1024;

const records = async (...args: Parameters<typeof readLines>) =>
  (await collect(readLines(...args).batches())).flat().map(plain);
const values = async (...args: Parameters<typeof readLines>) =>
  (await records(...args)).map((record) => ("value" in record ? record.value : String(record.error)));

test("gives each line with its file and number", async () => {
  const file = saved("a\n\n b \n");
  const expected = [
    { value: "a", context: { file, line: 1 } },
    { value: " b ", context: { file, line: 3 } },
  ];
  expect(await records(file)).toEqual(expected);
  expect(await records(pathToFileURL(file))).toEqual(expected);
});

test.each([
  ["a byte order mark", "\ufeffé\nb\n"],
  ["CRLF", "é\r\nb\r\n"],
  ["CRLF converted twice", "é\r\r\nb\r\r\n"],
  ["blank lines", "\n \t\r\né\n\n\nb\n\n "],
  ["no last newline", "é\nb"],
  ["CR alone", "é\rb\r"],
  ["gzip", gzipSync("é\nb\n")],
  ["the marks of two joined files", "\ufeffé\r\n\ufeffb\r\n"],
])("reads the same with %s", async (_, text) => {
  expect(await values(saved(text))).toEqual(["é", "b"]);
});

test.each(["", "\ufeff", "\r\n"])("finds no lines in %j", async (text) => {
  expect(await values(saved(text))).toEqual([]);
});

test("ends lines only at LF", async () => {
  expect(await values(saved("a\u2028b\u0085c\rd\ne"))).toEqual(["a\u2028b\u0085c\rd", "e"]);
});

test("reads the same wherever a stream is cut, even if it reuses its buffer", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "€", "🌊", "\ufffd"), minLength: 1 });
  const property = fc.asyncProperty(fc.array(line), fc.integer({ min: 1, max: 9 }), async (lines, size) => {
    const bytes = Buffer.from(`\ufeff${lines.join("\r\n")}`);
    async function* chunks() {
      const reused = new Uint8Array(size);
      for (let at = 0; at < bytes.length; at += size) yield reused.subarray(0, bytes.copy(reused, 0, at));
    }
    expect(await values(chunks())).toEqual(lines);
  });
  await fc.assert(property, { seed: 1 });
});

test.each([
  ["Latin-1", [0x63, 0x61, 0x66, 0xe9]],
  ["a start like a byte order mark", [0xff, 0xfe, 0x41]],
])("reports a line with %s, with its bytes, and goes on", async (_, bytes) => {
  const file = saved(Buffer.from([...bytes, 0x0a, 0x62]));
  expect(await records(file)).toEqual([
    {
      error: expect.objectContaining({
        message: expect.stringMatching(/^The line is not valid UTF-8.*`encoding`/),
      }),
      bytes: Uint8Array.from(bytes),
      context: { file, line: 1 },
    },
    { value: "b", context: { file, line: 2 } },
  ]);
});

test("takes a line of 64 MiB, reports a longer one, and goes on", async () => {
  const long = Buffer.alloc(64 * MIB, "x");
  const chunks = [long, Buffer.from("\n"), long, Buffer.from("x\nlast")];
  const [first, ...rest] = await records(Readable.from(chunks), { name: "input" });
  expect((first as { value: string }).value.length).toBe(64 * MIB);
  expect(rest).toMatchObject([
    { error: { message: expect.stringContaining("over 64 MiB") }, context: { file: "input", line: 2 } },
    { value: "last", context: { line: 3 } },
  ]);
});

test.each([
  ["UTF-16", Buffer.from("\ufeff{}\r\n{}\r\n", "utf16le")],
  ["UTF-16", Buffer.from("\ufeff地震\n", "utf16le").swap16()],
  ["UTF-16", Buffer.from("\ufeff地震\n", "utf16le")],
  ["UTF-16", Buffer.from("{}\n{}\n", "utf16le")],
])("refuses a whole file, naming %s", async (cause, bytes) => {
  const path = saved(bytes);
  await expect(records(path)).rejects.toThrow(new RegExp(`^Cannot read ${path}: .*${cause}`));
});

test("names the path and the cause when it cannot read", async () => {
  const path = scratchPath();
  await expect(records(path)).rejects.toMatchObject({
    code: "ENOENT",
    message: expect.stringContaining(`Cannot read ${path}: ENOENT: no such file`),
  });
  await expect(records(dirname(path))).rejects.toThrow("it matches no file");
  await expect(records(Readable.from(["text"]))).rejects.toThrow("Pass a stream of bytes");
  expect(() => readLines("")).toThrow("Expected the path of a file");
  expect(() => readLines(undefined as never)).toThrow("Expected the path of a file");
});

test("stops where the file ended when reading began", async () => {
  const path = saved("line\n".repeat(200_000));
  let count = 0;
  for await (const batch of readLines(path).batches()) {
    count += batch.length;
    appendFileSync(path, "more\n");
  }
  expect(count).toBe(200_000);
});

test("gives a slow stream's lines as they come, and lets go of it on abort", async () => {
  const stream = new PassThrough();
  const stop = new AbortController();
  const batches = readLines(stream).batches({ signal: stop.signal }) as AsyncGenerator;
  stream.write("first\nunfinis");
  expect((await batches.next()).value.map(plain)).toEqual([
    { value: "first", context: { file: "(stream)", line: 1 } },
  ]);
  const waiting = batches.next();
  stop.abort("enough");
  await expect(waiting).rejects.toBe("enough");
  expect(stream.destroyed).toBe(true);
});
