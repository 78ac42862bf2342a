import type { Coder } from "./coder.ts";
import { toJsonText } from "./json-text.ts";
import { utf8Coder } from "./utf8-coder.ts";

/** JSON as a file holds it, in UTF-8. */
export const jsonTextCoder: Coder<unknown> = {
  name: "json-text",
  encode: (value) => utf8Coder.encode(toJsonText(value)),
  decode: (bytes) => JSON.parse(utf8Coder.decode(bytes)),
  text: { of: (bytes) => new TextDecoder().decode(bytes), replace: (_, text) => utf8Coder.encode(text) },
};
