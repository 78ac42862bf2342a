import { fileContent, type InputFile } from "../inputs/input-file.ts";
import { rawRecord, recordCount } from "../records/block-places.ts";
import { cutBlocks } from "../records/cut-blocks.ts";
import type { Entry } from "./position.ts";
import { keyOf, keyOfMark, markOf, strideOf } from "./sample.ts";

/** A line with neither JSON nor a number may well be a header, a banner or a footer. */
const DATA_LINE = /^\s*[[{]|\b\d+\b/;

interface Sighting {
  times: number;
  /** Whether it looks like data, and not like something that every such file has. */
  isData: boolean;
  /** The sampled indexes at which it has been seen. */
  readonly indexes: Set<number>;
}

/** Searches a whole file for the sampled records of some entries. */
export class Overlap {
  readonly #sightings = new Map<string, Sighting>();
  #count = 0;

  async search(file: InputFile, entries: readonly Entry[], signal: AbortSignal | undefined): Promise<void> {
    const keys = new Set<number>();
    const indexes = new Set<number>();
    for (const [index, mark] of entries.flatMap(sampled)) {
      keys.add(keyOfMark(mark));
      indexes.add(index);
      this.#sightings.set(mark, { times: 0, isData: false, indexes: new Set() });
    }
    for await (const { block } of cutBlocks((from) => fileContent(file, from), file.reading)) {
      signal?.throwIfAborted();
      for (let at = 0; at < recordCount(block); at++, this.#count++) {
        const raw = rawRecord(block, at);
        const sighting = keys.has(keyOf(raw)) && this.#sightings.get(markOf(raw));
        if (!sighting) continue;
        if (sighting.times++ === 0) sighting.isData = file.reading.format !== "lines" || DATA_LINE.test(raw);
        if (indexes.has(this.#count)) sighting.indexes.add(this.#count);
      }
    }
  }

  /**
   * Whether the file is a changed copy of an entry's. A record that occurs twice in either says nothing by itself.
   * Under the same name one record that recurs is enough; under another, most of the sample must.
   */
  isPartlySame(entry: Entry, hasSameName: boolean): boolean {
    const sample = sampled(entry);
    const single = sample.filter(([, mark]) => sample.filter(([, other]) => other === mark).length === 1);
    const recurring = single.flatMap(([, mark]) => {
      const sighting = this.#sightings.get(mark);
      return sighting?.times === 1 ? [sighting] : [];
    });
    if (recurring.length > Math.max(1, sample.length / 2)) return true;
    if (!hasSameName) return false;
    const isInPlace = sample.every(([index, mark]) => this.#sightings.get(mark)?.indexes.has(index));
    return recurring.some(({ isData }) => isData) || (isInPlace && sample.length > 1);
  }
}

/** The index and mark of each record that an entry remembers. */
function sampled({ progress: { count, marks, lastMark } }: Entry): [index: number, mark: string][] {
  const sample = new Map(marks.map((mark, at) => [at * strideOf(count), mark]));
  return [...sample.set(count - 1, lastMark)];
}
