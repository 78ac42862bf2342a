import type { LineEnd, Sequel } from "./format.ts";

const LF = 0x0a;
const CR = 0x0d;
const RAW_BOM = "\xef\xbb\xbf";
/** A text with no LF in this much, but with CRs, has CR line ends. */
const LINE_END_REACH = 1024 * 1024;

export const bytesOf = (raw: string): Buffer => Buffer.from(raw, "latin1");

export const decodeRaw = (raw: string): string => bytesOf(raw).toString();

/** The place after a byte order mark at `at`, if there is one. */
export function afterBom(raw: string, at: number): number {
  return raw.charCodeAt(at) === 0xef && raw.startsWith(RAW_BOM, at) ? at + RAW_BOM.length : at;
}

/** Where the text of a line ends, less the CRs before its LF. */
export function beforeCrs(raw: string, start: number, end: number): number {
  while (end > start && raw.charCodeAt(end - 1) === CR) end--;
  return end;
}

/** The character that ends the lines of a file with this start, or `undefined` if it is too soon to tell. */
export function findLineEnd(head: string, sequel: Sequel): LineEnd | undefined {
  const first = head.indexOf("\n");
  if (first !== -1 && first < LINE_END_REACH) return "\n";
  if (sequel === "more" && head.length < LINE_END_REACH) return;
  return /\r[^\r\n]/.test(head.slice(0, LINE_END_REACH)) ? "\r" : "\n";
}

/** How many lines end between two places, as an editor counts them. */
export function countLines(raw: string, start: number, end: number, lineEnd: LineEnd): number {
  let count = 0;
  if (lineEnd === "\n") {
    const part = raw.slice(start, end);
    for (let at = part.indexOf("\n"); at !== -1; at = part.indexOf("\n", at + 1)) count++;
    return count;
  }
  for (let at = start; at < end; at++) {
    const code = raw.charCodeAt(at);
    if (code === CR || (code === LF && raw.charCodeAt(at - 1) !== CR)) count++;
  }
  return count;
}
