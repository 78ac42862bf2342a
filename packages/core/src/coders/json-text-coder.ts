import type { Coder } from "./coder.ts";
import { spellExactly, stringifyNumbers, toJsonText } from "./json-text.ts";
import { parseJsonText } from "./parse-json-text.ts";
import { lenientText, utf8Coder } from "./utf8-coder.ts";

/** JSON as a file holds it, in UTF-8. An integer that is too large for a double is a bigint. */
export const jsonTextCoder: Coder<unknown> = {
  name: "json-text",
  encode(value) {
    const text = toJsonText(value);
    return utf8Coder.encode(/\d{16}/.test(text) ? stringifyNumbers(value, spellExactly) : text);
  },
  decode: (bytes) => parseJsonText(utf8Coder.decode(bytes)),
  text: { of: lenientText, replace: (_, text) => utf8Coder.encode(text) },
};
