/// <reference lib="es2024.string" />
import type { Coder } from "./coder.ts";

const encoder = new TextEncoder();
// A leading U+FEFF is part of the string, not a mark to drop.
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const lenientDecoder = new TextDecoder();

/** Bytes as text to show, with a replacement character for any that are not UTF-8. */
export function lenientText(bytes: Uint8Array | undefined): string {
  return lenientDecoder.decode(bytes);
}

/** Returns text that UTF-8 can hold, and throws on text that it would change. */
export function wellFormed(text: string): string {
  if (text.isWellFormed()) return text;
  throw new TypeError("it holds a lone surrogate, which UTF-8 cannot store. Use setCoder(jsonCoder)");
}

/** Strings as UTF-8. The default coder of a string. */
export const utf8Coder: Coder<string> = {
  name: "utf8",
  encode(text) {
    if (typeof text !== "string") throw new TypeError("it is not a string. Use a coder for its type");
    return encoder.encode(wellFormed(text));
  },
  decode: (bytes) => decoder.decode(bytes),
};
