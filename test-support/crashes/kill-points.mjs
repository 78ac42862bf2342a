// Makes each change that a process sends to a disk or a socket a point at which it can kill itself.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";

const SECTOR = 512;
const real = { ...fs };

/**
 * Calls `isFatal` before each such change, and halfway through each write. When it says so, the process sends itself
 * SIGKILL. With `powerCut`, a random part of what was not synced is lost first. That needs Linux.
 */
export function installKillPoints({ isFatal, random, powerCut }) {
  /** By inode: a descriptor of our own, and the file's bytes when it was last synced. */
  const unsynced = new Map();
  const inode = (fd) => real.fstatSync(fd, { bigint: true }).ino;
  const contents = (fd) => inside(() => real.readFileSync(`/proc/self/fd/${fd}`));
  let isInside = false;

  /** Node's own functions call those that are replaced here. */
  function inside(action) {
    isInside = true;
    try {
      return action();
    } finally {
      isInside = false;
    }
  }

  function die() {
    for (const { fd, synced } of unsynced.values()) {
      const written = contents(fd);
      const left = Buffer.alloc(random() < 0.5 ? synced.length : written.length);
      synced.copy(left);
      for (let at = 0; at < Math.min(left.length, written.length); at += SECTOR) {
        if (random() < 0.5) written.copy(left, at, at, at + SECTOR);
      }
      real.ftruncateSync(fd, left.length);
      real.writeSync(fd, left, 0, left.length, 0);
    }
    process.kill(process.pid, "SIGKILL");
  }

  function beforeChange(fd) {
    if (!powerCut || unsynced.has(inode(fd))) return;
    unsynced.set(inode(fd), { fd: real.openSync(`/proc/self/fd/${fd}`, "r+"), synced: contents(fd) });
  }

  fs.writeSync = (fd, bytes, ...rest) => {
    if (fd <= 2 || isInside || typeof bytes === "string") return real.writeSync(fd, bytes, ...rest);
    const [offset = 0, length = bytes.length - offset, position = null] = rest;
    if (isFatal()) die();
    beforeChange(fd);
    if (!isFatal()) return real.writeSync(fd, bytes, ...rest);
    real.writeSync(fd, bytes, offset, Math.floor(random() * length), position);
    return die();
  };

  fs.fdatasync = (fd, done) => {
    if (isFatal()) die();
    const [file, synced] = powerCut ? [unsynced.get(inode(fd)), contents(fd)] : [];
    real.fdatasync(fd, (error) => {
      if (file) file.synced = synced;
      if (isFatal()) die();
      done(error);
    });
  };

  for (const name of ["ftruncateSync", "renameSync", "rmSync"]) {
    fs[name] = (target, ...rest) => {
      if (isFatal()) die();
      if (typeof target === "number") beforeChange(target);
      return real[name](target, ...rest);
    };
  }
  syncBuiltinESMExports();

  const write = Reflect.get(Socket.prototype, "write");
  Socket.prototype.write = function (...args) {
    if (this.remotePort === undefined) return write.apply(this, args);
    if (isFatal()) die();
    const result = write.apply(this, args);
    // The server gets the request, and its answer finds nobody.
    if (isFatal()) {
      while (this.writableCorked) this.uncork();
      die();
    }
    return result;
  };
}
