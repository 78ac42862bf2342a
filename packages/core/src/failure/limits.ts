// In bytes of UTF-8, the mark included.
export const ELEMENT_LIMIT: number = 256 * 1024;
/** How much of an element is searched for credentials. */
export const SEARCH_LIMIT: number = 8 * ELEMENT_LIMIT;
export const MESSAGE_LIMIT: number = 16 * 1024;
export const TRACE_LIMIT: number = 64 * 1024;
export const CONTEXT_VALUE_LIMIT: number = 4 * 1024;
export const NAME_LIMIT = 256;

export const CUT = "…[truncated]";
const CUT_BYTES = 14;

/** Fits text in `limit` bytes and marks the cut. What is cut is a copy: a slice would keep the whole alive. */
export function clip(text: string, limit: number): string {
  if (text.length * 3 <= limit) return text;
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(Math.min(limit, text.length * 3));
  const start = text.slice(0, limit);
  if (encoder.encodeInto(start, bytes).read === text.length) return text;
  const { written } = encoder.encodeInto(start, bytes.subarray(0, limit - CUT_BYTES));
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.subarray(0, written)) + CUT;
}

/** The start of a text that is too long to mask whole. It ends between words, since half a credential is not recognised. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  const lastWord = text.slice(length, length + 1024).search(/[\s",][^\s",]*$/);
  return text.slice(0, length + Math.max(lastWord, 0)) + CUT;
}
