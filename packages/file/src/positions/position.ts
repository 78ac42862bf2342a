import { basename, dirname, join } from "node:path";
import type { Position } from "@spillway/core";
import { type InputFile, stampOf } from "../inputs/input-file.ts";
import { FILE_START, type Place } from "../records/cut-blocks.ts";
import { digest } from "../records/digest.ts";
import { MARK_LENGTH, type Sample } from "./sample.ts";

const KIND = "files";
const VERSION = 1;

/** How far a file has been read: to the end of its record number `count`. */
export interface Progress extends Place, Sample {
  /** The mark of the last record read. */
  readonly lastMark: string;
  /** Whether that record had no line end. */
  readonly isOpen: boolean;
  /** Whether no record followed it. */
  readonly isFinished: boolean;
}

export const NO_PROGRESS: Progress = {
  ...FILE_START,
  count: 0,
  marks: [],
  lastMark: "",
  isOpen: false,
  isFinished: false,
};

/** What a position holds of one file. */
export interface Entry {
  /** Where it was last seen. */
  readonly path: string;
  /** What its records' ids start with. Empty until one has been read. */
  readonly id: string;
  /** While a file has this stamp, it need not be opened to be known. */
  readonly stamp: string;
  readonly progress: Progress;

  /** Whether an earlier run has missed it already. */
  readonly isGone: boolean;
}

/** Offsets hold only for one way of reading, so that is part of the stamp. */
export function entryStamp({ stats, reading }: InputFile): string {
  return digest(8, JSON.stringify([stampOf(stats), reading]));
}

/** Makes positions. An entry is one short line, written once, since a job may know thousands of files. */
export class PositionWriter {
  readonly #folders = new Map<string, number>();

  line({ path, id, stamp, progress, isGone }: Entry): string {
    const folder = this.#folders.get(dirname(path)) ?? this.#folders.size;
    this.#folders.set(dirname(path), folder);
    const { offset, line, count, crc, marks, lastMark, isOpen, isFinished } = progress;
    const flags = (isFinished ? "f" : "") + (isOpen ? "o" : "") + (isGone ? "g" : "");
    const numbers = [folder, offset, line, count, crc].map((number) => number.toString(36));
    return [id, stamp, flags, marks.join("") + lastMark, ...numbers, basename(path)].join(" ");
  }

  position(lines: readonly string[]): Position {
    return { kind: KIND, version: VERSION, folders: [...this.#folders.keys()], files: lines };
  }
}

/** The entries of a position, or `undefined` if it is another kind of source's. */
export function readPosition(position: Position): Entry[] | undefined {
  const { kind, version, folders, files } = position as Record<string, unknown>;
  if (kind !== KIND) return;
  if (version !== VERSION)
    throw new Error("The job's position was written by a newer Spillway. Upgrade to go on.");
  return (files as string[]).map((text) => {
    const [id = "", stamp = "", flags = "", sample = "", ...rest] = text.split(" ");
    const [folder = 0, offset = 0, line = 1, count = 0, crc = 0] = rest
      .splice(0, 5)
      .map((digits) => Number.parseInt(digits, 36));
    const marks: string[] = [];
    for (let at = 0; at < sample.length; at += MARK_LENGTH) marks.push(sample.slice(at, at + MARK_LENGTH));
    const lastMark = marks.pop() ?? "";
    const [isOpen, isFinished] = [flags.includes("o"), flags.includes("f")];
    return {
      path: join((folders as string[])[folder] ?? "", rest.join(" ")),
      id,
      stamp,
      progress: { offset, line, count, crc, marks, lastMark, isOpen, isFinished },

      isGone: flags.includes("g"),
    };
  });
}
