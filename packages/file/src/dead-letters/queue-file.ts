import { closeSync, existsSync, fstatSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { LockOptions } from "@spillway/core";
import { Appender, missingLineEnd } from "../appender.ts";
import { createParents, realPath } from "../folders.ts";
import { compact } from "./compact.ts";
import { lockBeside, lockByName } from "../file-lock.ts";
import { openPrivately } from "../ownership.ts";
import { Snapshot } from "./snapshot.ts";

/**
 * A dead-letter file and its two locks. The write lock is held briefly by whoever changes the file. The queue
 * lock is held for a whole replay or purge, and keeps out only another of those.
 */
export class QueueFile {
  /** The path as it was given. */
  readonly name: string;
  readonly #path: string;
  readonly appender: Appender;

  constructor(path: string) {
    this.name = path;
    this.#path = resolve(path);
    this.appender = new Appender(this.#path, { open: openPrivately, lock: () => this.#lockWrites() });
  }

  size(): number {
    return statSync(this.#path, { throwIfNoEntry: false })?.size ?? 0;
  }

  async snapshot(): Promise<Snapshot | undefined> {
    const snapshot = await Snapshot.open(this.#path);
    try {
      if (await snapshot?.endsMidLine()) {
        // An append under way is not damage, so wait for it. In a folder that is read-only there is none to wait for.
        const unlock = await this.#lockWrites().catch(() => undefined);
        await snapshot?.extend().finally(unlock);
      }
      return snapshot;
    } catch (error) {
      await snapshot?.close();
      throw error;
    }
  }

  async compact(): Promise<number> {
    const unlock = await this.#lockWrites();
    return compact(this.realPath()).finally(unlock);
  }

  async lockQueue(options: LockOptions): Promise<() => void> {
    await createParents(this.#path);
    return (await lockByName(this.realPath(), ".lock", options)).release;
  }

  /** Does all that a write does, but for creating or changing the file. */
  async checkWritable(): Promise<void> {
    await createParents(this.#path);
    if (
      statSync(this.#path, { throwIfNoEntry: false })?.isFile() === false &&
      !statSync(this.#path).isDirectory()
    )
      return;
    const unlock = await this.#lockWrites();
    let fd: number | undefined;
    try {
      if (!existsSync(this.#path)) return;
      fd = openPrivately(this.#path);
      missingLineEnd(fd, fstatSync(fd).size);
    } finally {
      if (fd !== undefined) closeSync(fd);
      unlock();
    }
  }

  async #lockWrites(): Promise<() => void> {
    return (await lockBeside(this.realPath(), ".write-lock")).release;
  }

  /** A link and its target must share their locks, and compaction must replace the target. */
  realPath(): string {
    return realPath(this.#path);
  }
}
