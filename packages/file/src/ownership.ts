import { fchmodSync, fchownSync, fstatSync, openSync, type Stats, statSync } from "node:fs";

/** Opens a queue to append. Elements' bytes are in clear, so a file that `touch` left open to all is closed to them. */
export function openPrivately(path: string): number {
  const fd = openSync(path, "a+", 0o600);
  ifAllowed(() => {
    if (fstatSync(fd).mode & 0o007) fchmodSync(fd, 0o600);
  });
  return fd;
}

/** Gives a new file the queue's owner and mode: a purge run by root must not shut the pipeline out. */
export function shareAccess(fd: number, queue: Stats): void {
  ifAllowed(() => fchownSync(fd, process.getuid?.() === 0 ? queue.uid : -1, queue.gid));
  ifAllowed(() => fchmodSync(fd, queue.mode & 0o007 ? 0o600 : queue.mode & 0o660));
}

/** Gives a private file the owner of the file that it serves: a replay run by root must not shut the job out. */
export function shareOwner(fd: number, path: string): void {
  ifAllowed(() => {
    const { uid, gid } = statSync(path);
    if (process.getuid?.() === 0) fchownSync(fd, uid, gid);
  });
}

function ifAllowed(change: () => void): void {
  try {
    change();
  } catch {
    // Another's file, or a file system without modes: refusing to go on would lose the failures.
  }
}
