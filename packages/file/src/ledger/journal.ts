// A journal is a title line, two pointers, and the entries that they point to. A new entry goes where the last one is
// not, and takes the older pointer, so a crash leaves at least one of them whole. Checksums tell which.
import { randomBytes } from "node:crypto";
import { closeSync, constants, fstatSync, ftruncateSync, openSync } from "node:fs";
import { crc32 } from "node:zlib";
import { isStillAt, lengthOf, readAt, syncData, writeAt } from "../file-bytes.ts";
import { syncParent } from "../folders.ts";
import { shareOwner } from "../ownership.ts";

const VERSION = 1;
const TITLE = `Spillway ledger, version ${VERSION}\n`;
/** What a disk writes whole or not at all. Each part of a journal starts at a multiple of it. */
const SECTOR = 512;
const FIRST_ENTRY = 3 * SECTOR;
const TOMBSTONE_BYTES = 16;

/** Where some bytes are, and their checksum. */
type Extent = readonly [start: number, length: number, checksum: number];

interface Pointer {
  readonly number: number;
  readonly value: Extent;
  readonly attachments: Readonly<Record<string, Extent>>;
  /** Random bytes, in hex. Found in an attachment's place, they tell one that was dropped from one never stored. */
  readonly tombstone: string;
  readonly end: number;
}

/** A JSON value, and bytes that are stored with it but can be dropped sooner. */
export interface Entry<Value> {
  readonly value: Value;
  readonly attachments: Readonly<Record<string, readonly Uint8Array[] | undefined>>;
}

/** A private file that holds one entry, and replaces it in one step with one sync. Its user must hold a lock. */
export class Journal<Value> {
  readonly #path: string;
  readonly #fd: number;
  #last: Pointer | undefined;
  #previous: Pointer | undefined;

  private constructor(path: string, fd: number) {
    this.#path = path;
    this.#fd = fd;
  }

  /** A new file gets the owner of `ownerPath`. */
  static open<Value>(path: string, ownerPath: string): Journal<Value> {
    const fd = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
    shareOwner(fd, ownerPath);
    return new Journal(path, fd);
  }

  /** The last value, for someone with no lock. It may throw while the journal is being written. */
  static peek<Value>(path: string): Value | undefined {
    const journal = new Journal<Value>(path, openSync(path, "r"));
    try {
      return journal.read()?.value;
    } finally {
      journal.close();
    }
  }

  /** The last entry that was stored whole. Called once, before anything else. */
  read(): Entry<Value> | undefined {
    const title = readAt(this.#fd, 0, SECTOR).toString("latin1").replace(/\0+$/, "");
    if (!TITLE.startsWith(title)) {
      const reason = title.startsWith("Spillway ledger") ? "is from a newer Spillway" : "is not a ledger";
      throw new Error(`${this.#path} ${reason}. It has been left as it is.`);
    }
    const pointers = [0, 1].flatMap((slot) => this.#readPointer(slot) ?? []);
    for (const pointer of pointers.sort((a, b) => b.number - a.number)) {
      const entry = this.#readEntry(pointer);
      if (!entry) continue;
      this.#last = pointer;
      return entry;
    }
    // Only the very first entry can be cut short with none before it.
    const second = readAt(this.#fd, pointerStart(1), SECTOR);
    if (!second.some(Boolean)) return undefined;
    throw new Error(`${this.#path} is damaged. Restore it, or delete it to run its jobs from the start.`);
  }

  /** Whether the file holds nothing but the last entry's value. */
  get isTidy(): boolean {
    const last = this.#last;
    if (!last) return fstatSync(this.#fd).size === 0;
    const [start, length] = last.value;
    return start === FIRST_ENTRY && fstatSync(this.#fd).size === start + length;
  }

  /** Resolves once the entry is durable. */
  async write({ value, attachments }: Entry<Value>): Promise<void> {
    if (!isStillAt(this.#fd, this.#path)) throw new Error(`${this.#path} was moved or deleted while in use.`);
    const last = this.#last;
    const text = Buffer.from(`${JSON.stringify(value)}\n`);
    const parts = Object.entries(attachments).flatMap(([name, pieces]) => (pieces ? [{ name, pieces }] : []));
    const room = parts.reduce(
      (sum, { pieces }) => sum + roomFor(lengthOf(pieces)),
      wholeSectors(text.length),
    );
    const start = !last || FIRST_ENTRY + room <= last.value[0] ? FIRST_ENTRY : last.end;

    if (!last) writeAt(this.#fd, 0, Buffer.from(TITLE));
    const valueExtent = this.#put(start, [text]);
    const extents: Record<string, Extent> = {};
    let end = start + wholeSectors(text.length);
    for (const { name, pieces } of parts) {
      extents[name] = this.#put(end + TOMBSTONE_BYTES, pieces);
      end += roomFor(lengthOf(pieces));
    }
    const number = last ? last.number + 1 : 0;
    const tombstone = randomBytes(TOMBSTONE_BYTES).toString("hex");
    const pointer: Pointer = { number, value: valueExtent, attachments: extents, tombstone, end };
    const json = JSON.stringify(pointer);
    writeAt(this.#fd, pointerStart(number), Buffer.from(`${`${crc32(json)} ${json}`.padEnd(SECTOR - 1)}\n`));
    [this.#previous, this.#last] = [last, pointer];
    await syncData(this.#fd);
    if (!last) await syncParent(this.#path);
  }

  /** Makes durable an entry whose writer was killed before its sync. */
  sync(): Promise<void> {
    return syncData(this.#fd);
  }

  /** Takes back the entry just written, which must not be the first. It needs no room on the disk. */
  async revoke(): Promise<void> {
    writeAt(this.#fd, pointerStart(this.#last?.number ?? 0), Buffer.alloc(SECTOR));
    this.#last = this.#previous;
    await syncData(this.#fd);
  }

  /** Leaves an attachment out of the last entry, and with `wipe` overwrites it. A power cut may bring it back. */
  drop(name: string, { wipe }: { readonly wipe: boolean }): void {
    const extent = this.#last?.attachments[name];
    if (!this.#last || !extent) return;
    const [start, length] = extent;
    // At least one whole tombstone goes into each sector that changes, whichever of them reach the disk.
    const count = wipe ? Math.ceil(length / TOMBSTONE_BYTES) + 1 : 1;
    writeAt(
      this.#fd,
      start - TOMBSTONE_BYTES,
      Buffer.alloc(count * TOMBSTONE_BYTES, this.#last.tombstone, "hex"),
    );
  }

  /** Writes an entry, and cuts away all else that the file has ever held. */
  async rewrite(entry: Entry<Value>): Promise<void> {
    do await this.write(entry);
    while (this.#last?.value[0] !== FIRST_ENTRY);
    const { value, attachments, end } = this.#last;
    let clean = FIRST_ENTRY;
    for (const [start, length] of [value, ...Object.values(attachments)]) {
      writeAt(this.#fd, clean, Buffer.alloc(start - clean));
      clean = Math.min(start + length, end);
    }
    ftruncateSync(this.#fd, clean);
  }

  /** Overwrites what lies outside the last entry. Unlike `rewrite`, it needs no room on the disk. */
  wipeOthers(): void {
    if (!this.#last) return;
    writeAt(this.#fd, FIRST_ENTRY, Buffer.alloc(this.#last.value[0] - FIRST_ENTRY));
    if (fstatSync(this.#fd).size > this.#last.end) ftruncateSync(this.#fd, this.#last.end);
  }

  close(): void {
    closeSync(this.#fd);
  }

  #put(start: number, pieces: readonly Uint8Array[]): Extent {
    let [length, checksum] = [0, 0];
    for (const piece of pieces) {
      if (piece.length === 0) continue;
      writeAt(this.#fd, start + length, piece);
      length += piece.length;
      checksum = crc32(piece, checksum);
    }
    return [start, length, checksum];
  }

  #readPointer(slot: number): Pointer | undefined {
    const [checksum, json] = readAt(this.#fd, pointerStart(slot), SECTOR).toString().split(/\s/);
    return json && checksum === String(crc32(json)) ? JSON.parse(json) : undefined;
  }

  #readEntry(pointer: Pointer): Entry<Value> | undefined {
    const text = readAt(this.#fd, pointer.value[0], pointer.value[1]);
    if (crc32(text) !== pointer.value[2]) return undefined;
    const attachments: Record<string, Buffer[]> = {};
    for (const [name, [start, length, checksum]] of Object.entries(pointer.attachments)) {
      const place = readAt(this.#fd, start - TOMBSTONE_BYTES, roomFor(length));
      if (place.includes(pointer.tombstone, 0, "hex")) continue;
      const bytes = place.subarray(TOMBSTONE_BYTES, TOMBSTONE_BYTES + length);
      if (bytes.length !== length || crc32(bytes) !== checksum) return undefined;
      attachments[name] = [bytes];
    }
    return { value: JSON.parse(text.toString()), attachments };
  }
}

function pointerStart(number: number): number {
  return SECTOR * (1 + (number % 2));
}

function wholeSectors(length: number): number {
  return Math.ceil(length / SECTOR) * SECTOR;
}

function roomFor(attachmentLength: number): number {
  return wholeSectors(TOMBSTONE_BYTES + attachmentLength);
}
