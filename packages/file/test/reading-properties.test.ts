import { rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { SourceRecord } from "@spillway/core";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRecords } from "../src/index.ts";
import { scratchPath } from "./helpers.ts";
import { outcome, outcomesOf, recordsOf } from "./reading.ts";

// `npm run fuzz:reading` sets RUNS, and so gets a new seed each time.
const runs = Number(process.env.RUNS);
const settings = (numRuns: number) => (runs ? { numRuns: runs } : { numRuns, seed: 14 });
const timeout = runs ? 0 : undefined;

const text = fc.string({ unit: fc.constantFrom(...Array.from('ab1 é🌊,;|\t"\n\\]}'), "\r\n"), maxLength: 6 });
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });

async function* chunked(bytes: Buffer, lengths: number[]) {
  for (let at = 0, turn = 0; at < bytes.length; turn++)
    yield bytes.subarray(at, (at += lengths[turn % lengths.length]!));
}

const tables = fc.integer({ min: 2, max: 5 }).chain((width) => {
  const columns = Array.from({ length: width }, (_, n) => `c${n}`);
  const cells = fc
    .array(text, { minLength: width, maxLength: width })
    .filter((row) => row.join("").trim() !== "");
  const rows = fc.array(
    cells.map((row) => Object.fromEntries(row.map((cell, n) => [columns[n]!, cell]))),
    { maxLength: 30, size: "max" },
  );
  return fc
    .record({
      rows,
      delimiter: fc.constantFrom(",", ";", "\t", "|"),
      record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
      quoted: fc.boolean(),
      bom: fc.boolean(),
      eof: fc.boolean(),
    })
    .map(({ rows, ...options }) => ({
      format: "csv" as const,
      values: rows as unknown[],
      bytes: Buffer.from(stringify(rows, { ...options, columns, header: true, quoted_match: /[\r\n]/ })),
    }));
});

const values = fc.array(
  fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(fc.record({ id: text }))), {
    noNullPrototype: true,
  }),
  { maxLength: 12 },
);
const arrays = fc.tuple(values, fc.constantFrom(0, 2)).map(([values, indent]) => ({
  format: "json" as const,
  values: values as unknown[],
  bytes: Buffer.from(JSON.stringify(values, null, indent)),
}));
const jsonLines = values.map((values) => ({
  format: "jsonl" as const,
  values: values as unknown[],
  bytes: Buffer.from(values.map((value) => `${JSON.stringify(value)}\r\n`).join("")),
}));
const FORMATS = [
  ["CSV", tables],
  ["a JSON array", arrays],
  ["JSON Lines", jsonLines],
] as [string, fc.Arbitrary<{ format: "csv" | "json" | "jsonl"; values: unknown[]; bytes: Buffer }>][];

test.each(FORMATS)("reads %s the same wherever it is cut", { timeout }, async (_, files) => {
  const property = fc.asyncProperty(files, sizes, async ({ format, values, bytes }, lengths) => {
    expect(await outcomesOf(readRecords(chunked(bytes, lengths), { format }))).toEqual(values);
  });
  await fc.assert(property, settings(150));
});

test.each(FORMATS)("goes on in %s from any position", { timeout }, async (_, files) => {
  const path = scratchPath();
  const facts = (record: SourceRecord<unknown>) => [outcome(record), record.id, record.context];
  const property = fc.asyncProperty(files, fc.boolean(), async ({ format, values, bytes }, isPacked) => {
    rmSync(path, { force: true });
    writeFileSync(path, isPacked ? gzipSync(bytes) : bytes);
    const source = readRecords(path, { format });
    const all = await recordsOf(source);
    expect(all.map(outcome)).toEqual(values);
    for (const [done, { position }] of all.entries()) {
      const rest = await recordsOf(source, { from: JSON.parse(JSON.stringify(position)) });
      expect(rest.map(facts)).toEqual(all.slice(done + 1).map(facts));
    }
  });
  await fc.assert(property, runs ? { numRuns: Math.ceil(runs / 10) } : settings(15));
});

/** Each overwrites, inserts or deletes a byte. */
const harms = fc.array(
  fc.tuple(
    fc.nat(),
    fc.nat(1),
    fc.option(fc.oneof(fc.constantFrom(...Buffer.from('"\n,{}[]\\')), fc.nat(255))),
  ),
  { minLength: 1, maxLength: 6 },
);

function damaged(bytes: Buffer, from: number, changes: [number, number, number | null][]) {
  const list = [...bytes];
  for (const [place, removed, added] of changes) {
    list.splice(from + (place % (list.length - from + 1)), removed, ...(added === null ? [] : [added]));
  }
  return Buffer.from(list);
}

const lineCount = (text: string) => text.split("\n").length;

test("finds every line of damaged CSV in exactly one record or failure", { timeout }, async () => {
  const rows = fc.array(fc.tuple(text, text, text), { maxLength: 30, size: "max" });
  const property = fc.asyncProperty(rows, harms, sizes, async (rows, changes, lengths) => {
    const header = "x,y,z\n";
    const bytes = damaged(Buffer.from(header + stringify(rows)), header.length, changes);
    const options = { format: "csv", delimiter: ",", headerLine: 1 } as const;
    const lines = bytes.toString("latin1").split("\n");
    const holders = lines.map(() => 0);
    const records = await recordsOf(readRecords(chunked(bytes, lengths), options));
    for (const record of records) {
      const held =
        "error" in record ? record.coder!.text!.of(record.bytes!) : Object.values(record.value).join();
      for (let n = 0; n < lineCount(held); n++) holders[Number(record.context!.line) - 1 + n]!++;
    }
    const isAccounted = (line: string, n: number) =>
      holders[n] === 1 || (holders[n] === 0 && /^[,"\s]*$/.test(line));
    expect(lines.filter((line, n) => n > 0 && !isAccounted(line, n))).toEqual([]);
    expect(await outcomesOf(readRecords(chunked(bytes, [bytes.length]), options))).toEqual(
      records.map(outcome),
    );
  });
  await fc.assert(property, settings(300));
});

test.each(FORMATS.slice(1))(
  "finds every byte of %s that is damaged, or stops",
  { timeout },
  async (_, files) => {
    const property = fc.asyncProperty(files, harms, sizes, async ({ format, bytes }, changes, lengths) => {
      const input = damaged(bytes, 0, changes);
      const found: Uint8Array[] = [];
      try {
        for await (const batch of readRecords(chunked(input, lengths), { format }).batches()) {
          found.push(...batch.map((record) => record.bytes!));
        }
      } catch (error) {
        expect((error as Error).message).toMatch(/^Cannot read \(stream\): it /);
        return;
      }
      const essence = (bytes: Buffer) => bytes.toString("latin1").replace(/[ \t\r\n,]/g, "");
      const held = essence(Buffer.concat(found));
      expect(format === "json" ? `[${held}]` : held).toBe(essence(input));
    });
    await fc.assert(property, settings(300));
  },
);
