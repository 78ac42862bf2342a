import { DATE } from "./cbor-tags.ts";
import { type Fields, isList } from "./plain-data.ts";

// The major types of CBOR, in the top three bits of an item's first byte.
const UNSIGNED = 0x00;
const NEGATIVE = 0x20;
const TEXT = 0x60;
const ARRAY = 0x80;
const MAP = 0xa0;
const TAG = 0xc0;

const CAPACITY = 128 * 1024;
/** The most that an item's head or a number takes. */
const LONGEST_HEAD = 9;
const MAX_DEPTH = 64;
/** Dates up to about the year 2500, whose milliseconds survive being written as seconds. */
const EXACT_DATES = 2 ** 44;

const encoder = new TextEncoder();

/** Each method gives whether it could write its value. */
class QuickWriter {
  readonly #bytes = new Uint8Array(CAPACITY);
  readonly #view = new DataView(this.#bytes.buffer);
  #seen = new Set<object>();
  #at = 0;

  write(value: unknown): Uint8Array | undefined {
    this.#at = 0;
    const bytes = this.#value(value, 0) ? this.#bytes.slice(0, this.#at) : undefined;
    this.#seen = new Set();
    return bytes;
  }

  #value(value: unknown, depth: number): boolean {
    if (this.#at > CAPACITY - 2 * LONGEST_HEAD) return false;
    if (typeof value === "string") return this.#text(value);
    if (typeof value === "number") return this.#number(value);
    if (typeof value === "boolean") return this.#byte(value ? 0xf5 : 0xf4);
    if (value === null || value === undefined) return this.#byte(value === null ? 0xf6 : 0xf7);
    if (typeof value !== "object" || depth > MAX_DEPTH) return false;

    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Date.prototype) {
      const time = (value as Date).getTime();
      return Math.abs(time) < EXACT_DATES && this.#byte(TAG | DATE) && this.#float(time / 1000);
    }
    if (this.#seen.size === this.#seen.add(value).size || Object.getOwnPropertySymbols(value).length > 0)
      return false;
    if (prototype === Array.prototype) return this.#items(value as unknown[], depth + 1);
    return prototype === Object.prototype && this.#fields(value as Fields, depth + 1);
  }

  #items(items: unknown[], depth: number): boolean {
    if (items.length > CAPACITY || !isList(items)) return false;
    this.#head(ARRAY, items.length);
    for (const item of items) if (!this.#value(item, depth)) return false;
    return true;
  }

  #fields(fields: Fields, depth: number): boolean {
    const keys = Object.keys(fields);
    if (keys.length !== Object.getOwnPropertyNames(fields).length) return false;
    this.#head(MAP, keys.length);
    for (const key of keys) if (!this.#text(key) || !this.#value(fields[key], depth)) return false;
    return true;
  }

  #text(text: string): boolean {
    const { length } = text;
    const start = this.#at;
    if (start + LONGEST_HEAD + length * 3 > CAPACITY) return false;
    this.#head(TEXT, length);
    const bytes = this.#bytes;
    let at = this.#at;
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index);
      if (code > 0x7f) {
        const encoded = encoder.encode(text);
        this.#at = start;
        this.#head(TEXT, encoded.length);
        bytes.set(encoded, this.#at);
        this.#at += encoded.length;
        return text.isWellFormed();
      }
      bytes[at++] = code;
    }
    this.#at = at;
    return true;
  }

  #number(value: number): boolean {
    if (!Number.isSafeInteger(value) || Object.is(value, -0)) return this.#float(value);
    return value < 0 ? this.#head(NEGATIVE, -1 - value) : this.#head(UNSIGNED, value);
  }

  /** In the fewest bits that hold it. */
  #float(value: number): boolean {
    const view = this.#view;
    if (Math.fround(value) !== value) {
      view.setFloat64(this.#at + 1, value);
      return !Number.isNaN(value) && this.#byte(0xfb, 8);
    }
    view.setFloat32(this.#at + 1, value);
    const bits = view.getUint32(this.#at + 1);
    const exponent = ((bits >>> 23) & 0xff) - 127;
    // Zero, the infinities and the smallest numbers of 16 bits each have rules of their own.
    if (exponent < -14 || exponent > 127) return false;
    if (exponent > 15 || bits & 0x1fff) return this.#byte(0xfa, 4);
    view.setUint16(
      this.#at + 1,
      ((bits >>> 16) & 0x8000) | ((exponent + 15) << 10) | ((bits >>> 13) & 0x3ff),
    );
    return this.#byte(0xf9, 2);
  }

  #head(type: number, count: number): true {
    const view = this.#view;
    const after = this.#at + 1;
    if (count < 24) return this.#byte(type | count);
    if (count < 2 ** 8) view.setUint8(after, count);
    else if (count < 2 ** 16) view.setUint16(after, count);
    else if (count < 2 ** 32) view.setUint32(after, count);
    else view.setBigUint64(after, BigInt(count));
    const size = count < 2 ** 8 ? 0 : count < 2 ** 16 ? 1 : count < 2 ** 32 ? 2 : 3;
    return this.#byte(type | (24 + size), 1 << size);
  }

  /** Writes one byte, and moves past the `written` bytes that already follow it. */
  #byte(byte: number, written = 0): true {
    this.#bytes[this.#at] = byte;
    this.#at += 1 + written;
    return true;
  }
}

let idleWriter: QuickWriter | undefined;

/**
 * The bytes that `encodeCbor` would give, for the usual record: a small tree of objects, lists, primitives and
 * dates. These always decode to an equal value, so they need no check. Gives nothing for any other value.
 */
export function quickCbor(value: unknown): Uint8Array | undefined {
  // Taken while in use, since a getter may throw, or encode something itself.
  const writer = idleWriter ?? new QuickWriter();
  idleWriter = undefined;
  const bytes = writer.write(value);
  idleWriter = writer;
  return bytes;
}
