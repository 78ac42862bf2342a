import {
  closeSync,
  constants,
  existsSync,
  ftruncateSync,
  openSync,
  readFileSync,
  statSync,
  unlinkSync,
} from "node:fs";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { LockOptions } from "@spillway/core";
import { isStillAt, writeAt } from "./file-bytes.ts";
import { hasCode } from "./file-error.ts";
import { shareAccess } from "./ownership.ts";

const LONGEST_PAUSE_MS = 20;
/** Another user's lock file is closed to this one for a moment, until it is given the queue's owner. */
const MOST_DENIALS = 50;
/** A link is not followed, since the file is given to the queue's owner. */
const LOCK_FILE_FLAGS = constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW;

/** A holder writes its name just after it takes the lock. */
const TRIES_FOR_A_NAME = 5;

export interface FileLock {
  /** Throws if someone has deleted the lock's file, and so has let others in. */
  readonly confirm: () => void;
  /** Calling it again does nothing. */
  readonly release: () => void;
}

type TryLock = (fd: number) => boolean;
let loading: Promise<TryLock> | undefined;

/**
 * Waits for the kernel's lock on a file beside the queue, and gives the function that releases it. The kernel
 * releases it when its holder dies, and never sooner. Calling the function again does nothing.
 */
export async function lockBeside(
  queue: string,
  suffix: string,
  { signal, onWait }: LockOptions = {},
): Promise<FileLock> {
  const path = queue + suffix;
  const tryLock = await (loading ??= loadTryLock());
  // Polls, because a blocking wait cannot be aborted and takes one of the few threads that the holder needs.
  for (let attempt = 1, denials = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      const release = tryLockFile(path, queue, tryLock);
      if (release) return release;
    } catch (error) {
      if (!hasCode(error, "EACCES", "EPERM") || !existsSync(queue) || ++denials > MOST_DENIALS) throw error;
    }
    const holder = onWait && (holderOf(path) ?? (attempt < TRIES_FOR_A_NAME ? undefined : "another process"));
    if (holder) {
      onWait?.(holder);
      onWait = undefined;
      continue;
    }
    await sleep(Math.random() * Math.min(attempt, LONGEST_PAUSE_MS));
  }
}

function tryLockFile(path: string, queue: string, tryLock: TryLock): FileLock | undefined {
  const fd = openSync(path, LOCK_FILE_FLAGS, 0o600);
  let held = false;
  try {
    const queueStats = statSync(queue, { throwIfNoEntry: false });
    if (queueStats) shareAccess(fd, queueStats);
    held = tryLock(fd) && isStillAt(fd, path);
  } catch (error) {
    // How Windows says that another holds it.
    if (!hasCode(error, "EBUSY")) throw error;
  } finally {
    if (!held) closeSync(fd);
  }
  if (!held) return;
  nameHolder(fd);
  const confirm = (): void => {
    if (!held || !isStillAt(fd, path)) throw new Error(`its lock, ${path}, was deleted while in use.`);
  };
  const release = (): void => {
    if (!held) return;
    held = false;
    try {
      if (isStillAt(fd, path)) unlinkSync(path);
    } catch {
      // A file left behind locks nothing.
    }
    closeSync(fd);
  };
  return { confirm, release };
}

function nameHolder(fd: number): void {
  try {
    ftruncateSync(fd);
    writeAt(fd, 0, Buffer.from(`process ${process.pid} on ${hostname()}\n`));
  } catch {
    // A full disk must not keep a purge from its lock.
  }
}

function holderOf(path: string): string | undefined {
  try {
    return /^(process \d+ on [\w.-]+)\n/.exec(readFileSync(path, "utf8"))?.[1];
  } catch {
    return undefined;
  }
}

/** A native addon, so loaded only when a lock is needed. */
async function loadTryLock(): Promise<TryLock> {
  try {
    return (await import("fs-native-extensions")).tryLock;
  } catch (cause) {
    throw new Error(
      "file locks are not available here. They need macOS, Windows, or Linux with glibc (not Alpine), on x64 or arm64.",
      { cause },
    );
  }
}
