import { type Coder, utf8Coder } from "@spillway/core";
import type { Cutter, Format, Layout } from "./format.ts";
import { afterBom, beforeCrs, findLineEnd } from "./raw-text.ts";

/** A line that is not UTF-8 until it has been edited. */
export const lineCoder: Coder<unknown> = {
  name: "file-line",
  encode: (line) => utf8Coder.encode(line as string),
  decode: (bytes) => utf8Coder.decode(bytes),
  text: { of: (bytes) => new TextDecoder().decode(bytes), replace: (_, text) => utf8Coder.encode(text) },
};

/** Each line that is not blank, as a string. */
export const lines: Format = {
  noun: "line",
  isLineBased: true,
  separator: /[\r\n]/,
  ending: /^[ \t\r\n]*$/,
  layout(head, sequel) {
    const lineEnd = findLineEnd(head, sequel);
    return lineEnd && { start: 0, lineEnd };
  },
  cutter: lineCutter,
  parser: () => (text) => text,
  keep: (isMalformed) => (isMalformed ? { coder: lineCoder } : undefined),
};

function lineCutter({ lineEnd }: Layout): Cutter {
  return {
    isOpen: false,
    skipper: () => (raw) => raw.indexOf(lineEnd),
    cut(raw, sequel) {
      const spans: number[] = [];
      let at = 0;
      while (at < raw.length) {
        let next = raw.indexOf(lineEnd, at);
        if (next === -1) {
          if (sequel !== "end") break;
          next = raw.length;
        }
        // On any line, since files joined with `cat` keep their byte order marks.
        const start = afterBom(raw, at);
        const end = beforeCrs(raw, start, next);
        if (!isBlank(raw, start, end)) spans.push(start, end);
        at = next + 1;
      }
      return { spans, length: Math.min(at, raw.length) };
    },
  };
}

function isBlank(raw: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) {
    const code = raw.charCodeAt(at);
    if (code !== 0x20 && code !== 0x09) return false;
  }
  return true;
}
