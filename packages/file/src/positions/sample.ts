import { rawRecord } from "../records/block-places.ts";
import type { Block } from "../records/cut-blocks.ts";
import { digest } from "../records/digest.ts";

/*
 * A file is remembered by the marks of a few of its records: every first, second, fourth and so on, whichever
 * keeps the sample within its size.
 */

const SAMPLE_SIZE = 6;
const KEY_LENGTH = 2;
const KEYS = 36 ** KEY_LENGTH;
export const MARK_LENGTH = 8;

/** The distance between the sampled records, among this many. */
export function strideOf(count: number): number {
  let stride = 1;
  while (count > stride * SAMPLE_SIZE) stride *= 2;
  return stride;
}

/** The part of a mark that is quick to work out, so that a search hashes few records. */
export function keyOf(raw: string): number {
  let key = raw.length;
  for (let at = 0, step = (raw.length >> 4) + 1; at < raw.length; at += step) {
    key = (Math.imul(key, 31) + raw.charCodeAt(at)) >>> 0;
  }
  return key % KEYS;
}

export const keyOfMark = (mark: string): number => Number.parseInt(mark.slice(0, KEY_LENGTH), 36);

export function markOf(raw: string): string {
  return keyOf(raw).toString(36).padStart(KEY_LENGTH, "0") + digest(MARK_LENGTH - KEY_LENGTH, raw);
}

/** A sample of a file's first `count` records. */
export interface Sample {
  readonly count: number;
  readonly marks: readonly string[];
}

/** The sample once the first `added` records of a block have been read too. */
export function extendSample(before: Sample, block: Block, added: number): Sample {
  const count = before.count + added;
  const marks: string[] = [];
  for (let index = 0; index < count; index += strideOf(count)) {
    const known = index < before.count && before.marks[index / strideOf(before.count)];
    marks.push(known || markOf(rawRecord(block, index - before.count)));
  }
  return { count, marks };
}
