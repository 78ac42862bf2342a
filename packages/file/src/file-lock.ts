// The lock is the operating system's, taken through SQLite: no other package has it prebuilt for Alpine as well as for
// glibc, macOS and Windows. The file stays an empty database. A process loses such a lock when it closes any ordinary
// descriptor of the file, so nothing here opens one that exists.
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { LockOptions } from "@spillway/core";
import { hasCode } from "./file-error.ts";
import { shareAccess } from "./ownership.ts";

const LONGEST_PAUSE_MS = 20;
/** Another user's lock file is closed to this one for a moment, until it is given its owner. */
const MOST_DENIALS = 50;
/** A holder writes its name just after it takes the lock. */
const TRIES_FOR_A_NAME = 8;
/** Linux's flag for a descriptor that only names a file. Closing one releases no lock. */
const O_PATH = 0o10000000;

interface Connection {
  exec(sql: string): unknown;
  close(): unknown;
}
type Connect = (path: string) => Connection;
let loading: Promise<Connect> | undefined;

export interface FileLock {
  /** Throws if someone has deleted the lock's file, and so has let others in. */
  readonly confirm: () => void;
  /** Calling it again does nothing. */
  readonly release: () => void;
}

/** Waits for the lock on the file `owner + suffix`. The system releases it when its holder dies, and never sooner. */
export async function lockBeside(
  owner: string,
  suffix: string,
  signal?: AbortSignal,
  onRefused?: (attempt: number) => void,
): Promise<FileLock> {
  const path = owner + suffix;
  const connect = await (loading ??= loadSqlite());
  // Polls, because a blocking wait cannot be aborted.
  for (let attempt = 1, denials = 0; ; attempt++) {
    signal?.throwIfAborted();
    try {
      const lock = tryLock(path, owner, connect);
      if (lock) return lock;
    } catch (error) {
      if (!hasCode(error, "ELOCK") || ++denials > MOST_DENIALS) throw error;
    }
    onRefused?.(attempt);
    await sleep(Math.random() * Math.min(attempt, LONGEST_PAUSE_MS));
  }
}

/** As `lockBeside`, for a lock that is held long: a further file names its holder to those who wait. */
export async function lockByName(
  owner: string,
  suffix: string,
  { signal, onWait }: LockOptions,
): Promise<FileLock> {
  const card = `${owner}${suffix}-holder`;
  const lock = await lockBeside(owner, suffix, signal, (attempt) => {
    const holder = onWait && (readName(card) ?? (attempt >= TRIES_FOR_A_NAME && "another process"));
    if (!holder) return;
    onWait?.(holder);
    onWait = undefined;
  });
  // A full disk must not keep a purge from its lock.
  ifPossible(() => {
    rmSync(card, { force: true });
    create(card, owner, `process ${process.pid} on ${hostname()}\n`);
  });
  return {
    confirm: lock.confirm,
    release() {
      ifPossible(() => {
        lock.confirm();
        rmSync(card);
      });
      lock.release();
    },
  };
}

function tryLock(path: string, owner: string, connect: Connect): FileLock | undefined {
  let pin: number | undefined;
  try {
    if (!lstatSync(path, { throwIfNoEntry: false })) create(path, owner, "");
    // Linux gives a deleted file's number to the next, unless it is still open.
    if (process.platform === "linux") pin = openSync(path, O_PATH | constants.O_NOFOLLOW);
    const stats = pin === undefined ? lstatSync(path, { bigint: true }) : fstatSync(pin, { bigint: true });
    if (!stats.isFile()) throw new Error(`its lock, ${path}, is not a file. Delete that.`);
    const connection = lockExclusively(path, connect);
    if (!connection) return undefined;
    // A holder deletes the file as it lets go, so a lock on a file that was opened before then guards nothing.
    const isInPlace = (): boolean =>
      statSync(path, { bigint: true, throwIfNoEntry: false })?.ino === stats.ino;
    if (isInPlace()) return heldLock(path, connection, isInPlace);
    connection.close();
    return undefined;
  } catch (error) {
    // Someone else has just made the file, or just deleted it.
    if (hasCode(error, "EEXIST") || (hasCode(error, "ENOENT") && existsSync(dirname(path)))) return undefined;
    throw error;
  } finally {
    if (pin !== undefined) closeSync(pin);
  }
}

function lockExclusively(path: string, connect: Connect): Connection | undefined {
  let connection: Connection | undefined;
  try {
    connection = connect(path);
    // SQLite opens a file that it may not write for reading, and then locks it only against writers. A write tells.
    connection.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE; PRAGMA user_version = 1");
    return connection;
  } catch (cause) {
    connection?.close();
    if (hasCode(cause, "SQLITE_BUSY")) return undefined;
    const message = `its lock, ${path}, cannot be taken. It must be an empty file that this user may write, on a local disk.`;
    throw Object.assign(new Error(message, { cause }), { code: "ELOCK" });
  }
}

function heldLock(path: string, connection: Connection, isInPlace: () => boolean): FileLock {
  let isHeld = true;
  return {
    confirm() {
      if (!isHeld || !isInPlace()) throw new Error(`its lock, ${path}, was deleted while in use.`);
    },
    release() {
      if (!isHeld) return;
      isHeld = false;
      // A file left behind locks nothing.
      ifPossible(() => isInPlace() && rmSync(path));
      connection.close();
    },
  };
}

function create(path: string, owner: string, text: string): void {
  const fd = openSync(path, "wx", 0o600);
  try {
    const ownerStats = statSync(owner, { throwIfNoEntry: false });
    if (ownerStats) shareAccess(fd, ownerStats);
    if (text) writeSync(fd, text);
  } finally {
    closeSync(fd);
  }
}

function readName(card: string): string | undefined {
  return ifPossible(() => /^(process \d+ on [\w.-]+)\n/.exec(readFileSync(card, "utf8"))?.[1]);
}

function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A native addon, so loaded only when a lock is needed. */
async function loadSqlite(): Promise<Connect> {
  try {
    const { default: Database } = await import("libsql");
    return (path) => new Database(path, { timeout: 0 });
  } catch (cause) {
    throw new Error(
      "file locks are not available here. They need the package libsql with its optional dependency for this system, " +
        "so install the dependencies on the system that runs them.",
      { cause },
    );
  }
}
