// The index is a header and then segments, each with a checksum. It is never synced: what a crash damages is built again
// from the queue. Whoever changes it holds the queue's write lock.
import { randomUUID } from "node:crypto";
import { closeSync, constants, fstatSync, openSync, readvSync, rmSync } from "node:fs";
import { endianness } from "node:os";
import { crc32 } from "node:zlib";
import { readAt, writeAt } from "../../file-bytes.ts";
import { shareAccess } from "../../ownership.ts";
import { FILE_START, type Mark, type Segment } from "./segment.ts";

/** Changes with the layout of a row, and with the meaning of any fact in it. */
const FORMAT = `Spillway-index-1-${endianness()}`;
const HEADER_BYTES = 512;
/** Three words before each segment: the lengths of its rows and of its JSON, and their checksum. */
const FRAME_BYTES = 12;

export interface IndexHeader {
  /** Stays the same for as long as the queue is only appended to. */
  readonly generation: string;
  /** The queue's stamp after the last such append. With any other stamp, the queue may have been edited. */
  readonly stamp: string;
  /** How far the segments describe the queue. */
  readonly end: Mark;
  readonly length: number;
}

/** Changes whenever a file does. No program can set a file's time of change. */
export function stampOf(fd: number): string {
  const { ino, size, ctimeNs, mtimeNs } = fstatSync(fd, { bigint: true });
  return `${ino}-${size}-${ctimeNs}-${mtimeNs}`;
}

/** The file `QUEUE.index`. It is only ever a short cut, so no fault of it is an error. */
export class IndexFile {
  readonly #path: string;

  constructor(queuePath: string) {
    this.#path = `${queuePath}.index`;
  }

  header(): IndexHeader | undefined {
    return this.#using(constants.O_RDONLY, readHeader);
  }

  /** As many segments as are undamaged. The file is opened at the first of them. */
  *segments(generation: string): Generator<Segment, void> {
    let fd: number | undefined;
    try {
      fd = openSync(this.#path, constants.O_RDONLY | constants.O_NOFOLLOW);
      const header = readHeader(fd);
      if (header?.generation === generation) yield* readSegments(fd, header.length);
    } catch {
      // The rest is parsed from the queue.
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }

  /** Starts a new generation with no segments, for the queue as it is now. */
  restart(queueFd: number): IndexHeader | undefined {
    const header = {
      generation: randomUUID(),
      stamp: stampOf(queueFd),
      end: FILE_START,
      length: HEADER_BYTES,
    };
    this.discard();
    return this.#using(constants.O_WRONLY | constants.O_CREAT | constants.O_EXCL, (fd) => {
      shareAccess(fd, fstatSync(queueFd));
      return writeHeader(fd, header);
    });
  }

  /** Stores a header, after adding those of the segments that go on from its end and are closed. */
  extend(header: IndexHeader, segments: Iterable<Segment>): IndexHeader | undefined {
    const stored = this.#using(constants.O_WRONLY, (fd) => {
      let { end, length } = header;
      for (const { words, doubles: _, ...described } of segments) {
        if (described.from.offset !== end.offset || described.isOpen) continue;
        const json = Buffer.from(JSON.stringify(described));
        const frame = Buffer.concat([Buffer.alloc(FRAME_BYTES), new Uint8Array(words.buffer), json]);
        frame.writeUInt32LE(words.byteLength, 0);
        frame.writeUInt32LE(json.length, 4);
        frame.writeUInt32LE(crc32(frame.subarray(FRAME_BYTES)), 8);
        writeAt(fd, length, frame);
        [end, length] = [described.to, length + frame.length];
      }
      return writeHeader(fd, { ...header, end, length });
    });
    // On a full disk the queue needs the room more.
    if (!stored) this.discard();
    return stored;
  }

  /** The header from which to store all segments again. */
  emptied(header: IndexHeader): IndexHeader {
    return { ...header, end: FILE_START, length: HEADER_BYTES };
  }

  /** Throws if it cannot. */
  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** Removes it if it can. */
  discard(): void {
    try {
      this.remove();
    } catch {
      // Its stamp is out of date, so it will be checked before it is used.
    }
  }

  #using<T>(flags: number, use: (fd: number) => T): T | undefined {
    let fd: number | undefined;
    try {
      fd = openSync(this.#path, flags | constants.O_NOFOLLOW, 0o600);
      return use(fd);
    } catch {
      return undefined;
    } finally {
      if (fd !== undefined) closeSync(fd);
    }
  }
}

function readHeader(fd: number): IndexHeader | undefined {
  const [format, checksum, json = ""] = readAt(fd, 0, HEADER_BYTES).toString().split(/\s/);
  return format === FORMAT && checksum === String(crc32(json)) ? JSON.parse(json) : undefined;
}

function* readSegments(fd: number, length: number): Generator<Segment, void> {
  let scratch = Buffer.alloc(0);
  for (let at = HEADER_BYTES, described = 0; at < length; ) {
    const frame = readAt(fd, at, FRAME_BYTES);
    const [rowBytes, jsonBytes] = [frame.readUInt32LE(0), frame.readUInt32LE(4)];
    if (at + FRAME_BYTES + rowBytes + jsonBytes > length) return;
    if (scratch.length < jsonBytes) scratch = Buffer.allocUnsafe(jsonBytes * 2);
    const [words, json] = [new Uint32Array(rowBytes / 4), scratch.subarray(0, jsonBytes)];
    readvSync(fd, [words, json], at + FRAME_BYTES);
    if (crc32(json, crc32(words)) !== frame.readUInt32LE(8)) return;
    const segment: Segment = {
      ...JSON.parse(json.toString()),
      words,
      doubles: new Float64Array(words.buffer),
    };
    if (segment.from.offset !== described) return;
    yield segment;
    [at, described] = [at + FRAME_BYTES + rowBytes + jsonBytes, segment.to.offset];
  }
}

function writeHeader(fd: number, header: IndexHeader): IndexHeader {
  const json = JSON.stringify(header);
  writeAt(fd, 0, Buffer.from(`${`${FORMAT} ${crc32(json)} ${json}`.padEnd(HEADER_BYTES - 1)}\n`));
  return header;
}
