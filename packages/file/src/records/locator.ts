import type { BigIntStats } from "node:fs";
import type { Layout, Reading } from "../formats/format.ts";
import { endOf, startOf } from "./block-places.ts";
import type { Block } from "./cut-blocks.ts";
import { digest } from "./digest.ts";

const PREFIX = "file:";
const CHECK_LENGTH = 8;
/** How much text on each side of a record goes into a check, and the least that hides it from guesses. */
const MARGIN_BYTES = 256;
const LEAST_MARGIN_BYTES = 64;

/**
 * Where a record is. A locator is stored in clear beside the record's masked text, so a plain hash of the record would
 * let its reader test guesses of a password. Each check therefore mixes in something that only the file can tell.
 */
export interface Locator {
  readonly path: string;
  readonly reading: Reading;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly index: number;
  /** Of the record with the file's inode and birth time: it holds when other records are changed. */
  readonly inFile: string;
  /** Of the record with this much text before and after it: it holds in a copy of the file. */
  readonly inText?: readonly [before: number, after: number, check: string];
}

/** What a locator needs of its file. */
export interface LocatedFile extends Pick<Locator, "path" | "reading"> {
  readonly stats: Identity;
}

type Identity = Pick<BigIntStats, "ino" | "birthtimeNs">;

export function writeLocator(
  file: LocatedFile,
  block: Block,
  at: number,
  line: number,
  index: number,
): string {
  const { raw, layout, place } = block;
  const [start, end] = [startOf(block, at), endOf(block, at)];
  const [before, after] = [Math.min(MARGIN_BYTES, start), Math.min(MARGIN_BYTES, raw.length - end)];
  const locator: Locator = {
    path: file.path,
    reading: file.reading,
    start: place.offset + start,
    end: place.offset + end,
    line,
    index,
    inFile: checkInFile(raw.slice(start, end), layout, file.stats),
    ...(before + after >= LEAST_MARGIN_BYTES && {
      inText: [before, after, check(raw.slice(start - before, end + after), layout)],
    }),
  };
  return PREFIX + JSON.stringify(locator);
}

/** Gives `undefined` for text that is not a locator of this package. */
export function readLocator(text: string): Locator | undefined {
  try {
    const locator = JSON.parse(text.startsWith(PREFIX) ? text.slice(PREFIX.length) : "") as Locator;
    const [before = 0, after = 0] = locator.inText ?? [];
    const numbers = [before, after, locator.start - before, locator.end - locator.start];
    const isSound =
      typeof locator.path === "string" && numbers.every((n) => Number.isSafeInteger(n) && n >= 0);
    return isSound ? locator : undefined;
  } catch {
    return undefined;
  }
}

/** Whether `raw`, which is the record with the margins of `inText`, is what was read. */
export function isUnchanged(locator: Locator, raw: string, layout: Layout, stats: BigIntStats): boolean {
  const [before = 0, , inText] = locator.inText ?? [];
  const record = raw.slice(before, before + locator.end - locator.start);
  return checkInFile(record, layout, stats) === locator.inFile || check(raw, layout) === inText;
}

const check = (raw: string, { names }: Layout): string => digest(CHECK_LENGTH, JSON.stringify([names]) + raw);

function checkInFile(raw: string, layout: Layout, { ino, birthtimeNs }: Identity): string {
  return check(`${ino} ${birthtimeNs} ${raw}`, layout);
}
