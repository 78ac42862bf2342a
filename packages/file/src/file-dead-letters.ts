import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type {
  DeadLetterQueue,
  Failure,
  Ledger,
  LedgerOptions,
  LockOptions,
  QueueChange,
} from "@spillway/core";
import { selectFailures } from "@spillway/core/adapter";
import { CompactionSchedule } from "./dead-letters/compaction-schedule.ts";
import { changeLines } from "./dead-letters/format.ts";
import { QueueFile } from "./dead-letters/queue-file.ts";
import { type OnDamaged, readFailures } from "./dead-letters/read-failures.ts";
import { fileError } from "./file-error.ts";
import { LEDGER_SUFFIX, openLedger } from "./ledger/file-ledger.ts";
import { joinLines } from "./lines/join-lines.ts";
import { pathText } from "./path-text.ts";

const MOST_WARNINGS = 10;

/** Options of {@link fileDeadLetters}. */
export interface FileDeadLettersOptions {
  /** Told the number of each damaged line that a read passes over, and why. By default a process warning. */
  readonly onDamaged?: (line: number, error: Error) => void;
}

/** A dead-letter queue in a file. */
export interface FileDeadLetters extends DeadLetterQueue {
  /** The path. */
  readonly name: string;
  /** Appends, and resolves once synced. */
  write(batch: readonly Failure[]): Promise<void>;
  /** Waits for any other replay or purge, and gives the function that releases. Writers go on. */
  lock(options?: LockOptions): Promise<() => Promise<void>>;
  /** Removes and adds in one step, and resolves once synced. */
  replace(change: QueueChange): Promise<void>;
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
 */
export function fileDeadLetters(path: string | URL, options: FileDeadLettersOptions = {}): FileDeadLetters {
  const name = pathText(path);
  const file = new QueueFile(name);
  const schedule = new CompactionSchedule(file);
  const onDamaged = options.onDamaged ?? warnOfDamage(name);

  return {
    name,
    files: [resolve(name)],

    async write(batch) {
      if (batch.length > 0)
        await file.appender.append(joinLines(changeLines({ remove: [], add: [...batch] })));
    },

    async *read(query) {
      try {
        yield* selectFailures(readFailures(file, onDamaged), query);
      } finally {
        await schedule.catchUp();
      }
    },

    async remove(ids) {
      if (!Array.isArray(ids) || ids.some((id) => typeof id !== "string")) {
        throw new TypeError("remove takes an array of ids, each a string.");
      }
      await file.appender.idle();
      if (ids.length === 0 || file.size() === 0) return;
      await file.appender.append(joinLines(changeLines({ remove: ids, add: [] })));
      await schedule.removed(ids.length);
    },

    async replace(change) {
      if (change.remove.length + change.add.length === 0) return;
      await file.appender.append(joinLines(changeLines(change)));
      if (change.remove.length > 0) await schedule.removed(change.remove.length);
    },

    checkWritable: () =>
      file.checkWritable().catch((error: unknown) => {
        throw fileError("write to", name, error);
      }),

    // A file for each job, so that jobs which share the queue run side by side.
    jobLedger(options) {
      const hash = createHash("sha256").update(options.job).digest("hex").slice(0, 16);
      return openLedger(file.realPath(), `.${hash}${LEDGER_SUFFIX}`, options);
    },

    async lock(options = {}) {
      const unlock = await file.lockQueue(options).catch((error: unknown) => {
        options.signal?.throwIfAborted();
        throw fileError("lock", name, error);
      });
      schedule.pause();
      let released: Promise<void> | undefined;
      return () => (released ??= schedule.resume().finally(unlock));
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
