import { fileError } from "../file-error.ts";
import type { QueueFile } from "./queue-file.ts";

/** Copying a file this small takes about as long as the sync of a removal. */
const SMALL_FILE_BYTES = 256 * 1024;

/**
 * Decides when to compact: as soon as it can without making a series of removals quadratic. A compaction copies
 * the whole file, so after the first, each must be paid for by work of that order: a read, or the removal of
 * half of the failures.
 */
export class CompactionSchedule {
  readonly #file: QueueFile;
  #removed = 0;
  #dueAt = 0;
  #paused = false;

  constructor(file: QueueFile) {
    this.#file = file;
  }

  removed(count: number): Promise<void> {
    this.#removed += count;
    return this.#compactIfDue();
  }

  /** After a read, and on closing. It leaves alone what others removed: their replay may be under way. */
  async catchUp(): Promise<void> {
    this.#dueAt = 0;
    if (this.#removed > 0) await this.#compactIfDue();
  }

  /** While the queue is locked, so that a replay or purge compacts once. */
  pause(): void {
    this.#paused = true;
  }

  /** Also clears up after a replay that was killed. */
  resume(): Promise<void> {
    this.#paused = false;
    return this.#compactIfDue();
  }

  async #compactIfDue(): Promise<void> {
    if (this.#paused) return;
    try {
      const size = this.#file.size();
      if (size === 0 || (this.#removed < this.#dueAt && size > SMALL_FILE_BYTES)) return;
      this.#removed = 0;
      // No second compaction starts meanwhile, and one that fails is not tried at every removal.
      this.#dueAt = Infinity;
      this.#dueAt = (await this.#file.compact()) / 2;
    } catch (error) {
      // The removals are stored, so the queue is right and only the space is missing.
      const { message } = fileError("give back the space of removed failures in", this.#file.name, error);
      process.emitWarning(message, { code: "SPILLWAY_NOT_COMPACTED" });
    }
  }
}
