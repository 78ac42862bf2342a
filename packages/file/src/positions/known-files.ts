import { ContentError } from "../formats/format.ts";
import { fileContent, type InputFile } from "../inputs/input-file.ts";
import { rawRecord, recordCount } from "../records/block-places.ts";
import { cutBlocks } from "../records/cut-blocks.ts";
import { Overlap } from "./find-overlap.ts";
import { findPrefixes, type Prefix } from "./find-prefix.ts";
import { type Entry, entryStamp } from "./position.ts";
import { markOf, strideOf } from "./sample.ts";

/** How many of a file's first records are looked up to find the entries that it may be a copy of. */
const HEAD_RECORDS = 32;

/** What a file is to an entry: it starts with what was read of that one, or has only some of its records. */
export type Match = Prefix | { readonly entry: Entry; readonly rest: "changed" };

/** The files that one job has met, to be found again by their content. */
export class KnownFiles {
  readonly entries: readonly Entry[];
  readonly #byPath = new Map<string, Entry>();
  readonly #byStamp = new Map<string, Entry>();
  #byMark: Map<string, Entry[]> | undefined;

  constructor(entries: readonly Entry[]) {
    this.entries = entries;
    for (const entry of entries) {
      if (entry.progress.count > 0) this.#byPath.set(entry.path, entry);
      this.#byStamp.set(`${entry.stamp} ${entry.path}`, entry);
    }
  }

  /** The latest entry at this path of which something was read. */
  at(path: string): Entry | undefined {
    return this.#byPath.get(path);
  }

  /** The entry of a file that has not been touched since. */
  unchanged(file: InputFile): Entry | undefined {
    return this.#byStamp.get(`${entryStamp(file)} ${file.path}`);
  }

  async match(file: InputFile, signal: AbortSignal | undefined): Promise<Match | undefined> {
    const unchanged = this.unchanged(file);
    if (unchanged) return { entry: unchanged, rest: unchanged.progress.isFinished ? "nothing" : "more" };
    if (this.#byPath.size === 0) return;

    const namesake = this.at(file.path);
    const head = (await unlessUnreadable(headMarks(file))) ?? [];
    if (head.length === 0) return;
    const related = new Set([
      ...(namesake ? [namesake] : []),
      ...head.flatMap((mark) => this.#withMark(mark)),
    ]);
    // Its only record may have grown.
    const mayStart = (entry: Entry): boolean =>
      startsAlike(entry, head) || (entry === namesake && entry.progress.count === 1 && entry.progress.isOpen);
    const candidates = [...related].filter(mayStart);
    const prefixes =
      candidates.length > 0 ? await unlessUnreadable(findPrefixes(file, candidates, signal)) : [];
    // Many files start with the same line, so one line says little about a longer file of another name.
    const telling = (prefixes ?? []).filter(
      ({ entry, rest }) =>
        entry === namesake ||
        entry.progress.count > 1 ||
        rest === "nothing" ||
        file.reading.format !== "lines",
    );
    const furthest = telling.at(-1)?.entry.progress.offset;
    const prefix =
      telling.find(({ entry }) => entry === namesake && entry.progress.offset === furthest) ?? telling.at(-1);
    // An older and shorter copy must not hide that the file has been changed further on.
    const suspects = [...related].filter(({ progress }) => progress.offset > (furthest ?? 0));
    if (suspects.length === 0 || (prefix && prefix.entry === namesake)) return prefix;

    const overlap = new Overlap();
    await unlessUnreadable(overlap.search(file, suspects, signal));
    const changed = suspects.find((entry) => overlap.isPartlySame(entry, entry === namesake));
    return changed ? { entry: changed, rest: "changed" } : prefix;
  }

  #withMark(mark: string): Entry[] {
    if (!this.#byMark) {
      this.#byMark = new Map();
      for (const entry of this.entries) {
        for (const own of new Set(entry.progress.marks)) {
          const list = this.#byMark.get(own) ?? [];
          this.#byMark.set(own, list);
          list.push(entry);
        }
      }
    }
    return this.#byMark.get(mark) ?? [];
  }
}

async function headMarks(file: InputFile): Promise<string[]> {
  for await (const { block } of cutBlocks((from) => fileContent(file, from), file.reading)) {
    const length = Math.min(HEAD_RECORDS, recordCount(block));
    return Array.from({ length }, (_, index) => markOf(rawRecord(block, index)));
  }
  return [];
}

function startsAlike({ progress: { count, marks, isOpen } }: Entry, head: readonly string[]): boolean {
  const stride = strideOf(count);
  return marks.every(
    (mark, at) => (head[at * stride] ?? mark) === mark || (isOpen && at > 0 && at * stride === count - 1),
  );
}

/** A file that cannot be parsed is judged by what could be. Reading it will report the cause. */
async function unlessUnreadable<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ContentError) return undefined;
    throw error;
  }
}
