// A job over files, for the crash tests.
import { obey } from "../../../../test-support/crashes/program.mjs";
import * as core from "@spillway/core";
import { csvSink, fileDeadLetters, jsonLinesSink, readRecords } from "@spillway/file";

const [input, output, queue] = process.argv.slice(2);
await obey(core, {
  source: readRecords(input),
  outputs: output.endsWith(".csv") ? csvSink(output) : jsonLinesSink(output),
  deadLetters: fileDeadLetters(queue),
});
