import { crc32 } from "node:zlib";
import { FORMATS } from "../formats/formats.ts";
import { ByteWindow } from "../inputs/byte-window.ts";
import { fileContent, type InputFile } from "../inputs/input-file.ts";
import type { Entry } from "./position.ts";

const PEEK_BYTES = 1024;

/** An entry whose file began with exactly the bytes that this one begins with. */
export interface Prefix {
  readonly entry: Entry;
  /** What comes after them: no record, perhaps more records, or more of the record that was read last. */
  readonly rest: "nothing" | "more" | "growth";
}

/** Checks every byte, since a mended row may keep its length. That is many times quicker than reading the records. */
export async function findPrefixes(
  file: InputFile,
  candidates: readonly Entry[],
  signal: AbortSignal | undefined,
): Promise<Prefix[]> {
  const { separator, ending } = FORMATS[file.reading.format];
  const prefixes: Prefix[] = [];
  const window = new ByteWindow(fileContent(file, 0));
  let crc = 0;
  try {
    for (const entry of candidates.toSorted((a, b) => a.progress.offset - b.progress.offset)) {
      const { offset, isOpen } = entry.progress;
      while (window.offset < offset) {
        signal?.throwIfAborted();
        if (window.size === 0) await window.fill(1);
        if (window.size === 0) break;
        const bytes = window.bytes(offset - window.offset);
        crc = crc32(bytes, crc);
        window.drop(bytes.length);
      }
      if (window.offset < offset) break;
      if (crc !== entry.progress.crc) continue;

      await window.fill(PEEK_BYTES + 1);
      const next = window.bytes(PEEK_BYTES).toString("latin1");
      const isAll = window.size <= PEEK_BYTES && !window.hasFailed;
      if (next === "" || separator.test(next.charAt(0))) {
        prefixes.push({ entry, rest: isAll && ending.test(next) ? "nothing" : "more" });
      } else if (isOpen) prefixes.push({ entry, rest: "growth" });
    }
    if (prefixes.length === 0) window.throwIfFailed();
    return prefixes;
  } finally {
    await window.close();
  }
}
