import { existsSync, readFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { ledgerContract, queueContract, sinkContract } from "@spillway/core/testing";
import { describe, test } from "vitest";
import { csvSink, fileDeadLetters, jsonLinesSink } from "../src/index.ts";
import { collect, failure, scratchPath } from "./helpers.ts";

const outputs = { item: (id: number): unknown => ({ id, text: "é\n🌊" }), unstorable: { total: Number.NaN } };
const parseLines = (text: string) =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

const rowsIn = (path: string) => ({
  item: (id: number): unknown => ({ id }),
  unstorable: { other: 1 },
  stored: () =>
    parseLines(existsSync(path) ? readFileSync(path, "utf8").slice("id\n".length) : "").map((id) => ({ id })),
});

const suites = {
  "fileDeadLetters as a queue": queueContract(() => fileDeadLetters(scratchPath("new/folder/dead.jsonl"))),
  "fileDeadLetters as a sink": sinkContract(() => {
    const sink = fileDeadLetters(scratchPath());
    return { sink, item: (number) => failure(`${number}`), stored: () => collect(sink.read()) };
  }),
  "jsonLinesSink on a file": sinkContract(() => {
    const path = scratchPath("new/folder/out.jsonl");
    const stored = () => parseLines(existsSync(path) ? readFileSync(path, "utf8") : "");
    return { sink: jsonLinesSink(path), stored, ...outputs };
  }),
  "jsonLinesSink's ledger": ledgerContract(() => {
    const path = scratchPath("new/folder/out.jsonl");
    const stored = () => parseLines(existsSync(path) ? readFileSync(path, "utf8") : "");
    return { ledger: (options) => jsonLinesSink(path).ledger(options), outputs: { stored, ...outputs } };
  }),
  "fileDeadLetters's ledger": ledgerContract(() => {
    const queue = fileDeadLetters(scratchPath("new/folder/dead.jsonl"));
    return { ledger: (options) => queue.jobLedger(options), queue };
  }),
  "csvSink on a file": sinkContract(() => {
    const path = scratchPath("out.csv");
    return { sink: csvSink(path), ...rowsIn(path) };
  }),
  "csvSink's ledger": ledgerContract(() => {
    const path = scratchPath("out.csv");
    return { ledger: (options) => csvSink(path).ledger(options), outputs: rowsIn(path) };
  }),
  "jsonLinesSink on a stream": sinkContract(() => {
    let text = "";
    const stream = new PassThrough({ encoding: "utf8" }).on("data", (chunk) => (text += chunk));
    return { sink: jsonLinesSink(stream), stored: () => parseLines(text), ...outputs };
  }),
};

describe.each(Object.entries(suites))("%s", (_, cases) => {
  for (const { name, run } of cases) test(name, run);
});
