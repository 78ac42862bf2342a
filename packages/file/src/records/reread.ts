import { stat } from "node:fs/promises";
import type { SourceRecord } from "@spillway/core";
import { fileError, hasCode } from "../file-error.ts";
import { ContentError, type Layout, MAX_RECORD_BYTES } from "../formats/format.ts";
import { FORMATS } from "../formats/formats.ts";
import { bytesOf } from "../formats/raw-text.ts";
import { ByteWindow } from "../inputs/byte-window.ts";
import { fileContent, type InputFile, stampOf } from "../inputs/input-file.ts";
import { readLayout } from "./cut-blocks.ts";
import { Provenance } from "./file-record.ts";
import { isUnchanged, type Locator, readLocator } from "./locator.ts";
import { parseBlock } from "./parse-block.ts";

/** How far a cursor can go back without starting again, and how far it reads ahead rather than seek. */
const REACH_BYTES = 4 * 1024 * 1024;
const IDLE_MS = 60_000;
const MOST_IDLE = 4;

/** Cursors between two calls. Without them, each batch would unpack a gzipped file from its start. */
const idle = new Map<string, { readonly cursor: Cursor; readonly timer: NodeJS.Timeout }>();

/** The record at each locator, or `undefined` for one that is gone, has changed or is not a file's. */
export async function reread(texts: readonly string[]): Promise<(SourceRecord<unknown> | undefined)[]> {
  const records: (SourceRecord<unknown> | undefined)[] = texts.map(() => undefined);
  const byFile = new Map<string, Wanted[]>();
  for (const [at, text] of texts.entries()) {
    const locator = readLocator(text);
    if (!locator || !Object.hasOwn(FORMATS, locator.reading?.format)) continue;
    if (locator.end - locator.start > MAX_RECORD_BYTES) continue;
    const key = JSON.stringify([locator.path, locator.reading]);
    const group = byFile.get(key) ?? [];
    byFile.set(key, group);
    group.push({ locator, text, found: (record) => (records[at] = record) });
  }
  for (const [key, wanted] of byFile) await rereadFile(key, wanted);
  return records;
}

interface Wanted {
  readonly locator: Locator;
  readonly text: string;
  readonly found: (record: SourceRecord<unknown> | undefined) => void;
}

async function rereadFile(key: string, wanted: Wanted[]): Promise<void> {
  const { path, reading } = (wanted[0] as Wanted).locator;
  let cursor = wake(key);
  try {
    const stats = await stat(path, { bigint: true });
    if (!cursor || stampOf(cursor.file.stats) !== stampOf(stats)) {
      await cursor?.close();
      if (!stats.isFile()) return;
      const file = { name: path, path, stats, reading };
      cursor = new Cursor(file, await readLayout(fileContent(file, 0), reading));
    }
    for (const { locator, text, found } of wanted.sort((a, b) => a.locator.start - b.locator.start)) {
      found(await recordAt(cursor, locator, text));
    }
    await (cursor.canSeek ? cursor.close() : rest(key, cursor));
  } catch (error) {
    await cursor?.close();
    if (!(error instanceof ContentError) && !hasCode(error, "ENOENT", "ENOTDIR")) {
      throw fileError("read", path, error);
    }
  }
}

async function recordAt(
  cursor: Cursor,
  locator: Locator,
  text: string,
): Promise<SourceRecord<unknown> | undefined> {
  const { file, layout } = cursor;
  const { start, end, line, index, inText: [before = 0, after = 0] = [] } = locator;
  const read = await cursor.read(start - before, end + Math.max(after, 1));
  const spans = [before, before + end - start];
  const next = read.charAt(before + end - start);
  if (next !== "" && !FORMATS[file.reading.format].separator.test(next)) return;
  const raw = read.slice(0, before + end - start + after);
  if (!isUnchanged(locator, raw, layout, file.stats)) return;

  const place = { offset: start, line, crc: 0 };
  const record = raw.slice(...spans);
  const block = { layout, place, raw: record, spans: [0, record.length], isLast: false };
  const tracking = { id: () => undefined, position: () => undefined, locator: () => text };
  const [batch] = parseBlock(new Provenance(block, file, index, tracking), bytesOf(record));
  return batch?.[0];
}

/** Reads parts of a file's content, mostly in order. */
class Cursor {
  readonly file: InputFile;
  readonly layout: Layout;
  /** Known once something has been read. */
  canSeek = false;
  #window: ByteWindow | undefined;

  constructor(file: InputFile, layout: Layout) {
    this.file = file;
    this.layout = layout;
  }

  async read(start: number, end: number): Promise<string> {
    let window = this.#window;
    const isFar = window && this.canSeek && start > window.offset + window.size + REACH_BYTES;
    if (!window || start < window.offset || isFar) {
      await this.close();
      const chunks = fileContent(this.file, start, { onSeek: () => (this.canSeek = true) });
      window = this.#window = new ByteWindow(chunks, start);
    }
    while (window.offset + window.size < end && !window.hasEnded) {
      window.drop(Math.max(0, Math.min(window.size, start - REACH_BYTES - window.offset)));
      await window.fill(window.size + 1);
    }
    if (window.offset + window.size < end) window.throwIfFailed();
    return window.bytes(end - window.offset).toString("latin1", start - window.offset);
  }

  async close(): Promise<void> {
    await this.#window?.close();
    this.#window = undefined;
  }
}

function wake(key: string): Cursor | undefined {
  const resting = idle.get(key);
  idle.delete(key);
  clearTimeout(resting?.timer);
  return resting?.cursor;
}

async function rest(key: string, cursor: Cursor): Promise<void> {
  const [oldest = key] = idle.size < MOST_IDLE ? [] : idle.keys();
  const displaced = [wake(key), wake(oldest)];
  const timer = setTimeout(
    () =>
      void wake(key)
        ?.close()
        .catch(() => {}),
    IDLE_MS,
  ).unref();
  idle.set(key, { cursor, timer });
  for (const other of displaced) await other?.close();
}
