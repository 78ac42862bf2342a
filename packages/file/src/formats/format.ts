import type { Coder } from "@spillway/core";

/*
 * A format works on "raw" text: UTF-8 bytes read as Latin-1, one character for each byte. An index is then an offset,
 * no byte is lost, and searching is as quick as it gets. Only a whole record is decoded.
 */

/** The formats that `readRecords` reads. */
export type FormatName = "csv" | "jsonl" | "json" | "lines";

/** How one file is to be read. It is plain data. */
export interface Reading {
  readonly format: FormatName;
  readonly encoding?: string | undefined;
  readonly delimiter?: string | undefined;
  /** The delimiter that the file's name suggests. */
  readonly likelyDelimiter?: string | undefined;
  readonly columns?: readonly string[] | undefined;
  readonly headerLine?: number | undefined;
  readonly at?: string | undefined;
}

export type LineEnd = "\n" | "\r";

/** What the start of a file says about all of its records. It is plain data. */
export interface Layout {
  /** The offset at which the records begin. */
  readonly start: number;
  readonly lineEnd: LineEnd;
  /** The names of a record's fields, where a header gives them. */
  readonly names?: readonly string[];
}

/** What follows some raw text: more of it, the end of the input, or more than one record may hold. */
export type Sequel = "more" | "end" | "excess";

/** The whole records in some raw text. */
export interface Cut {
  /** The start and end of each record, in turn, without its line end or separator. */
  readonly spans: readonly number[];
  /** How much of the text is dealt with. The rest is given again, with what follows it. */
  readonly length: number;
}

/** Finds the boundaries of records, in one text after another. */
export interface Cutter {
  /** At the `end`, it deals with some of the text or throws. */
  cut(raw: string, sequel: Sequel): Cut;
  /** For a record too large to hold: is given its text in pieces, and tells where in one it ends, or else -1. */
  skipper(): (raw: string) => number;
  /** Whether the input cannot end here, even if all its text is dealt with. */
  readonly isOpen: boolean;
}

/** How a record is kept for its dead letter. */
export interface Keeping<L> {
  readonly coder: Coder<unknown>;
  /** Makes the coder's bytes of the record's own, where they differ. */
  pack?(bytes: Buffer, layout: L): Uint8Array;
}

export interface Format<L extends Layout = Layout> {
  /** What a record is called in messages. */
  readonly noun: string;
  /** Whether every line end ends a record. */
  readonly isLineBased: boolean;
  /** Matches the character after a record that has not grown. */
  readonly separator: RegExp;
  /** Matches what follows the last record. */
  readonly ending: RegExp;
  /** Gives `undefined` if it needs more text. Throws a `ContentError` if the file is not of this format. */
  layout(head: string, sequel: Sequel, reading: Reading): L | undefined;
  cutter(layout: L): Cutter;
  /** What makes a value of one record's decoded text. That throws if the record is malformed. */
  parser(layout: L): (text: string) => unknown;
  /** Set where a value holds no part of the text that it was parsed from, so that the text need not be a copy. */
  readonly copiesText?: true;
  /** Gives `undefined` for a record that is a string, which needs no other bytes. */
  keep(isMalformed: boolean): Keeping<L> | undefined;
}

export const MAX_RECORD_BYTES: number = 64 * 1024 * 1024;

/** A fault in what a file holds, as opposed to one in reaching it. The message follows "Cannot read FILE: ". */
export class ContentError extends Error {}
