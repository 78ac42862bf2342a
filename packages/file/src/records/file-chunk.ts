import type { Chunk, Position, SourceRecord } from "@spillway/core";
import type { Reading } from "../formats/format.ts";
import { asBuffer } from "../inputs/content.ts";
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

/** The position after a record of a block. */
export type Positions = (block: Block, index: number) => Position | undefined;

/** A block that waits for its thread. Its text and spans lie outside the heap, where the collector would copy them. */
interface PackedBlock extends Omit<FileBlock, "block"> {
  readonly block: Omit<Block, "raw">;
  readonly bytes: Uint8Array;
}

export function provenanceOf(
  { block, file, before, fileId, isJob }: FileBlock,
  positions?: Positions,
): Provenance {
  return new Provenance(block, file, before, {
    // Outside a job nothing pins a file's id, and two files may differ only far from their start.
    id: (index, number) => `${fileId}:${number}${isJob ? "" : `:${markOf(rawRecord(block, index))}`}`,
    locator: (index, line) => writeLocator(file, block, index, line, before + index),
    position: (index) => positions?.(block, index),
  });
}

/** A block for another thread to parse. */
export function chunkOf(
  { block: { raw, ...block }, ...rest }: FileBlock,
  positions: Positions,
  bytes: Buffer,
): Chunk {
  const data: PackedBlock = {
    ...rest,
    block: { ...block, spans: new Uint32Array(block.spans) },
    bytes: new Uint8Array(bytes.subarray(0, raw.length)),
  };
  let from: Provenance | undefined;
  return {
    data,
    length: recordCount(data.block),
    size: raw.length,
    at: (index) => new FileRecord((from ??= provenanceOf(unpack(data), positions)), index),
  };
}

export function recordsOf(data: unknown, start: number, end: number): Iterable<SourceRecord<unknown>[]> {
  const packed = data as PackedBlock;
  return parseBlock(provenanceOf(unpack(packed)), asBuffer(packed.bytes), start, end);
}

function unpack({ block, bytes, ...rest }: PackedBlock): FileBlock {
  return { ...rest, block: { ...block, raw: asBuffer(bytes).toString("latin1") } };
}
