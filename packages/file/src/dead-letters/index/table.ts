import { shortHash } from "@spillway/core/internal";
import { readAt } from "../../file-bytes.ts";
import { describeLine } from "../format.ts";
import {
  DAMAGED,
  FAILURE,
  FILE_START,
  idAt,
  idHashAt,
  kindAt,
  type Mark,
  ORIGIN,
  REMOVAL,
  Row,
  rowCount,
  type Segment,
} from "./segment.ts";

const NEVER = 2 ** 32 - 1;

/** The places that failures had before the file was replaced, in order, by the hashes of their ids. */
export interface Places {
  readonly hashes: Uint32Array;
  readonly places: Uint32Array;
  readonly last: number;
}

interface Part {
  readonly segment: Segment;
  /** The number of its first row. */
  readonly first: number;
  /** For each failure's row, the number of the row that ends its life. 0 for any other row. */
  readonly liveUntil: Uint32Array;
  readonly places: Uint32Array;
}

/** Which failures of a file are live, by row and by id. It only grows, so a reader's view is a count of rows. */
export class Table {
  rowCount = 0;
  /** How many lines are removals, copies or void. */
  spent = 0;
  /** Row numbers, since a file that is no queue has nothing else. */
  readonly damaged: number[] = [];
  /** By key, the number of the first row. */
  readonly origins: Map<string, number> = new Map();
  readonly #parts: Part[] = [];
  /** Open addressing, in pairs: the hash of an id, and one more than the number of its latest failure's row. */
  #slots = new Uint32Array(2 * 1024);
  #ids = 0;
  #earlier: Places | undefined;
  #earlierAt = 0;
  #lastPlace: number;

  /** Failures keep their `earlier` places, so that a page's cursor outlasts a compaction. */
  constructor(earlier?: Places) {
    this.#earlier = earlier;
    this.#lastPlace = earlier?.last ?? 0;
  }

  get segments(): Segment[] {
    return this.#parts.map(({ segment }) => segment);
  }

  get end(): Mark {
    return this.#parts.at(-1)?.segment.to ?? FILE_START;
  }

  get isOpen(): boolean {
    return this.#parts.at(-1)?.segment.isOpen ?? false;
  }

  addAll(segments: readonly Segment[], fd: number): void {
    this.#reserve(segments.reduce((sum, segment) => sum + rowCount(segment), this.#ids));
    for (const segment of segments) this.add(segment, fd);
  }

  add(segment: Segment, fd: number): void {
    const count = rowCount(segment);
    const part = {
      segment,
      first: this.rowCount,
      liveUntil: new Uint32Array(count),
      places: new Uint32Array(count),
    };
    this.#parts.push(part);
    this.rowCount += count;
    this.#reserve(this.#ids + count);
    for (let at = 0; at < count; at++) {
      const kind = kindAt(segment, at);
      if (kind === FAILURE) this.#addFailure(part, at);
      else if (kind === REMOVAL) this.#addRemoval(rowOf(part, at), fd);
      else if (kind === DAMAGED) this.damaged.push(part.first + at);
      else if (kind === ORIGIN && !this.origins.has(idAt(segment, at)))
        this.origins.set(idAt(segment, at), part.first + at);
      else this.spent++;
    }
  }

  /** The latest failure with this id, even if it has been removed. */
  latest(id: string): Row | undefined {
    const entry = this.#slots[this.#slotOf(shortHash(id), id) + 1]!;
    return entry === 0 ? undefined : this.row(entry - 1);
  }

  row(number: number): Row {
    const part = this.#partOf(number);
    return rowOf(part, number - part.first);
  }

  isLive({ number }: Row): boolean {
    const { first, liveUntil } = this.#partOf(number);
    return liveUntil[number - first] === NEVER;
  }

  /** The failures that are live at this call, a segment's at a time. */
  live(order: "oldest" | "newest"): Iterable<Row[]> {
    return liveRows(order === "oldest" ? [...this.#parts] : this.#parts.toReversed(), this.rowCount, order);
  }

  /** Every row, in order. */
  *rows(): Generator<Row, void> {
    for (const part of this.#parts) for (let at = 0; at < part.places.length; at++) yield rowOf(part, at);
  }

  places(): Places {
    const [hashes, places] = [new Uint32Array(this.rowCount), new Uint32Array(this.rowCount)];
    for (const part of this.#parts) {
      places.set(part.places, part.first);
      for (let at = 0; at < part.places.length; at++) hashes[part.first + at] = idHashAt(part.segment, at);
    }
    return { hashes, places, last: this.#lastPlace };
  }

  #addFailure(part: Part, at: number): void {
    const hash = idHashAt(part.segment, at);
    const slot = this.#slotOf(hash, part.segment, at);
    const entry = this.#slots[slot + 1]!;
    // Of two copies the first counts.
    if (entry !== 0 && this.isLive(this.row(entry - 1))) {
      this.spent++;
      return;
    }
    if (entry === 0) this.#ids++;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = part.first + at + 1;
    part.liveUntil[at] = NEVER;
    part.places[at] = this.#earlierPlace(hash) ?? ++this.#lastPlace;
  }

  /** Its ids are read from the file, since those of a purge would take as much memory again as the failures. */
  #addRemoval({ start, end, number }: Row, fd: number): void {
    this.spent++;
    const line = describeLine(readAt(fd, start, end - start));
    for (const id of line?.kind === "removal" ? line.ids : []) {
      const entry = this.#slots[this.#slotOf(shortHash(id), id) + 1]!;
      if (entry === 0) continue;
      const { first, liveUntil } = this.#partOf(entry - 1);
      if (liveUntil[entry - 1 - first] === NEVER) liveUntil[entry - 1 - first] = number;
    }
  }

  /** Compaction keeps the order, so the search goes on where it was, and ends at the first failure that is new. */
  #earlierPlace(hash: number): number | undefined {
    while (this.#earlier) {
      const at = this.#earlier.hashes.indexOf(hash, this.#earlierAt);
      this.#earlierAt = at + 1;
      if (at === -1) this.#earlier = undefined;
      else if (this.#earlier.places[at] !== 0) return this.#earlier.places[at];
    }
    return undefined;
  }

  /** The slot that holds an id or would hold it. A row's id is cut from its segment only if a hash matches. */
  #slotOf(hash: number, id: string | Segment, at = 0): number {
    const slots = this.#slots;
    for (let slot = homeOf(hash, slots); ; slot = (slot + 2) % slots.length) {
      const entry = slots[slot + 1]!;
      if (entry === 0) return slot;
      if (slots[slot] === hash && this.row(entry - 1).id === (typeof id === "string" ? id : idAt(id, at)))
        return slot;
    }
  }

  #reserve(ids: number): void {
    const old = this.#slots;
    if (ids * 2.5 <= old.length) return;
    const slots = new Uint32Array(2 ** Math.ceil(Math.log2(ids * 2.5)));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = homeOf(old[from]!, slots);
      while (slots[slot + 1] !== 0) slot = (slot + 2) % slots.length;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.#slots = slots;
  }

  #partOf(number: number): Part {
    let low = 0;
    for (let high = this.#parts.length - 1; low < high; ) {
      const middle = (low + high + 1) >>> 1;
      if (this.#parts[middle]!.first <= number) low = middle;
      else high = middle - 1;
    }
    return this.#parts[low]!;
  }
}

/** By the high bits of a product, since the low bits of the hashes of similar ids are similar. */
function homeOf(hash: number, slots: Uint32Array): number {
  return (Math.imul(hash, 0x9e3779b1) >>> (Math.clz32(slots.length) + 2)) * 2;
}

function rowOf({ segment, first, places }: Part, at: number): Row {
  return new Row(segment, at, first + at, places[at]!);
}

function* liveRows(
  parts: readonly Part[],
  count: number,
  order: "oldest" | "newest",
): Generator<Row[], void> {
  for (const part of parts) {
    const rows: Row[] = [];
    for (let at = 0; at < part.liveUntil.length; at++)
      if (part.liveUntil[at]! >= count) rows.push(rowOf(part, at));
    yield order === "oldest" ? rows : rows.reverse();
  }
}
