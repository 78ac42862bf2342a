import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { Writable } from "node:stream";
import type { OutputEncoding, Refusal, ResumableSink } from "@spillway/core";
import { withEncoding } from "@spillway/core/adapter";
import { Appender } from "../appender.ts";
import { fileError } from "../file-error.ts";
import { createParents, realPath } from "../folders.ts";
import { LEDGER_SUFFIX, openLedger } from "../ledger/file-ledger.ts";
import { OutputFile } from "../ledger/output-file.ts";
import { pathText } from "../path-text.ts";
import type { OutputFormat } from "./output-format.ts";
import { StreamWriter } from "./stream-writer.ts";

/** A sink that appends to a file or stream. In a job, a file gets each output exactly once. */
export interface FileSink<T> extends ResumableSink<T> {
  /** Its name in `context.sink`. */
  readonly name: string;
  /** Its path, or nothing for a stream. */
  readonly files: readonly string[];
  /** Appends, and gives the outputs that its format cannot hold. */
  write(batch: readonly T[]): Promise<readonly Refusal[]>;
  /** Waits for writes under way, and leaves a file with no records if there were none. A stream is not ended. */
  close(): Promise<void>;
}

export function fileSink<T>(
  output: string | URL | Writable,
  name: string | undefined,
  format: OutputFormat<T>,
): FileSink<T> {
  return isWritable(output)
    ? streamSink(output, name ?? "(stream)", format)
    : pathSink(resolve(pathText(output)), name ?? pathText(output), format);
}

function pathSink<T>(path: string, name: string, format: OutputFormat<T>): FileSink<T> {
  const appender = new Appender(path, { heading: (fd) => format.heading(fd) });
  let isWritten = false;
  const sink: FileSink<T> = {
    name,
    files: [path],
    async write(batch) {
      if (!isWritten) adoptExisting(path, format);
      isWritten = true;
      const { payload, refusals } = format.encode(batch);
      await appender.append(payload);
      return refusals;
    },
    async checkWritable() {
      adoptExisting(path, format);
      if (existsSync(path)) return;
      try {
        await createParents(path);
        accessSync(dirname(realPath(path)), constants.W_OK);
      } catch (error) {
        throw fileError("write to", path, error);
      }
    },
    async ledger(options) {
      if (isDevice(path)) return undefined;
      const target = realPath(path);
      return openLedger(target, LEDGER_SUFFIX, options, new OutputFile(target, format));
    },
    async close() {
      if (!isWritten && (isDevice(path) || !existsSync(path))) await appender.append([]);
      await appender.close();
    },
  };
  return withEncoding(
    sink,
    encodingOf(format, (records) => {
      isWritten = true;
      return appender.append(records);
    }),
  );
}

function streamSink<T>(stream: Writable, name: string, format: OutputFormat<T>): FileSink<T> {
  const writer = new StreamWriter(stream, name);
  let hasHeading = false;
  const append = (records: readonly Uint8Array[]): Promise<void> => {
    const heading = hasHeading ? [] : format.heading(undefined);
    hasHeading ||= heading.length > 0;
    return writer.append([...heading, ...records]);
  };
  const sink: FileSink<T> = {
    name,
    files: [],
    async write(batch) {
      const { payload, refusals } = format.encode(batch);
      await append(payload);
      return refusals;
    },
    ledger: async () => undefined,
    close: () => append([]).finally(() => writer.close()),
  };
  return withEncoding(sink, encodingOf(format, append));
}

function encodingOf<T>(
  format: OutputFormat<T>,
  append: (records: readonly Uint8Array[]) => Promise<void>,
): OutputEncoding<T> {
  return {
    layout: () => format.layout(),
    adopt: (layout) => format.setLayout(layout),
    encode: (outputs) => format.encode(outputs),
    append,
  };
}

function adoptExisting<T>(path: string, format: OutputFormat<T>): void {
  try {
    if (!isDevice(path)) new OutputFile(path, format).inspect();
  } catch (error) {
    throw fileError("write to", path, error);
  }
}

/** `/dev/stdout` is one even while it leads to a file, since it leads elsewhere in the next run. */
function isDevice(path: string): boolean {
  if (/^\/(dev\/(std|fd\/)|proc\/)/.test(path)) return true;
  try {
    // After a pipe's stats as plain numbers, Node 20's `require` stops following links.
    const stats = statSync(path, { bigint: true });
    return !stats.isFile() && !stats.isDirectory();
  } catch {
    return false;
  }
}

function isWritable(output: unknown): output is Writable {
  return typeof (output as Writable | undefined)?.write === "function";
}
