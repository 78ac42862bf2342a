import { type FailureFacts, type IndexEntry, shortHash } from "@spillway/core/internal";

/** How much of the file one segment describes, unless a line or a change is longer. */
export const SEGMENT_BYTES: number = 1024 * 1024;

/** What a row stands for. A void line says nothing, as those of a torn change. */
export const [FAILURE, REMOVAL, ORIGIN, DAMAGED, VOID] = [0, 1, 2, 3, 4] as const;
const KINDS = 8;

// A row is two doubles and eight words, in this order.
const ROW_WORDS = 12;
const [TIME, KEY_PLACE] = [0, 1];
const [START, LENGTH, LINE_AND_KIND, LABEL, ID_HASH, MESSAGE_HASH, ID_END, KEY_END] = [
  4, 5, 6, 7, 8, 9, 10, 11,
];

/** The fields that many rows have in common. */
type Label = Pick<
  FailureFacts,
  "job" | "pipeline" | "pipelineStep" | "exceptionType" | "fingerprint" | "replayable"
> & {
  readonly origin: string | null;
};

/** A place in the file: its offset, and how many lines lie before it. */
export interface Mark {
  readonly offset: number;
  readonly lines: number;
}

export const FILE_START: Mark = { offset: 0, lines: 0 };

/** What the lines of one stretch of the file say, in rows that take no object each. */
export interface Segment {
  readonly from: Mark;
  readonly to: Mark;
  /** The CRC-32 of that stretch. */
  readonly checksum: number;
  /** It ends inside a line or a change, which an append may yet finish. */
  readonly isOpen: boolean;
  readonly labels: readonly Label[];
  /** Each row's id and key hash, run together. */
  readonly text: string;
  readonly words: Uint32Array;
  /** The same memory as `words`. */
  readonly doubles: Float64Array;
}

export function rowCount(segment: Segment): number {
  return segment.words.length / ROW_WORDS;
}

export function kindAt(segment: Segment, at: number): number {
  return segment.words[at * ROW_WORDS + LINE_AND_KIND]! % KINDS;
}

export function idHashAt(segment: Segment, at: number): number {
  return segment.words[at * ROW_WORDS + ID_HASH]!;
}

export function idAt({ text, words }: Segment, at: number): string {
  return text.slice(at === 0 ? 0 : words[(at - 1) * ROW_WORDS + KEY_END], words[at * ROW_WORDS + ID_END]);
}

/** A view of one row. The `id` of an origin is its key. */
export class Row implements IndexEntry {
  readonly #segment: Segment;
  readonly #at: number;
  readonly #label: Label;
  /** Counts through all segments. */
  readonly number: number;
  readonly place: number;

  constructor(segment: Segment, at: number, number: number, place: number) {
    this.#segment = segment;
    this.#at = at;
    this.#label = segment.labels[this.#word(LABEL)]!;
    this.number = number;
    this.place = place;
  }

  get kind(): number {
    return kindAt(this.#segment, this.#at);
  }
  /** Where its line starts. */
  get start(): number {
    return this.#segment.from.offset + this.#word(START);
  }
  /** Where the next line starts. */
  get end(): number {
    return this.start + this.#word(LENGTH);
  }
  /** Its line's number, from 1. */
  get line(): number {
    return this.#segment.from.lines + Math.floor(this.#word(LINE_AND_KIND) / KINDS) + 1;
  }
  get id(): string {
    return idAt(this.#segment, this.#at);
  }
  get keyHash(): string | null {
    const start = this.#word(ID_END);
    const end = this.#word(KEY_END);
    // A mark comes first, so that an empty hash is not taken for none.
    return start === end ? null : this.#segment.text.slice(start + 1, end);
  }
  get time(): number {
    return this.#segment.doubles[(this.#at * ROW_WORDS) / 2 + TIME]!;
  }
  get keyPlace(): number | null {
    const place = this.#segment.doubles[(this.#at * ROW_WORDS) / 2 + KEY_PLACE]!;
    return place < 0 ? null : place;
  }
  get messageHash(): number {
    return this.#word(MESSAGE_HASH);
  }
  get job(): string | null {
    return this.#label.job;
  }
  get pipeline(): string | null {
    return this.#label.pipeline;
  }
  get pipelineStep(): string {
    return this.#label.pipelineStep;
  }
  get exceptionType(): string {
    return this.#label.exceptionType;
  }
  get fingerprint(): string {
    return this.#label.fingerprint;
  }
  get replayable(): boolean {
    return this.#label.replayable;
  }
  /** The key of its shared origin. */
  get origin(): string | null {
    return this.#label.origin;
  }

  #word(field: number): number {
    return this.#segment.words[this.#at * ROW_WORDS + field]!;
  }
}

/** The facts of a row that is no failure. */
export function onlyId(id: string): FailureFacts {
  return {
    id,
    job: null,
    pipeline: null,
    pipelineStep: "",
    exceptionType: "",
    fingerprint: "",
    keyHash: null,
    time: 0,
    replayable: false,
    keyPlace: null,
    messageHash: 0,
  };
}

/** Collects the rows of one segment. */
export class SegmentBuilder {
  readonly from: Mark;
  readonly #labels: Label[] = [];
  /** By fingerprint and origin: the last label that had them. The other fields rarely differ. */
  readonly #lastLabels = new Map<string, number>();
  readonly #texts: string[] = [];
  #textLength = 0;
  #words = new Uint32Array(64 * ROW_WORDS);
  #doubles = new Float64Array(this.#words.buffer);
  #used = 0;

  constructor(from: Mark) {
    this.from = from;
  }

  /** `start` is where the row's line starts, and `length` includes its line end. */
  add(kind: number, start: Mark, length: number, facts: FailureFacts, origin: string | null): void {
    if (this.#used === this.#words.length) {
      const words = new Uint32Array(this.#used * 2);
      words.set(this.#words);
      [this.#words, this.#doubles] = [words, new Float64Array(words.buffer)];
    }
    const { id, keyHash } = facts;
    const key = keyHash === null ? "" : `#${keyHash}`;
    const words = this.#words;
    const row = this.#used;
    this.#doubles[row / 2 + TIME] = facts.time;
    this.#doubles[row / 2 + KEY_PLACE] = facts.keyPlace ?? -1;
    words[row + START] = start.offset - this.from.offset;
    words[row + LENGTH] = length;
    words[row + LINE_AND_KIND] = (start.lines - this.from.lines) * KINDS + kind;
    words[row + LABEL] = this.#labelOf(facts, origin);
    words[row + ID_HASH] = shortHash(id);
    words[row + MESSAGE_HASH] = facts.messageHash;
    words[row + ID_END] = this.#textLength += id.length;
    words[row + KEY_END] = this.#textLength += key.length;
    this.#texts.push(id, key);
    this.#used += ROW_WORDS;
  }

  finish(to: Mark, checksum: number, isOpen: boolean): Segment {
    const words = this.#words.slice(0, this.#used);
    const [labels, text] = [this.#labels, this.#texts.join("")];
    return {
      from: this.from,
      to,
      checksum,
      isOpen,
      labels,
      text,
      words,
      doubles: new Float64Array(words.buffer),
    };
  }

  #labelOf(facts: FailureFacts, origin: string | null): number {
    const { job, pipeline, pipelineStep, exceptionType, fingerprint, replayable } = facts;
    const key = origin === null && job === null ? fingerprint : `${fingerprint} ${origin} ${job}`;
    const number = this.#lastLabels.get(key) ?? -1;
    const last = this.#labels[number];
    const isSame =
      last?.fingerprint === fingerprint &&
      last.origin === origin &&
      last.job === job &&
      last.pipeline === pipeline &&
      last.pipelineStep === pipelineStep &&
      last.exceptionType === exceptionType &&
      last.replayable === replayable;
    if (isSame) return number;
    this.#lastLabels.set(key, this.#labels.length);
    return (
      this.#labels.push({ job, pipeline, pipelineStep, exceptionType, fingerprint, replayable, origin }) - 1
    );
  }
}
