import { appendFileSync, copyFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { sourceContract } from "@spillway/core/testing";
import { describe, expect, test } from "vitest";
import { fileFormats, readLines, readRecords } from "../src/index.ts";
import { outcome, plain, recordsOf, saved } from "./reading.ts";

const rows = Array.from({ length: 6000 }, (_, n) => ({ user: `usér ${n}`, password: `secret-${n}` }));
const csv = `user;password\n${rows.map(({ user, password }) => `${user};${password}\n`).join("")}`;
const FILES: [string, string | Buffer, object?][] = [
  ["a.csv", csv],
  ["a.csv.gz", gzipSync(csv)],
  ["a.tsv", Buffer.from(csv, "utf16le"), { encoding: "utf-16le" }],
  ["a.jsonl", rows.map((row) => JSON.stringify(row)).join("\n")],
  ["a.json", JSON.stringify({ rows }, null, 1), { at: "rows" }],
];

describe.each(FILES)("%s", (name, content, options) => {
  const subject = () => {
    const path = saved(content, name);
    return { source: () => readRecords(path, options), values: rows };
  };
  for (const { name, run } of sourceContract<unknown>(subject)) test(name, run);

  test("is read again by its locators, in any order", async () => {
    const records = await recordsOf(subject().source());
    for (const indexes of [[0, 1, 3000], [5999, 2999, 5000], [7]]) {
      const wanted = indexes.map((index) => records[index]!);
      const found = await fileFormats.reread(wanted.map(({ locator }) => locator!));
      expect(found.map((record) => plain(record!))).toEqual(wanted.map(plain));
    }
  });
});

async function located(content: string, name = "a.csv") {
  const path = saved(content, name);
  const locators = (await recordsOf(readRecords(path))).slice(0, 2).map(({ locator }) => locator!);
  const again = async () => (await fileFormats.reread(locators)).map((record) => record && outcome(record));
  return { path, locators, again };
}

test("finds a record after an append, and in a copy of its file", async () => {
  const { path, again } = await located(csv);
  appendFileSync(path, "more;rows\n");
  expect(await again()).toEqual(rows.slice(0, 2));
  copyFileSync(path, `${path}.copy`);
  renameSync(`${path}.copy`, path);
  expect(await again()).toEqual(rows.slice(0, 2));
});

test.each([
  ["that has changed", csv.replace("secret-1\n", "secret-x\n"), [rows[0], undefined]],
  ["that has grown", csv.replace("secret-1\n", "secret-11\n"), [rows[0], undefined]],
  ["whose header has changed", csv.replace("user;password", "password;user"), [undefined, undefined]],
  ["whose file is cut short", csv.slice(0, 20), [undefined, undefined]],
  ["whose file is no table now", "<html>\n", [undefined, undefined]],
])("gives nothing for a record %s", async (_, changed, expected) => {
  const { path, again } = await located(csv);
  writeFileSync(path, changed);
  expect(await again()).toEqual(expected);
});

test("gives nothing for a file that is gone, or for another source's locator", async () => {
  const { path, again } = await located(csv);
  rmSync(path);
  expect(await again()).toEqual([undefined, undefined]);
  expect(await fileFormats.reread(["17-0", "file:{}", "file:null"])).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("gives a malformed row again as it was", async () => {
  const { again } = await located('a,b\nx,"y\nv,w\n');
  expect(await again()).toEqual(["line 2: The quote that opens cell 2 is never closed.", { a: "v", b: "w" }]);
});

test("a locator cannot be worked out from a guess of its record", async () => {
  const checks = async () => {
    const [record] = await recordsOf(readLines(saved("password=hunter2\n")));
    return record!.locator!.replace(/"path":"[^"]*"/, "");
  };
  expect(await checks()).not.toBe(await checks());
});
