import { createReadStream } from "node:fs";
import type { Position, ResumeRequest, Source } from "@spillway/core";
import { fileError } from "./file-error.ts";
import { fileFormats } from "./file-formats.ts";
import { checkReadingOptions, readingOf } from "./formats/reading.ts";
import type { InputFile } from "./inputs/input-file.ts";
import {
  canReadAgain,
  isStreamPath,
  type ListOptions,
  listFiles,
  noFilesError,
} from "./inputs/list-files.ts";
import { pathText } from "./path-text.ts";
import { FileRun } from "./positions/file-run.ts";
import type { KnownFiles } from "./positions/known-files.ts";
import { settle } from "./positions/stillness.ts";
import { knownFilesOf, takeStock } from "./positions/take-stock.ts";
import { recordsOf } from "./records/file-chunk.ts";
import { readStream } from "./records/read-stream.ts";

/** A path, a folder, a glob, a list of those, or a stream of bytes. */
export type FileInput = string | URL | readonly (string | URL)[] | AsyncIterable<Uint8Array>;

/** The one source behind `readLines` and `readRecords`. */
export function fileSource(input: FileInput, options: ListOptions): Source<unknown> {
  checkReadingOptions(options);
  if (isStream(input)) return streamSource(input, options);
  const inputs = (Array.isArray(input) ? input : [input]).map(pathText);
  if (inputs.length === 0) throw new TypeError("Expected the path of a file, but the list is empty.");

  const source: Source<unknown> = {
    ...fileFormats,
    async *batches({ signal, from } = {}) {
      const request = plainRequest(from, signal);
      const known = knownFilesOf(request);
      const { files } = await findInput(inputs, options, known, request);
      if (files.every(hasPositions)) {
        await settle(files, signal);
        const run = new FileRun(await takeStock(files, known, request), { isJob: false });
        return yield* run.batches(signal && { signal });
      }
      if (from !== undefined) refuseStreams(files);
      for (const file of files) yield* readStream(createReadStream(file.path), file, signal);
    },
  };
  if (inputs.some(isStreamPath)) return source;
  return {
    ...source,
    recordsOf,
    async resume(request) {
      const known = knownFilesOf(request);
      const { files, notices } = await findInput(inputs, options, known, request);
      refuseStreams(files);
      await settle(files, request.signal);
      const stock = await takeStock(files, known, request);
      return new FileRun({ ...stock, notices: [...notices, ...stock.notices] }, { isJob: true });
    },
  };
}

const isStream = (input: unknown): input is AsyncIterable<Uint8Array> =>
  Symbol.asyncIterator in Object(input);

function streamSource(stream: AsyncIterable<Uint8Array>, options: ListOptions): Source<unknown> {
  const { name = "(stream)" } = options;
  try {
    const reading = readingOf(name, options);
    return { ...fileFormats, batches: ({ signal } = {}) => readStream(stream, { name, reading }, signal) };
  } catch (error) {
    throw fileError("read", name, error);
  }
}

function plainRequest(from: Position | undefined, signal: AbortSignal | undefined): ResumeRequest {
  return { from, signal, again: false, others: new Map(), adoptOthers: false, ownFiles: [] };
}

/** Once something has been read, it is no mistake that it has been cleared away. */
async function findInput(
  inputs: readonly string[],
  options: ListOptions,
  known: KnownFiles,
  { ownFiles, from, again }: ResumeRequest,
): Promise<{ readonly files: readonly InputFile[]; readonly notices: readonly string[] }> {
  const listing = await listFiles(inputs, options, ownFiles);
  const notices = [...listing.notices];
  for (const [path, error] of listing.missing) {
    if (!known.at(path)?.progress.isFinished || again === true) throw error;
    notices.push(`${path} is no longer there.`);
  }
  if (listing.files.length === 0 && (from === undefined || again === true))
    throw noFilesError(inputs, listing);
  return { files: listing.files, notices };
}

const hasPositions = ({ path, stats }: InputFile): boolean => canReadAgain(path, stats);

function refuseStreams(files: readonly InputFile[]): void {
  const stream = files.find((file) => !hasPositions(file));
  if (stream) throw fileError("resume in", stream.name, "it is a pipe or a device. Pass it as a stream.");
}
