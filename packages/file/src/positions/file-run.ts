import { stat } from "node:fs/promises";
import type { Chunk, Position, Resumption, SourceRecord } from "@spillway/core";
import { fileError } from "../file-error.ts";
import { changedMeanwhile, fileContent, type InputFile, stampOf } from "../inputs/input-file.ts";
import { endOf, placeAfter, rawRecord, recordCount } from "../records/block-places.ts";
import { type Block, cutBlocks } from "../records/cut-blocks.ts";
import { digest } from "../records/digest.ts";
import { chunkOf, type FileBlock, type Positions, provenanceOf } from "../records/file-chunk.ts";
import { parseBlock } from "../records/parse-block.ts";
import { findPrefixes } from "./find-prefix.ts";
import { type Entry, PositionWriter, type Progress } from "./position.ts";
import { extendSample, markOf, type Sample } from "./sample.ts";
import { isStill } from "./stillness.ts";
import type { Stock, Stocked } from "./take-stock.ts";

type Options = { readonly signal?: AbortSignal };
/** What is made of each block. */
type Use<T> = (data: FileBlock, positions: Positions, bytes: Buffer) => Iterable<T>;

/** One pass over what is left of some files. */
export class FileRun implements Resumption<unknown> {
  readonly resumed: number;
  readonly repeated: number;
  readonly isFinished: boolean;
  readonly loadedBy: string | undefined;
  /** One is added if a last record has to be left. */
  readonly notices: string[];
  readonly start: Position;
  readonly #stock: Stock;
  readonly #isJob: boolean;
  readonly #writer = new PositionWriter();
  /** The position's lines before the run. Those of the files that are gone come first. */
  readonly #linesBefore: readonly string[];
  /** Its lines, with those of the files that have been read to their end brought up to date. */
  readonly #lines: string[];
  readonly #ids: Set<string>;
  readonly #share = { done: 0, total: 0 };

  constructor(stock: Stock, { isJob }: { readonly isJob: boolean }) {
    this.#stock = stock;
    this.#isJob = isJob;
    const entries = stock.present.map(({ entry }) => entry);
    const all = [...stock.gone, ...entries];
    this.#linesBefore = all.map((entry) => this.#writer.line(entry));
    this.#lines = [...this.#linesBefore];
    this.#ids = new Set(all.map(({ id }) => id));
    this.start = this.#writer.position(this.#linesBefore);
    this.resumed = entries.reduce((sum, { progress }) => sum + progress.count, 0);
    this.repeated = stock.repeated;
    this.loadedBy = stock.loadedBy;
    this.notices = [...stock.notices];

    this.isFinished = entries.every(({ progress }) => progress.isFinished);
    for (const stocked of stock.present) this.#share.total += bytesLeft(stocked);
  }

  batches({ signal }: Options = {}): AsyncGenerator<SourceRecord<unknown>[], void> {
    return this.#readAll(
      (data, positions, bytes) => parseBlock(provenanceOf(data, positions), bytes),
      signal,
    );
  }

  chunks({ signal }: Options = {}): AsyncGenerator<Chunk, void> {
    return this.#readAll((data, positions, bytes) => [chunkOf(data, positions, bytes)], signal);
  }

  end(): Position {
    return this.#writer.position([...this.#lines]);
  }

  share(): { readonly done: number; readonly total: number } {
    return { ...this.#share };
  }

  async *#readAll<T>(use: Use<T>, signal: AbortSignal | undefined): AsyncGenerator<T, void> {
    for (const [at, stocked] of this.#stock.present.entries()) {
      if (stocked.entry.progress.isFinished) continue;
      try {
        yield* this.#read(stocked, at, use, signal);
      } catch (error) {
        signal?.throwIfAborted();
        throw fileError("read", stocked.file.name, error);
      }
    }
  }

  async *#read<T>(
    stocked: Stocked,
    at: number,
    use: Use<T>,
    signal: AbortSignal | undefined,
  ): AsyncGenerator<T, void> {
    const { file, entry } = stocked;
    const { name, path, reading, stats } = file;
    const located = { name, path, reading, stats: { ino: stats.ino, birthtimeNs: stats.birthtimeNs } };
    const slot = this.#stock.gone.length + at;
    if (entry.progress.count > 0) await checkStillStartsAlike(stocked, signal);
    const [doneBefore, left] = [this.#share.done, bytesLeft(stocked)];
    const onRead = (stored: number): void => {
      this.#share.done = doneBefore + Math.max(0, left - (Number(file.stats.size) - stored));
    };
    let isFinished = true;
    const isComplete = async (): Promise<boolean> => (isFinished &&= await isStill(file, signal));
    const content = (from: number) => fileContent(file, from, { onRead });
    const options = { from: entry.progress, isComplete: this.#isJob ? isComplete : undefined };

    let { id } = entry;
    let sample: Sample = entry.progress;
    let latest = (): Progress => entry.progress;
    for await (const { block, bytes } of cutBlocks(content, file.reading, options)) {
      id ||= this.#newId(file, block);
      const before = sample;
      const data = { block, file: located, before: before.count, fileId: id, isJob: this.#isJob };
      yield* use(data, this.#positions({ ...entry, id }, slot, before), bytes);
      signal?.throwIfAborted();
      sample = extendSample(before, block, recordCount(block));
      latest = () => progressAfter(block, recordCount(block) - 1, before);
    }
    if (!isFinished)
      this.notices.push(`${file.name} is being written, so its last record is left for the next run.`);
    const read = { ...entry, id, progress: { ...latest(), isFinished } };
    this.#lines[slot] = this.#writer.line(read);
    this.#share.done = doneBefore + left;
  }

  #positions(entry: Entry, slot: number, before: Sample): Positions {
    return (block, index) => {
      const line = this.#writer.line({ ...entry, progress: progressAfter(block, index, before) });
      return this.#writer.position(
        this.#lines.slice(0, slot).concat(line, this.#linesBefore.slice(slot + 1)),
      );
    };
  }

  /** Derives from the content, so that a job that has lost its position does not store a dead letter twice. */
  #newId({ stats }: InputFile, { raw, place }: Block): string {
    let id = digest(12, `${stats.size} ${place.offset} ${place.crc} ${raw}`);
    while (this.#ids.has(id)) id = digest(12, id);
    this.#ids.add(id);
    return id;
  }
}

function progressAfter(block: Block, index: number, before: Sample): Progress {
  return {
    ...placeAfter(block, index),
    ...extendSample(before, block, index + 1),
    lastMark: markOf(rawRecord(block, index)),
    isOpen: endOf(block, index) === block.raw.length,
    isFinished: block.isLast && index === recordCount(block) - 1,
  };
}

function bytesLeft({ file, entry: { progress } }: Stocked): number {
  if (progress.isFinished) return 0;
  const size = Number(file.stats.size);
  // An offset in decoded content says nothing about the stored bytes, all of which are read again.
  const isDecoded =
    file.reading.encoding !== undefined || file.path.endsWith(".gz") || progress.offset > size;
  return isDecoded ? size : size - progress.offset;
}

/** A file's turn may come hours after it was recognised. */
async function checkStillStartsAlike(
  { file, entry }: Stocked,
  signal: AbortSignal | undefined,
): Promise<void> {
  if (stampOf(await stat(file.path, { bigint: true })) === stampOf(file.stats)) return;
  if ((await findPrefixes(file, [entry], signal)).length === 0) throw changedMeanwhile();
}
