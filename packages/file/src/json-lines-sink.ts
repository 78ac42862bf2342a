import type { Writable } from "node:stream";
import { toJsonText } from "@spillway/core/adapter";
import { LF } from "./lines/join-lines.ts";
import { type FileSink, fileSink } from "./sinks/file-sink.ts";
import { encodeLines, type OutputFormat } from "./sinks/output-format.ts";

/** Options of {@link jsonLinesSink}. */
export interface JsonLinesSinkOptions {
  /** The sink's name in `context.sink`. By default its path, or `(stream)`. */
  readonly name?: string;
}

/** A sink of JSON Lines. */
export type JsonLinesSink<T> = FileSink<T>;

/**
 * Appends each output to a file or stream as one line of JSON. A write to a file resolves once it is synced, and a job
 * stores each output in it exactly once. An output that JSON would change or lose is refused, and so becomes a Failure
 * at `(output)`.
 *
 * @example
 * const outputs = jsonLinesSink("out/orders.jsonl");
 * await outputs.write([{ id: 1, total: 4.5 }]);
 * await outputs.close();
 */
export function jsonLinesSink<T = unknown>(
  output: string | URL | Writable,
  options: JsonLinesSinkOptions = {},
): JsonLinesSink<T> {
  return fileSink<T>(output, options.name, jsonLines);
}

const jsonLines: OutputFormat<unknown> = {
  encode: (outputs) => encodeLines(outputs, toJsonText),
  layout: () => null,
  setLayout() {},
  adopt: () => 0,
  heading: () => [],
  wholeRecords: (bytes) => bytes.lastIndexOf(LF) + 1,
  startsWithRecord(bytes) {
    try {
      JSON.parse(bytes.toString("utf8", 0, bytes.includes(LF) ? bytes.indexOf(LF) : bytes.length));
      return true;
    } catch {
      return false;
    }
  },
};
