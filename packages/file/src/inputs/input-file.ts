import type { BigIntStats } from "node:fs";
import { open } from "node:fs/promises";
import type { Reading } from "../formats/format.ts";
import { readChunks } from "./read-chunks.ts";
import { type Chunks, contentOf, GZIP_START } from "./content.ts";

/** A file as it was when it was listed. It is read up to the size that it had then. */
export interface InputFile {
  /** What messages and failures call it. */
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  readonly stats: BigIntStats;
  readonly reading: Reading;
}

/** Changes with every write to a file. */
export const stampOf = ({ ino, size, mtimeNs, ctimeNs }: BigIntStats): string =>
  `${ino} ${size} ${mtimeNs} ${ctimeNs}`;

export const changedMeanwhile = (): Error =>
  new Error("it was replaced or changed after the run began. Run again to go on.");

interface ContentListeners {
  /** Told how far into the stored bytes reading has got. */
  readonly onRead?: ((stored: number) => void) | undefined;
  /** Called if the content is the stored bytes, so that any offset is as near as another. */
  readonly onSeek?: () => void;
}

/** A file's content from the offset `from`. It seeks, unless the file is gzipped or has an `encoding`. */
export async function* fileContent(
  { path, stats, reading }: InputFile,
  from: number,
  { onRead, onSeek }: ContentListeners = {},
): Chunks {
  const handle = await open(path);
  try {
    const now = await handle.stat({ bigint: true });
    if (now.ino !== stats.ino || now.size < stats.size) throw changedMeanwhile();
    const stored = async function* (start: number): Chunks {
      // Stopping at the listed size keeps a pipeline that appends to its own input from filling the disk.
      for await (const chunk of readChunks(handle, Math.max(start, Number(stats.size)), start)) {
        onRead?.((start += chunk.length));
        yield chunk;
      }
    };
    if ((from > 0 || onSeek) && reading.encoding === undefined) {
      const { buffer } = await handle.read(Buffer.alloc(GZIP_START.length), 0, GZIP_START.length, 0);
      if (!buffer.equals(GZIP_START)) {
        onSeek?.();
        return yield* stored(from);
      }
    }
    for await (const chunk of contentOf(stored(0), reading.encoding)) {
      if (chunk.length > from) yield chunk.subarray(from);
      from = Math.max(0, from - chunk.length);
    }
  } finally {
    await handle.close();
  }
}
