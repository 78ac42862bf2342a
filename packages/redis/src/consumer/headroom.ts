import type { CommitBatch } from "./commit-batch.ts";
import { REPLAY, sizeOf } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { Settings } from "./options.ts";
import { trimScript } from "./scripts/trim.ts";

/** How much more than it has freed a consumer may write to a full Redis. */
const ALLOWANCE_BYTES = 4 * 1024 * 1024;
/** What Redis spends on an entry besides its names and values, at the least. */
const ENTRY_BYTES = 8;

/** Frees memory by trimming, and lets commits go on in a full Redis for as long as they pay for themselves. */
export class Headroom {
  readonly #group: Group;
  readonly #trim: Settings["trim"];
  /** Written, and not made up for, since Redis last had room. */
  #debt = 0;
  #bytesPerEntry = 0;

  constructor(group: Group, { trim }: Settings) {
    this.#group = group;
    this.#trim = trim;
  }

  /** Removes finished entries from the source, if asked to. */
  async trim(stop?: AbortSignal): Promise<void> {
    while (this.#trim && !stop?.aborted) {
      const [removed, hasMore] = await this.#group.run("trim the stream of", trimScript, [this.#trim.keepMs]);
      this.#debt -= removed * this.#bytesPerEntry;
      if (!hasMore) return;
    }
  }

  /** Whether a batch may be written although Redis is full. */
  allows({ bytes, deliveries }: CommitBatch): boolean {
    const frees = this.#trim !== undefined || deliveries[0]!.stream === REPLAY;
    return bytes === 0 || (frees && this.#debt < ALLOWANCE_BYTES);
  }

  /** Notes a batch that has been written, to a Redis that was full or not. */
  async note({ bytes, deliveries }: CommitBatch, wasFull: boolean): Promise<void> {
    if (!wasFull) {
      this.#debt = 0;
      return;
    }
    const entryBytes = deliveries.reduce((sum, delivery) => sum + sizeOf(delivery) + ENTRY_BYTES, 0);
    // A requeued entry is deleted by its commit, and any other by trimming.
    const isFreed = deliveries[0]!.stream === REPLAY;
    this.#debt += isFreed ? bytes - entryBytes : bytes;
    if (!isFreed) this.#bytesPerEntry = entryBytes / deliveries.length;
    await this.trim();
  }
}
