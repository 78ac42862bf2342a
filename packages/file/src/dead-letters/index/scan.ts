import { crc32 } from "node:zlib";
import { readAt } from "../../file-bytes.ts";
import { refuseForeignFormat } from "../../lines/foreign-format.ts";
import { LF } from "../../lines/join-lines.ts";
import { describeLine, type Line, MAX_LINE_BYTES, overlongLine } from "../format.ts";
import {
  DAMAGED,
  FAILURE,
  type Mark,
  ORIGIN,
  onlyId,
  REMOVAL,
  SEGMENT_BYTES,
  type Segment,
  SegmentBuilder,
  VOID,
} from "./segment.ts";

/** What the lines of an append say, by the offset at which it began. Its writer need not parse them again. */
export type KnownLines = ReadonlyMap<number, readonly Line[]>;

interface PlacedLine {
  readonly line: Line;
  readonly start: Mark;
  readonly length: number;
}

/** Describes the file from the start of a line up to `size`. A change never spans two segments. */
export function* scan(fd: number, from: Mark, size: number, known?: KnownLines): Generator<Segment, void> {
  if (from.offset === 0) refuseForeignFormat(readAt(fd, 0, Math.min(size, 64 * 1024)));
  const lines = new LineReader(fd, from, size);
  let told: Iterator<Line, undefined> | undefined;
  while (lines.mark.offset < size) {
    const rows = new RowWriter(lines.mark);
    const end = Math.min(size, lines.mark.offset + SEGMENT_BYTES);
    let hasMore = true;
    while (lines.mark.offset < end || rows.isInChange) {
      const start = lines.mark;
      const bytes = lines.next();
      if (!bytes) {
        hasMore = false;
        break;
      }
      const length = lines.mark.offset - start.offset;
      told = known?.get(start.offset)?.values() ?? told;
      const line =
        told?.next().value ?? (length > MAX_LINE_BYTES ? overlongLine(bytes) : describeLine(bytes));
      if (line) rows.add({ line, start, length });
    }
    yield rows.finish(lines.mark, lines.takeChecksum(), lines.isMidLine);
    if (!hasMore) return;
  }
}

export function checksumOf(fd: number, start: number, end: number): number {
  let checksum = 0;
  for (let at = start; at < end; at += 2 * SEGMENT_BYTES) {
    checksum = crc32(readAt(fd, at, Math.min(end - at, 2 * SEGMENT_BYTES)), checksum);
  }
  return checksum;
}

/** Turns lines into rows, and holds back those of a change until it is known to be whole. */
class RowWriter {
  readonly #rows: SegmentBuilder;
  #change: { readonly lines: PlacedLine[]; readonly added: readonly string[]; found: number } | undefined;

  constructor(from: Mark) {
    this.#rows = new SegmentBuilder(from);
  }

  get isInChange(): boolean {
    return this.#change !== undefined;
  }

  add(placed: PlacedLine): void {
    const { line } = placed;
    const change = this.#change;
    // An origin hides nothing and may serve later failures too, so it counts in any case.
    if (
      change &&
      (line.kind === "origin" || (line.kind === "failure" && line.facts.id === change.added[change.found]))
    ) {
      change.lines.push(placed);
      if (line.kind === "failure" && ++change.found === change.added.length) this.#endChange(true);
      return;
    }
    this.#endChange(false);
    if (line.kind === "removal" && line.added?.length)
      this.#change = { lines: [placed], added: line.added, found: 0 };
    else this.#write(placed, true);
  }

  finish(to: Mark, checksum: number, isMidLine: boolean): Segment {
    const isOpen = isMidLine || this.isInChange;
    this.#endChange(false);
    return this.#rows.finish(to, checksum, isOpen);
  }

  #endChange(isWhole: boolean): void {
    for (const placed of this.#change?.lines ?? []) this.#write(placed, isWhole);
    this.#change = undefined;
  }

  #write({ line, start, length }: PlacedLine, counts: boolean): void {
    const rows = this.#rows;
    if (line.kind === "origin") rows.add(ORIGIN, start, length, onlyId(line.key), null);
    else if (line.kind === "damaged") rows.add(DAMAGED, start, length, onlyId(line.id), line.origin);
    else if (counts && line.kind === "failure") rows.add(FAILURE, start, length, line.facts, line.origin);
    else rows.add(counts ? REMOVAL : VOID, start, length, onlyId(""), null);
  }
}

/** Gives a file's lines with their line ends, and sums what it has given. */
class LineReader {
  mark: Mark;
  isMidLine = false;
  readonly #fd: number;
  readonly #size: number;
  #block: Buffer = Buffer.alloc(0);
  #given = 0;
  #summed = 0;
  #checksum = 0;

  constructor(fd: number, from: Mark, size: number) {
    this.#fd = fd;
    this.mark = from;
    this.#size = size;
  }

  /** Of an overlong line it gives only the start. */
  next(): Buffer | undefined {
    const pieces: Buffer[] = [];
    let { offset } = this.mark;
    for (let end = -1; end === -1; ) {
      if (this.#given === this.#block.length && !this.#load(offset)) break;
      end = this.#block.indexOf(LF, this.#given);
      const piece = this.#block.subarray(this.#given, end === -1 ? undefined : end + 1);
      this.#given += piece.length;
      this.isMidLine = end === -1;
      offset += piece.length;
      pieces.push(piece);
      if (offset - this.mark.offset > MAX_LINE_BYTES) pieces.length = 1;
    }
    if (pieces.length === 0) return undefined;
    this.mark = { offset, lines: this.mark.lines + 1 };
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  }

  /** Of the lines given since the last call. */
  takeChecksum(): number {
    this.#sum();
    const checksum = this.#checksum;
    this.#checksum = 0;
    return checksum;
  }

  #load(offset: number): boolean {
    this.#sum();
    this.#block = readAt(this.#fd, offset, Math.min(SEGMENT_BYTES, this.#size - offset));
    this.#given = this.#summed = 0;
    return this.#block.length > 0;
  }

  #sum(): void {
    if (this.#given > this.#summed)
      this.#checksum = crc32(this.#block.subarray(this.#summed, this.#given), this.#checksum);
    this.#summed = this.#given;
  }
}
