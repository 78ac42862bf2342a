import type { Source } from "@spillway/core";
import { type FileInput, fileSource } from "./file-source.ts";

/** Options of {@link readLines}. */
export interface ReadLinesOptions {
  /** What errors and `context.file` call a single file or a stream. By default its path, or `(stream)`. */
  readonly name?: string | undefined;
  /** How the text is encoded, such as `"windows-1252"` or `"utf-16le"`. By default UTF-8. */
  readonly encoding?: string | undefined;
}

/**
 * The lines of files or of a stream of bytes, each with `file` and `line` as its context. Blank lines are passed over,
 * and gzip is undone. A line that cannot be decoded, or is over 64 MiB, becomes a Failure at `(source)`.
 *
 * @example
 * const lengths = CollectionComposer.of(readLines("logs/*.log")).map("Measure", (line) => line.length);
 */
export function readLines(input: FileInput, { name, encoding }: ReadLinesOptions = {}): Source<string> {
  return fileSource(input, { format: "lines", name, encoding }) as Source<string>;
}
