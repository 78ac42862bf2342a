import { createHash } from "node:crypto";
import type {
  DeadLetterQueue,
  Failure,
  Ledger,
  LedgerOptions,
  LockOptions,
  QueueAnswers,
  QueueChange,
  Unlock,
} from "@spillway/core";
import { isOutOfRoom } from "@spillway/core/internal";
import { readingOf } from "./dead-letters/answers.ts";
import { CompactionSchedule } from "./dead-letters/compaction-schedule.ts";
import { QueueFile } from "./dead-letters/queue-file.ts";
import type { OnDamaged } from "./dead-letters/queue-view.ts";
import { fileError } from "./file-error.ts";
import { fileFormats } from "./file-formats.ts";
import { createParents } from "./folders.ts";
import { LEDGER_SUFFIX, openLedger } from "./ledger/file-ledger.ts";
import { pathText } from "./path-text.ts";

const MOST_WARNINGS = 10;

/** Options of {@link fileDeadLetters}. */
export interface FileDeadLettersOptions {
  /** Told the number of each damaged line that a read passes over, and why. By default a process warning. */
  readonly onDamaged?: (line: number, error: Error) => void;
}

/** A dead-letter queue in a file. */
export interface FileDeadLetters extends Omit<DeadLetterQueue, keyof QueueAnswers>, QueueAnswers {
  /** The path. */
  readonly name: string;
  /** Appends, and resolves once synced. */
  write(batch: readonly Failure[]): Promise<void>;
  /** Waits for any other replay or purge, and gives the function that releases. Writers go on. */
  lock(options?: LockOptions): Promise<Unlock>;
  /** Removes and adds in one step, and resolves once synced. */
  replace(change: QueueChange): Promise<void>;
  /** Leaves no byte of removed failures in the file or beside it, or rejects. */
  erase(): Promise<void>;
  /** Rejects, naming the cause, if a write would. */
  checkWritable(): Promise<void>;
  /** Keeps a job's position in a file of its own beside the queue. */
  jobLedger(options: LedgerOptions): Promise<Ledger<never>>;
  /** Waits for writes under way, and gives back the space of failures removed so far. */
  close(): Promise<void>;
}

/**
 * A dead-letter queue in a JSON Lines file, which several processes can share. Writes and removals resolve once
 * they are synced. The file and its folders are created by the first write.
 *
 * @example
 * const queue = fileDeadLetters("out/dead.jsonl");
 * for await (const failure of queue.read({ step: "Parse" })) console.log(failure.exceptionMessage);
 */
export function fileDeadLetters(path: string | URL, options: FileDeadLettersOptions = {}): FileDeadLetters {
  const name = pathText(path);
  const file = new QueueFile(name);
  const schedule = new CompactionSchedule(file);
  const reading = readingOf(file, options.onDamaged ?? warnOfDamage(name));

  async function naming(action: string, work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      throw fileError(action, name, error);
    }
  }

  async function remove(ids: readonly string[]): Promise<void> {
    if (!Array.isArray(ids) || ids.some((id) => typeof id !== "string")) {
      throw new TypeError("remove takes an array of ids, each a string.");
    }
    await file.appender.idle();
    if (ids.length === 0) return;
    await naming("remove failures from", () => file.checkNotMoved());
    if (file.size() === 0) return;
    try {
      await file.append({ remove: [...ids], add: [] });
    } catch (error) {
      if (!isOutOfRoom(error)) throw error;
      return naming("remove failures from", () => file.compact({ unrecorded: ids }));
    }
    await schedule.removed(ids.length);
  }

  return {
    ...fileFormats,
    ...reading,
    name,
    files: [file.path],
    remove,
    checkWritable: () => naming("write to", () => file.checkWritable()),

    async write(batch) {
      if (batch.length > 0) await file.append({ remove: [], add: [...batch] });
    },

    async *read(query) {
      try {
        yield* reading.read(query);
      } finally {
        await schedule.catchUp();
      }
    },

    async replace(change) {
      if (change.add.length === 0) return remove(change.remove);
      await file.append({ remove: [...change.remove], add: [...change.add] });
      if (change.remove.length > 0) await schedule.removed(change.remove.length);
    },

    erase: () =>
      naming("erase removed failures from", async () => {
        await file.appender.idle();
        file.checkNotMoved();
        await createParents(file.path);
        await file.compact({ erase: true });
      }),

    // A file for each job, so that jobs which share the queue run side by side.
    jobLedger(options) {
      const hash = createHash("sha256").update(options.job).digest("hex").slice(0, 16);
      return openLedger(file.realPath(), `.${hash}${LEDGER_SUFFIX}`, options);
    },

    async lock(options = {}) {
      const lock = await file.lockQueue(options).catch((error: unknown) => {
        options.signal?.throwIfAborted();
        throw fileError("lock", name, error);
      });
      schedule.pause();
      let released: Promise<void> | undefined;
      return Object.assign(() => (released ??= schedule.resume().finally(lock.release)), {
        confirm: () => naming("change", lock.confirm),
      });
    },

    async close() {
      await file.appender.close();
      await schedule.catchUp();
    },
  };
}

/** Warns once of each line, and of a few only: a file that was reformatted has nothing but damaged lines. */
function warnOfDamage(name: string): OnDamaged {
  const warned = new Set<number>();
  return (line, error) => {
    if (warned.has(line) || warned.size === MOST_WARNINGS) return;
    warned.add(line);
    const last = warned.size === MOST_WARNINGS ? " Further damaged lines are not reported." : "";
    const message = `Line ${line} of ${name} is damaged, and is kept but not read. ${error.message}${last}`;
    process.emitWarning(message, { code: "SPILLWAY_DAMAGED_LINE" });
  };
}
