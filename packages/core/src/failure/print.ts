import { isList } from "../coders/plain-data.ts";
import { lenientText } from "../coders/utf8-coder.ts";
import { classOf, errorType, isError, kindOf, read } from "./inspect.ts";
import { CUT, head } from "./limits.ts";
import { type Masker, maskCredentials } from "../masking/masking.ts";
import type { Secrets } from "../masking/secrets.ts";

/** Printing goes on this far past a text's limit, to find secrets that an error may repeat. */
const SEARCH_FACTOR = 8;
// Work is counted in characters, and these are what else takes as long.
const WORK_PER_VALUE = 4;
const WORK_PER_THROW = 1000;
const DEPTH_LIMIT = 200;
const RESERVING_LEVELS = 4;
const SHOWN_BYTES = 8;

const NEEDS_ESCAPES = /[^ !#-[\]-\ud7ff]/;
// oxlint-disable-next-line no-control-regex
const BINARY = /[\0-\x08\x0e-\x1a]|\ufffd{2}/;

type Fields = Record<string, unknown>;

/** Prints anything, as JSON where it can, within one budget for depth and work. */
class Printer {
  /** Only to search for secrets: the ends of texts that were cut, and the fields that an array or an object left out. */
  unshown = "";
  readonly #parents: object[] = [];
  #work: number;

  constructor(work: number) {
    this.#work = work;
  }

  print(value: unknown): string {
    this.#work -= WORK_PER_VALUE;
    switch (typeof value) {
      case "string":
        return this.#quote(value);
      case "object":
        return value ? this.#guarded(value) : "null";
      case "bigint":
        // Decimal digits take more than linear time.
        return BigInt.asIntN(4096, value) === value ? this.#spend(`${value}n`) : CUT;
      case "function":
        return `[Function ${this.#spend(errorType(value))}]`;
      default:
        return this.#spend(String(value));
    }
  }

  /** No one text takes more than half of the budget, so that the fields after it are still searched. */
  #spend(text: string): string {
    const length = Math.max(this.#work >> 1, 64);
    if (text.length > length) this.unshown += `\n${text.slice(-length >> 2)}`;
    text = head(text, length);
    this.#work -= text.length;
    return text;
  }

  #quote(text: string): string {
    text = this.#spend(text);
    return NEEDS_ESCAPES.test(text) ? JSON.stringify(text) : `"${text}"`;
  }

  #unreadable(): string {
    this.#work -= WORK_PER_THROW;
    return "[Unreadable]";
  }

  #guarded(value: object): string {
    const parents = this.#parents;
    this.#work -= parents.length >> 2;
    if (parents.includes(value)) return "[Circular]";
    if (parents.length >= DEPTH_LIMIT) return CUT;
    // Nor does a large collection leave nothing for the outer fields after it.
    const reserved = parents.length < RESERVING_LEVELS ? Math.max(this.#work >> 4, 0) : 0;
    this.#work -= reserved;
    parents.push(value);
    let text: string;
    try {
      text = this.#object(value);
    } catch {
      text = this.#unreadable();
    }
    parents.pop();
    this.#work = (reserved ? Math.max(this.#work, 0) : this.#work) + reserved;
    return text;
  }

  #object(value: object): string {
    if (Array.isArray(value)) {
      const items = this.#items(value);
      // A match of a regular expression holds all of its input.
      if (value.length < this.#work && !isList(value)) {
        const fields = this.#fields(
          Object.fromEntries(Object.entries(value).filter(([key]) => !/^\d+$/.test(key))),
        );
        this.unshown += fields;
      }
      return items;
    }
    if (
      value.constructor === Object &&
      !("toJSON" in value) &&
      value.toString === Object.prototype.toString
    ) {
      return this.#fields(value);
    }
    if (isError(value)) {
      const kept: Fields = { type: errorType(value) };
      for (const key of ["message", "stack", "code", "cause"]) kept[key] = read(value, key);
      if (kept.type === "AggregateError") kept.errors = read(value, "errors");
      return this.#fields(kept);
    }
    const kind = kindOf(value);
    const name = this.#spend(classOf(value));
    if (ArrayBuffer.isView(value) || kind.endsWith("ArrayBuffer")) return name + this.#bytes(value, kind);
    if (/^(?:Map|Set|Headers|FormData)$/.test(kind))
      return `${kind} {${this.#entries(value as Set<unknown>, kind)}}`;
    const own = this.#ownText(value, kind);
    // A boxed string has a key for each character.
    if (own !== undefined && kind !== "String") {
      const fields = this.#fields(value);
      this.unshown += fields;
    }
    return own ?? (name && name !== "Object" ? `${name} ` : "") + this.#fields(value);
  }

  /** What `toString` or `toJSON` gives. Inside other data, and for a date, `toJSON` comes first, as in JSON. */
  #ownText(value: object, kind: string): string | undefined {
    const top = this.#parents.length === 1 && kind !== "Date";
    for (const method of top ? ["toString", "toJSON"] : ["toJSON", "toString"]) {
      try {
        const convert = (value as Fields)[method];
        const form: unknown = typeof convert === "function" ? convert.call(value) : value;
        if (method === "toJSON") {
          if (form !== value) return this.print(form);
        } else if (typeof form === "string" && !form.startsWith("[object ")) {
          return top ? this.#spend(form) : this.#quote(form);
        }
      } catch {
        this.#unreadable();
      }
    }
    return undefined;
  }

  #fields(value: object): string {
    let text = "";
    for (const key of Object.keys(value)) {
      if (this.#work-- < 0) return `{${text}${CUT}}`;
      let item: string | undefined;
      try {
        const field = (value as Fields)[key];
        if (field === undefined) continue;
        item = this.print(field);
      } catch {
        item = this.#unreadable();
      }
      text += `${text && ","}${this.#quote(key)}:${item}`;
    }
    return `{${text}}`;
  }

  #items(items: ArrayLike<unknown>, shown = Infinity): string {
    let text = "[";
    for (let i = 0; i < items.length; i++) {
      if (this.#work < 0 || i === shown) return `${text}${CUT}]`;
      text += (i ? "," : "") + this.print(items[i]);
    }
    return `${text}]`;
  }

  #entries(collection: Set<unknown>, kind: string): string {
    let text = "";
    for (const [key, value] of collection.entries()) {
      if (this.#work < 0) return text + CUT;
      text += (text && ",") + this.print(key) + (kind === "Set" ? "" : ` => ${this.print(value)}`);
    }
    return text;
  }

  /** Text where the bytes are text, since only that can be masked. Of other bytes, just enough to tell their format. */
  #bytes(value: object, kind: string): string {
    const view = ArrayBuffer.isView(value) ? value : new Uint8Array(value as ArrayBuffer);
    if (/(?:16|32|64)Array$/.test(kind)) return ` ${this.#items(view as Float64Array)}`;
    const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
    const length = Math.max(this.#work, 0) * 2 + 256;
    if (bytes.length > length) this.unshown += `\n${lenientText(bytes.subarray(-length >> 4))}`;
    const text = this.#spend(lenientText(bytes.subarray(0, length)));
    this.#work -= 64;
    return `(${bytes.length}) ${BINARY.test(text) ? this.#items(bytes, SHOWN_BYTES) : JSON.stringify(text)}`;
  }
}

/**
 * The text of any value, its recognisable credentials masked and added to `secrets`. It is bounded, but not yet
 * cut to `limit`. Never throws.
 */
export function print(masker: Masker, value: unknown, secrets: Secrets, limit: number): string {
  const work = limit * SEARCH_FACTOR;
  if (typeof value === "string") {
    if (value.length > work) maskCredentials(masker, value.slice(-work >> 3), secrets);
    return maskCredentials(masker, head(value, work), secrets);
  }
  const printer = new Printer(work);
  const text = printer.print(value);
  if (printer.unshown) maskCredentials(masker, printer.unshown, secrets);
  return maskCredentials(masker, text, secrets);
}
