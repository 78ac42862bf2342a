import { expect, test } from "vitest";
import { runRow } from "../harness/run-row.ts";
import type { Row } from "../harness/suite.ts";
import { timesAsFast, under } from "../harness/targets.ts";
import { fillPage } from "./fill-page.ts";
import { headlinesOf, headlineTable } from "./headlines.ts";
import { machineOf, suiteTables } from "./tables.ts";

async function measured(name: string, values: Record<string, number[]>, rest: Partial<Row> = {}) {
  const measure = async (contestant: string) => ({ value: values[contestant]!.shift()! });
  const contestants = Object.fromEntries(Object.keys(values).map((each) => [each, () => measure(each)]));
  return {
    name,
    result: await runRow({ name, unit: "ns/element", contestants, targets: [], ...rest }, 2, measure),
  };
}

const rows = [
  await measured("won", { Spillway: [90, 110], peer: [300, 300] }, { targets: [timesAsFast(2, "peer")] }),
  await measured(
    "size",
    { a: [1], b: [9] },
    { unit: "kB", maxRounds: 1, targets: ["a", "b"].map((subject) => under(5, { subject })) },
  ),
  await measured(
    "lost",
    { floor: [1, 1], Spillway: [100, 100], peer: [50, 50] },
    { targets: [timesAsFast(2, "peer")] },
  ),
  await measured("rate", { Spillway: [10, 30], peer: [25, 25] }, { unit: "elements/s" }),
  { name: "broken" },
];
const suite = { machine: "one", rows };

test("rows that fit together share a table, with each figure as a multiple of Spillway's", () => {
  expect(
    suiteTables(suite)
      .split("\n")
      .filter((line) => !line.includes("---")),
  ).toEqual([
    "| ns a record | floor | Spillway | peer |",
    "| won |  | 100 ±10% | 300 ±0% (3×) |",
    "| lost | 1 ±0% (0.01×) | 100 ±0% | 50 ±0% (0.5×) |",
    "",
    "| kB | a | b |",
    "| size | 1 | 9 |",
    "",
    "| records a second | Spillway | peer |",
    "| rate | 20 ±50% | 25 ±0% (1.25×) |",
    "",
    "Not measured: broken.",
  ]);
});

test("a headline says who is faster, in time or in rate, and a row that broke has none", async () => {
  const file = [
    await measured("lines", { Spillway: [116, 116], "readline loop": [100, 100] }),
    { name: "broken" },
  ];
  const redis = [await measured("stream", { Spillway: [95, 95], BullMQ: [10, 10] }, { unit: "elements/s" })];
  const suites = new Map([
    ["threads", { machine: "one", rows: file }],
    ["redis", { machine: "one", rows: redis }],
  ]);
  expect(headlineTable(headlinesOf(suites)).split("\n").slice(2)).toEqual([
    "| JSON Lines to JSON Lines | readline loop | 1.16× the time |",
    "| A Redis consumer with an output stream | BullMQ | 9.5× the speed |",
  ]);
});

test("results from two machines are refused", () => {
  const suites = new Map(Object.entries({ s: suite, t: { machine: "two", rows } }));
  expect(() => machineOf(suites)).toThrow("one machine, not 2");
});

test("filling a page replaces only what is between its markers", () => {
  const page = "a\n<!-- s -->\nold\n<!-- /s -->\nb";
  expect(fillPage(page, new Map([["s", "new"]]))).toBe("a\n<!-- s -->\n\nnew\n\n<!-- /s -->\nb");
  expect(() => fillPage(page, new Map([["t", ""]]))).toThrow('no place for "t"');
});
