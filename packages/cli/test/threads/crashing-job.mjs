// A job over files for the crash tests. Each process runs it on other threads than the last, or on none.
import { fileURLToPath } from "node:url";
import { obey } from "../../../../test-support/crashes/program.mjs";
import * as core from "@spillway/core";
import { csvSink, fileDeadLetters, readRecords } from "@spillway/file";
import { threadsFor } from "../../dist/threads/start-threads.js";

const [input, output, queue] = process.argv.slice(2);
const parts = { source: readRecords(input), outputs: csvSink(output), deadLetters: fileDeadLetters(queue) };
const threads = [2, 1, 2, undefined, 3][JSON.parse(process.env.CRASH_ORDER).seed % 5];

export default await obey(
  core,
  parts,
  threadsFor({ module: fileURLToPath(import.meta.url), flags: { threads } }),
);
