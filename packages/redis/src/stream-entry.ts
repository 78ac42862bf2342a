import type { Coder } from "@spillway/core";
import { decodeParts, type Part } from "./entry-parts.ts";

/** One entry of a stream. Where a field's name repeats, the last value counts. */
export interface StreamEntry {
  /** Its id in the source stream, also after a requeue. */
  readonly id: string;
  /** Its text fields. A value that is not UTF-8 is not listed, and reading it throws: use `bytes`. */
  readonly fields: Readonly<Record<string, string>>;
  /** A copy of a field's exact bytes, or `undefined` if there is no such field. */
  bytes(name: string): Buffer | undefined;
}

/** An entry as Redis gave it. Steps cannot reach the raw list, so its bytes survive whatever they do. */
export class RawEntry implements StreamEntry {
  readonly id: string;
  readonly fields: Readonly<Record<string, string>>;
  readonly #namesAndValues: readonly Part[];

  constructor(id: string, namesAndValues: readonly Part[]) {
    this.id = id;
    this.fields = fieldsOf(namesAndValues);
    this.#namesAndValues = namesAndValues;
  }

  bytes(name: string): Buffer | undefined {
    const at = this.#namesAndValues.findLastIndex((part, index) => index % 2 === 0 && part === name);
    return at < 0 ? undefined : Buffer.from(this.#namesAndValues[at + 1]!);
  }

  /** Makes a failure's text of it plain JSON. */
  toJSON(): object {
    return { id: this.id, fields: this.fields };
  }

  /** An entry's id, names and values, in order. */
  static partsOf(entry: StreamEntry): Part[] {
    return [
      entry.id,
      ...(#namesAndValues in entry ? entry.#namesAndValues : Object.entries(entry.fields).flat()),
    ];
  }
}

function fieldsOf(namesAndValues: readonly Part[]): Record<string, string> {
  const fields: Record<string, string> = Object.create(null);
  let hasBinary = false;
  for (let at = 0; at < namesAndValues.length; at += 2) {
    const name = namesAndValues[at]!;
    const value = namesAndValues[at + 1]!;
    if (typeof name !== "string") continue;
    if (hasBinary) delete fields[name];
    if (typeof value === "string") {
      fields[name] = value;
      continue;
    }
    hasBinary = true;
    Object.defineProperty(fields, name, {
      configurable: true,
      enumerable: false,
      get() {
        throw new TypeError(`The field "${name}" is not UTF-8 text. Read it with entry.bytes().`);
      },
    });
  }
  return fields;
}

/** An entry with other text fields. What is not text is not shown to the editor, and stays. */
function editedEntry(entry: StreamEntry, edited: unknown): StreamEntry {
  const { id, fields, ...others } = Object(edited) as { id?: unknown; fields?: unknown };
  const isObject = typeof fields === "object" && fields !== null && !Array.isArray(fields);
  if (id !== entry.id || !isObject || Object.keys(others).length > 0) {
    throw new TypeError(
      'Only the "fields" of an entry can be edited. Leave its "id" as it is, and add nothing beside them.',
    );
  }
  const parts: Part[] = [];
  const old = RawEntry.partsOf(entry);
  for (let at = 1; at < old.length; at += 2) {
    const [name, value] = [old[at]!, old[at + 1]!];
    const isShown =
      typeof name === "string" &&
      (Object.hasOwn(fields, name) || Object.prototype.propertyIsEnumerable.call(entry.fields, name));
    if (!isShown) parts.push(name, value);
  }
  for (const [name, value] of Object.entries(fields)) {
    if (typeof value !== "string" || !value.isWellFormed()) {
      throw new TypeError(
        `The field "${name}" must be text, as all of an entry's are. Put its value in quotes.`,
      );
    }
    parts.push(name, value);
  }
  return new RawEntry(entry.id, parts);
}

const LENGTH_BYTES = 4;

/**
 * An entry's exact bytes: its id, then each name and value in order, each after its 32-bit length.
 *
 * @example
 * const { id, fields } = streamEntryCoder.decode(failure.originElementBytes!);
 */
export const streamEntryCoder: Coder<StreamEntry> = {
  name: "redis-stream-entry",
  data: { of: ({ id, fields }) => ({ id, fields: { ...fields } }), replace: editedEntry },
  encode(entry) {
    const parts = RawEntry.partsOf(entry);
    const bytes = Buffer.alloc(
      parts.reduce((size, part) => size + LENGTH_BYTES + Buffer.byteLength(part), 0),
    );
    let at = 0;
    for (const part of parts) {
      at = bytes.writeUInt32BE(Buffer.byteLength(part), at);
      at += typeof part === "string" ? bytes.write(part, at) : part.copy(bytes, at);
    }
    return bytes;
  },
  decode(encoded) {
    const bytes = Buffer.from(encoded);
    const parts: Buffer[] = [];
    let at = 0;
    while (at + LENGTH_BYTES <= bytes.length) {
      const start = at + LENGTH_BYTES;
      at = start + bytes.readUInt32BE(at);
      parts.push(bytes.subarray(start, at));
    }
    if (at !== bytes.length || parts.length % 2 === 0) {
      throw new TypeError("These bytes are not a whole stream entry.");
    }
    return new RawEntry(parts[0]!.toString(), decodeParts(parts.slice(1)));
  },
};
