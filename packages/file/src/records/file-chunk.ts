import type { Chunk, Position, SourceRecord } from "@spillway/core";
import type { Reading } from "../formats/format.ts";
import { bytesOf } from "../formats/raw-text.ts";
import { markOf } from "../positions/sample.ts";
import { rawRecord, recordCount } from "./block-places.ts";
import type { Block } from "./cut-blocks.ts";
import { FileRecord, Provenance } from "./file-record.ts";
import { type LocatedFile, writeLocator } from "./locator.ts";
import { parseBlock } from "./parse-block.ts";

/** A block of a file, with all that its records tell but their positions. It is plain data. */
export interface FileBlock {
  readonly block: Block;
  readonly file: LocatedFile & { readonly name: string; readonly reading: Reading };
  /** How many of the file's records come before it. */
  readonly before: number;
  /** What its records' ids start with. */
  readonly fileId: string;
  readonly isJob: boolean;
}

export function provenanceOf(
  { block, file, before, fileId, isJob }: FileBlock,
  position: (index: number) => Position | undefined,
): Provenance {
  return new Provenance(block, file, before, {
    // Outside a job nothing pins a file's id, and two files may differ only far from their start.
    id: (index, number) => `${fileId}:${number}${isJob ? "" : `:${markOf(rawRecord(block, index))}`}`,
    locator: (index, line) => writeLocator(file, block, index, line, before + index),
    position,
  });
}

/** A block for another thread to parse. */
export function chunkOf(data: FileBlock, from: Provenance): Chunk {
  const { block } = data;
  return {
    // A typed array is copied at once, and a list number by number.
    data: { ...data, block: { ...block, spans: new Uint32Array(block.spans) } },
    length: recordCount(block),
    size: block.raw.length,
    at: (index) => new FileRecord(from, index),
  };
}

export function recordsOf(data: unknown, start: number, end: number): Iterable<SourceRecord<unknown>[]> {
  const from = provenanceOf(data as FileBlock, () => undefined);
  return parseBlock(from, bytesOf(from.block.raw), start, end);
}
