export { type FileDeadLetters, type FileDeadLettersOptions, fileDeadLetters } from "./file-dead-letters.ts";
export { type JsonLinesSink, type JsonLinesSinkOptions, jsonLinesSink } from "./json-lines-sink.ts";
export { type ReadLinesOptions, readLines } from "./read-lines.ts";
export { jobsOf } from "./ledger/file-ledger.ts";
export type { FileSink } from "./sinks/file-sink.ts";
export { type CsvSinkOptions, csvSink } from "./csv-sink.ts";
