import { openSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import type { Chunk, Source, SourceRecord } from "@spillway/core";
import type { ReadRecordsOptions } from "@spillway/file";
import type { InputFlags } from "../arguments/options.ts";
import { STANDARD } from "../arguments/paths.ts";
import { pathProblem } from "../path-problem.ts";
import { statOf } from "../stat-of.ts";
import { note } from "../terminal/streams.ts";
import { UsageError } from "../usage-error.ts";
import { hintForLine, hintForPaths } from "./format-hint.ts";
import { read, readOptions } from "./read-options.ts";

type Batches = ReturnType<Source<unknown>["batches"]>;
type Batch = readonly SourceRecord<unknown>[];

/** What `run` reads with flags: files, or one stream. It keeps the place reached, for a run that cannot resume. */
export class RunInput {
  readonly source: Source<unknown>;
  readonly noun: "line" | "record";
  readonly isStream: boolean;
  /** A pipe cannot be read again, so what has been taken from it must be finished. `end` stops it, not the job. */
  readonly isPipe: boolean;
  readonly #ending = new AbortController();
  readonly #isOneFile: boolean;
  #wantsHint: boolean;
  /** The batches from the one that holds the last record done, and how many records came before them. */
  readonly #recent: (Batch | Chunk)[] = [];
  #before = 0;
  #last: ReturnType<Chunk["at"]> | undefined;

  /** Once a job `hasRun`, only its source can tell a mistyped path from a file that was read and cleared away. */
  constructor(paths: readonly string[], flags: InputFlags, hasRun: boolean) {
    const options = readOptions(flags);
    const kinds = paths.map((path) => kindOf(path, hasRun));
    this.isPipe = kinds.includes("pipe");
    this.isStream = this.isPipe || paths.includes(STANDARD);
    this.#isOneFile = paths.length === 1 && kinds[0] !== "several";
    this.noun = options.format === "lines" ? "line" : "record";
    if (this.isStream && paths.length > 1)
      throw new UsageError("A pipe or standard input must be the only --input.");

    const hint = flags.format === undefined ? hintForPaths(paths) : undefined;
    if (hint) note(hint);
    this.#wantsHint = flags.format === undefined && !hint;
    const reader = this.isStream ? this.#readStream(paths[0]!, options) : read(paths, options);
    this.source = this.#tracking(reader);
  }

  /** Ends a pipe after each whole record that has been taken from it. */
  end(): void {
    this.#ending.abort();
  }

  /** Notes how many records are done. */
  reach(count: number): void {
    while (this.#recent.length > 1 && count > this.#before + this.#recent[0]!.length)
      this.#before += this.#recent.shift()!.length;
    if (count > this.#before) this.#last = this.#recent[0]?.at(count - this.#before - 1) ?? this.#last;
  }

  /** The place of the last record that is done. */
  describePlace(): string {
    const { file, line = 0 } = (this.#last?.context ?? {}) as { file?: string; line?: number };
    const place =
      this.noun === "line" || !this.#last ? `line ${line}` : `the record that starts on line ${line}`;
    return `The input is done up to ${place}${this.#isOneFile || !file ? "" : ` of ${file}`}.`;
  }

  #readStream(path: string, options: ReadRecordsOptions): Source<unknown> {
    // Read as a file, an idle pipe would block a thread, which Node waits for before it exits.
    const stream =
      path === STANDARD ? process.stdin : new Socket({ fd: openSync(path, "r"), writable: false });
    const name = path === STANDARD ? "(stdin)" : path;
    return read(this.isPipe ? chunksUntil(stream, this.#ending.signal) : stream, { ...options, name });
  }

  #tracking(reader: Source<unknown>): Source<unknown> {
    const resume = reader.resume?.bind(reader);
    return {
      ...reader,
      batches: (options) => this.#track(reader.batches(options)),
      ...(resume && {
        resume: async (request) => {
          const rest = await resume(request);
          const batches = rest.batches.bind(rest);
          rest.batches = (options) => this.#track(batches(options));
          const chunks = rest.chunks!.bind(rest);
          rest.chunks = (options) => this.#trackChunks(chunks(options), reader);
          return rest;
        },
      }),
    };
  }

  async *#track(batches: Batches): AsyncGenerator<Batch, void> {
    try {
      for await (const batch of batches) {
        if (this.#wantsHint) this.#hintAt(batch);
        this.#recent.push(batch);
        yield batch;
      }
    } catch (error) {
      if (!this.#ending.signal.aborted) throw error;
    }
  }

  async *#trackChunks(chunks: AsyncIterable<Chunk>, reader: Source<unknown>): AsyncGenerator<Chunk, void> {
    for await (const chunk of chunks) {
      if (this.#wantsHint) for (const batch of reader.recordsOf!(chunk.data, 0, 1)) this.#hintAt(batch);
      this.#recent.push(chunk);
      yield chunk;
    }
  }

  #hintAt([first]: Batch): void {
    const hint = first && "value" in first && hintForLine(String(first.value));
    this.#wantsHint = !first;
    if (hint) note(hint);
  }
}

function kindOf(path: string, mayBeGone: boolean): "file" | "pipe" | "several" {
  if (path === STANDARD) {
    const stats = statOf(0);
    if (stats.isDirectory()) throw new Error("Cannot read the input (stdin): it is a directory.");
    return stats.isFile() ? "file" : "pipe";
  }
  const problem = pathProblem(path, "input");
  if (problem && (mayBeGone || /[*?[{]/.test(path))) return "several";
  if (problem) throw new Error(`Cannot read the input ${path}: ${problem}`);
  const stats = statOf(path);
  return stats.isFIFO() ? "pipe" : stats.isDirectory() ? "several" : "file";
}

/** Throws at `stop`, after what it had buffered. An ordinary end would pass half a line off as the last one. */
async function* chunksUntil(pipe: Readable, stop: AbortSignal): AsyncGenerator<Uint8Array, void> {
  let buffered: Uint8Array | null = null;
  stop.throwIfAborted();
  stop.addEventListener("abort", () => {
    buffered = pipe.read();
    pipe.destroy();
  });
  try {
    yield* pipe;
  } catch (error) {
    if (!stop.aborted) throw error;
  }
  if (buffered) yield buffered;
  stop.throwIfAborted();
}
