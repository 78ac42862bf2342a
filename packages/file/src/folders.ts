import { readlinkSync, realpathSync } from "node:fs";
import { mkdir, open } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { hasCode } from "./file-error.ts";

/** Creates the folders above a file, so that they survive a power cut. */
export async function createParents(path: string): Promise<void> {
  const topmost = await mkdir(dirname(path), { recursive: true });
  if (topmost === undefined) return;
  for (let folder = dirname(path); folder.length >= topmost.length; folder = dirname(folder)) {
    await syncParent(folder);
  }
}

/** Makes a file's name durable: syncing a file covers only its content. */
export async function syncParent(path: string): Promise<void> {
  try {
    const folder = await open(dirname(path), "r");
    await folder.sync().finally(() => folder.close());
  } catch (error) {
    // Windows and some network file systems cannot sync a folder, and a drop folder cannot be opened.
    if (!hasCode(error, "EPERM", "EISDIR", "EINVAL", "ENOTSUP", "EACCES")) throw error;
  }
}

/** Where a path leads, also through a link to a file that is not there. A link and its target share a lock. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    try {
      return hasCode(error, "ENOENT") ? realPath(resolve(dirname(path), readlinkSync(path))) : path;
    } catch {
      return path;
    }
  }
}
