import { closeSync, existsSync, fstatSync, ftruncateSync, openSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Failure, LockOptions, QueueChange } from "@spillway/core";
import { Appender, missingLineEnd } from "../appender.ts";
import { isStillAt, readAt } from "../file-bytes.ts";
import { type FileLock, lockBeside, lockByName } from "../file-lock.ts";
import { createParents, realPath } from "../folders.ts";
import { joinLines, LF } from "../lines/join-lines.ts";
import { openPrivately } from "../ownership.ts";
import { type CompactOptions, compact } from "./compact.ts";
import { changeLines, isSuperseded, type Line, MAX_LINE_BYTES } from "./format.ts";
import { IndexReader, type LockWrites, type OpenQueue } from "./index/index-reader.ts";
import { IndexWriter } from "./index/index-writer.ts";
import { QueueView } from "./queue-view.ts";

const MOST_LOOKS = 4;

/**
 * A dead-letter file, its index and its two locks. The write lock is held briefly by whoever changes the file. The
 * queue lock is held for a whole replay or purge, and keeps out only another of those.
 */
export class QueueFile {
  /** The path as it was given. */
  readonly name: string;
  readonly path: string;
  readonly appender: Appender;
  readonly #reader = new IndexReader();
  readonly #writer = new IndexWriter();
  #lastInLine: Promise<unknown> = Promise.resolve();
  #wasSeen = false;
  /** The file that was here when the queue was locked. One that is moved keeps a name, and one that is compacted has none. */
  #pin: number | undefined;

  constructor(path: string) {
    this.name = path;
    this.path = resolve(path);
    this.appender = new Appender(this.path, { open: openPrivately, lock: () => this.#lockWrites() });
  }

  size(): number {
    return statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
  }

  /** Throws if the file has been here and is gone: its failures may still exist, somewhere else. */
  checkNotMoved(): void {
    const pin = this.#pin;
    const wasMoved = pin !== undefined && fstatSync(pin).nlink > 0 && !isStillAt(pin, this.path);
    if (wasMoved || (this.#wasSeen && !existsSync(this.path))) {
      throw new Error("it has been moved or deleted. Put it back, or open it where it is now.");
    }
  }

  append(change: QueueChange): Promise<void> {
    const lines: Line[] = [];
    return this.appender.append(joinLines(changeLines(change, lines)), (fd) => {
      this.#wasSeen = true;
      const indexAppend = this.#writer.beforeAppend(this.realPath(), fd);
      dropSupersededLine(fd, change);
      return (start) => indexAppend(start, lines);
    });
  }

  /** Gives nothing if there is no such file. */
  async view(attempt = 1): Promise<QueueView | undefined> {
    const queue = await this.#inTurn(() => this.#open(this.#lockWrites));
    return queue && new QueueView(queue, (ids) => this.#findMoved(ids, attempt + 1));
  }

  compact(options: CompactOptions = {}): Promise<number> {
    return this.#inTurn(async () => {
      // Any long parse happens here, while writers can go on.
      close(await this.#open(this.#lockWrites));
      const unlock = await this.#lockWrites();
      let queue: OpenQueue | undefined;
      try {
        queue = await this.#open(async () => () => {});
        this.#unpin();
        return await compact(this.realPath(), queue, options);
      } finally {
        close(queue);
        unlock();
      }
    });
  }

  async lockQueue(options: LockOptions): Promise<FileLock> {
    await createParents(this.path);
    const lock = await lockByName(this.realPath(), ".lock", options);
    try {
      if (statSync(this.path).isFile()) [this.#pin, this.#wasSeen] = [openSync(this.path, "r"), true];
    } catch {
      // There is no file yet, or a read will say what is wrong with it.
    }
    return {
      confirm: lock.confirm,
      release: () => {
        this.#unpin();
        lock.release();
      },
    };
  }

  /** Does all that a write does, but for creating or changing the file. */
  async checkWritable(): Promise<void> {
    const stats = statSync(this.path, { bigint: true, throwIfNoEntry: false });
    if (stats && !stats.isFile() && !stats.isDirectory()) return;
    await createParents(this.path);
    const unlock = await this.#lockWrites();
    let fd: number | undefined;
    try {
      if (!stats) return;
      fd = openPrivately(this.path);
      missingLineEnd(fd, fstatSync(fd).size);
    } finally {
      if (fd !== undefined) closeSync(fd);
      unlock();
    }
  }

  /** A link and its target must share their locks, and compaction must replace the target. */
  realPath(): string {
    return realPath(this.path);
  }

  readonly #lockWrites: LockWrites = async () => (await lockBeside(this.realPath(), ".write-lock")).release;

  async *#findMoved(ids: readonly string[], attempt: number): AsyncGenerator<Failure, void> {
    if (attempt > MOST_LOOKS) {
      throw new Error(
        `its lines are not where its index says. If nothing is editing it, delete ${this.realPath()}.index.`,
      );
    }
    const view = await this.view(attempt);
    try {
      if (view) yield* view.candidates({ ids });
    } finally {
      view?.close();
    }
  }

  #unpin(): void {
    if (this.#pin !== undefined) closeSync(this.#pin);
    this.#pin = undefined;
  }

  async #open(lockWrites: LockWrites): Promise<OpenQueue | undefined> {
    const queue = await this.#reader.open(this.realPath(), lockWrites);
    if (queue) this.#wasSeen = true;
    return queue;
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.#lastInLine.then(task);
    this.#lastInLine = done.then(
      () => {},
      () => {},
    );
    return done;
  }
}

function close(queue: OpenQueue | undefined): void {
  if (queue) closeSync(queue.fd);
}

/** A change that a crash cut short is made again. The line at which it was cut would stay as damage. */
function dropSupersededLine(fd: number, change: QueueChange): void {
  const { size } = fstatSync(fd);
  if (size === 0 || readAt(fd, size - 1, 1)[0] === LF) return;
  for (
    let length = Math.min(size, 64 * 1024);
    length <= MAX_LINE_BYTES;
    length = Math.min(size, length * 4)
  ) {
    const end = readAt(fd, size - length, length);
    const fragment = end.subarray(end.lastIndexOf(LF) + 1);
    if (fragment.length === length && length < size) continue;
    if (isSuperseded(fragment, changeLines(change))) ftruncateSync(fd, size - fragment.length);
    return;
  }
}
