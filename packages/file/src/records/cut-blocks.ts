import { crc32 } from "node:zlib";
import { refuseForeign } from "../formats/foreign.ts";
import {
  type Cutter,
  type Format,
  type Layout,
  MAX_RECORD_BYTES,
  type Reading,
  type Sequel,
} from "../formats/format.ts";
import { FORMATS } from "../formats/formats.ts";
import { countLines } from "../formats/raw-text.ts";
import { ByteWindow } from "../inputs/byte-window.ts";
import type { Chunks } from "../inputs/content.ts";

/** Small enough for its text to be collected young. */
const BLOCK_BYTES = 64 * 1024;
/** Up to this size, looking at a stream's unfinished record again after each chunk costs nothing. */
const PROMPT_BYTES = 256 * 1024;

/** A place in a file's content. */
export interface Place {
  readonly offset: number;
  /** The line that it is on, from 1. */
  readonly line: number;
  /** The checksum of all that comes before it. */
  readonly crc: number;
}

export const FILE_START: Place = { offset: 0, line: 1, crc: 0 };

/** Whole records, with all that is needed to parse them. It is plain data. */
export interface Block {
  readonly layout: Layout;
  /** The place at which it starts. */
  readonly place: Place;
  readonly raw: string;
  /** The start and end of each record in `raw`, in turn. */
  readonly spans: ArrayLike<number>;
  /** Whether it is known that no record follows. */
  readonly isLast: boolean;
  /** Set if it stands for one record that is too large to hold, and ends at `place`: the line on which that starts. */
  readonly oversizedAt?: number;
}

export interface CutOptions {
  /** Where to go on from: the end of a record. */
  readonly from?: Place | undefined;
  /** Whether the content may come slowly, so that records must be given as soon as they are whole. */
  readonly isLive?: boolean;
  /** Asked before the end of the content is taken to end a record. If not, that record is left unread. */
  readonly isComplete?: (() => Promise<boolean>) | undefined;
}

/** Finds the records in some content, a block at a time. A block's `bytes` last until the next is asked for. */
export async function* cutBlocks(
  content: (from: number) => Chunks,
  reading: Reading,
  { from = FILE_START, isLive = false, isComplete }: CutOptions = {},
): AsyncGenerator<{ readonly block: Block; readonly bytes: Buffer }, void> {
  const format = FORMATS[reading.format];
  let view = new View(new ByteWindow(content(0)), format, isLive);
  try {
    const layout = await view.findLayout(reading);
    if (from.offset > 0) {
      await view.window.close();
      view = new View(new ByteWindow(content(from.offset), from.offset), format, isLive, from);
    } else view.advance(layout.start, layout);

    const cutter = format.cutter(layout);
    for (;;) {
      const sequel = await view.look();
      const { raw, bytes, place } = view;
      let cut = cutter.cut(raw, sequel === "end" ? "more" : sequel);
      if (cut.length === 0 && sequel === "end") {
        if (raw === "" && !cutter.isOpen) return;
        if (isComplete && !(await isComplete())) return;
        cut = cutter.cut(raw, "end");
      }
      if (cut.length > 0) {
        const isLast = sequel === "end" && cut.length === raw.length && !cutter.isOpen;
        if (cut.spans.length > 0) yield { block: { layout, place, raw, spans: cut.spans, isLast }, bytes };
        view.advance(cut.length, layout);
      } else if (sequel === "excess") {
        if (!(await view.skipRecord(cutter, layout)) && isComplete && !(await isComplete())) return;
        const block = {
          layout,
          place: view.place,
          raw: "",
          spans: [0, 0],
          isLast: false,
          oversizedAt: place.line,
        };
        yield { block, bytes: Buffer.alloc(0) };
      } else view.widen();
    }
  } finally {
    await view.window.close();
  }
}

/** What the start of some content says about its records. */
export async function readLayout(content: Chunks, reading: Reading): Promise<Layout> {
  const window = new ByteWindow(content);
  try {
    return await new View(window, FORMATS[reading.format], false).findLayout(reading);
  } finally {
    await window.close();
  }
}

/** The part of a window that is being looked at. It doubles while it holds no whole record, so time stays linear. */
class View {
  readonly window: ByteWindow;
  place: Place;
  bytes: Buffer = Buffer.alloc(0);
  raw = "";
  readonly #format: Format;
  readonly #isLive: boolean;
  #width = BLOCK_BYTES;
  /** How much of the window is known to be of no use without more. */
  #tried = 0;

  constructor(window: ByteWindow, format: Format, isLive: boolean, place = FILE_START) {
    this.window = window;
    this.place = place;
    this.#format = format;
    this.#isLive = isLive;
  }

  /** Sets `bytes` and `raw`, and tells what follows them. */
  async look(): Promise<Sequel> {
    const { window } = this;
    // One byte more shows whether this is the end.
    if (!this.#isLive) await window.fill(this.#width + 1);
    else if (window.size <= this.#tried) {
      const isEnough = (chunk: Uint8Array): boolean =>
        window.size < PROMPT_BYTES || (this.#format.isLineBased && chunk.includes(0x0a));
      await window.fill(this.#width + 1, isEnough);
    }
    this.bytes = window.bytes(this.#width);
    this.raw = this.bytes.toString("latin1");
    if (this.raw.length > MAX_RECORD_BYTES) return "excess";
    return window.hasEnded && !window.hasFailed && this.raw.length === window.size ? "end" : "more";
  }

  widen(): void {
    if (this.raw.length === this.window.size) this.window.throwIfFailed();
    if (this.raw.length === this.#width) this.#width = Math.min(this.#width * 2, MAX_RECORD_BYTES + 1);
    this.#tried = this.raw.length;
  }

  advance(length: number, { lineEnd }: Layout): void {
    const { offset, line, crc } = this.place;
    this.place = {
      offset: offset + length,
      line: line + countLines(this.raw, 0, length, lineEnd),
      crc: length === 0 ? crc : crc32(this.bytes.subarray(0, length), crc),
    };
    this.window.drop(length);
    this.#width = BLOCK_BYTES;
    this.#tried = 0;
  }

  async findLayout(reading: Reading): Promise<Layout> {
    for (; ; this.widen()) {
      const sequel = await this.look();
      refuseForeign(this.raw, reading);
      const layout = this.#format.layout(this.raw, sequel, reading);
      if (layout) return layout;
    }
  }

  /** Passes over the record that starts here. False if the content ends first. */
  async skipRecord(cutter: Cutter, layout: Layout): Promise<boolean> {
    for (const findEnd = cutter.skipper(); ; ) {
      const end = findEnd(this.raw);
      this.advance(end === -1 ? this.raw.length : end, layout);
      if (end !== -1) return true;
      const sequel = await this.look();
      if (this.raw !== "") continue;
      if (sequel === "end") return false;
      this.window.throwIfFailed();
    }
  }
}
