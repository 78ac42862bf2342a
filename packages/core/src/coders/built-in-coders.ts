import { bufferCoder, bytesCoder } from "./bytes-coder.ts";
import { cborCoder } from "./cbor-coder.ts";
import type { Coder } from "./coder.ts";
import { jsonCoder } from "./json-coder.ts";
import { jsonTextCoder } from "./json-text-coder.ts";
import { utf8Coder } from "./utf8-coder.ts";

/** The coders that replay finds by name without `setCoder`. */
export const builtInCoders: readonly Coder<unknown>[] = [
  utf8Coder,
  bytesCoder,
  bufferCoder,
  cborCoder,
  jsonCoder,
  jsonTextCoder,
];
