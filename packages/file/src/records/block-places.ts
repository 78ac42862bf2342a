import { crc32 } from "node:zlib";
import { bytesOf, countLines } from "../formats/raw-text.ts";
import type { Block, Place } from "./cut-blocks.ts";

export const recordCount = ({ spans }: Pick<Block, "spans">): number => spans.length / 2;

export const startOf = ({ spans }: Block, index: number): number => spans[index * 2] ?? 0;

export const endOf = ({ spans }: Block, index: number): number => spans[index * 2 + 1] ?? 0;

export const rawRecord = (block: Block, index: number): string =>
  block.raw.slice(startOf(block, index), endOf(block, index));

/** The place just after a record. */
export function placeAfter(block: Block, index: number): Place {
  const { place, raw, layout } = block;
  const end = endOf(block, index);
  return {
    offset: place.offset + end,
    line: place.line + countLines(raw, 0, end, layout.lineEnd),
    crc: end === 0 ? place.crc : crc32(bytesOf(raw.slice(0, end)), place.crc),
  };
}

/** Tells the line on which a record starts. It counts from its last answer, since most questions come in order. */
export function lineFinder(block: Block): (index: number) => number {
  const { raw, layout } = block;
  let at = 0;
  let line = block.oversizedAt ?? block.place.line;
  return (index) => {
    const start = startOf(block, index);
    line +=
      start < at ? -countLines(raw, start, at, layout.lineEnd) : countLines(raw, at, start, layout.lineEnd);
    at = start;
    return line;
  };
}
