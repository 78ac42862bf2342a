import { open, rename, rm } from "node:fs/promises";
import { syncParent } from "../folders.ts";
import type { LineCursor } from "../lines/line-cursor.ts";
import { recordId, removedIds } from "./format.ts";
import type { IdMap } from "./id-map.ts";
import { shareAccess } from "../ownership.ts";
import { Snapshot } from "./snapshot.ts";

/**
 * Replaces the file with one that lacks its removals and the failures they hide. All else, damaged lines and
 * newer records too, is copied byte for byte. Needs the write lock. Gives the number of lines kept, or 0 if there
 * was nothing to do.
 */
export async function compact(path: string): Promise<number> {
  const snapshot = await Snapshot.open(path);
  if (!snapshot) return 0;
  // One name, so that what a killed compaction left is cleared by the next.
  const draft = `${path}.compacting`;
  try {
    let kept: number;
    try {
      await rm(draft, { force: true });
      const removedAt = await snapshot.removals();
      if (removedAt.size === 0) return 0;
      kept = await writeKeptLines(snapshot, removedAt, draft);
    } finally {
      await snapshot.close();
    }
    await rename(draft, path);
    await syncParent(path);
    return kept;
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

async function writeKeptLines(snapshot: Snapshot, removedAt: IdMap, path: string): Promise<number> {
  const file = await open(path, "ax", 0o600);
  try {
    shareAccess(file.fd, snapshot.stats);
    let keptLines = 0;
    for await (const line of snapshot.lines(Infinity)) {
      const kept: Buffer[] = [];
      while (line.advance()) if (!isSpent(line, removedAt)) kept.push(line.storedBytes());
      if (kept.length > 0) await file.appendFile(Buffer.concat(kept));
      keptLines += kept.length;
    }
    await file.datasync();
    return keptLines;
  } finally {
    await file.close();
  }
}

function isSpent(line: LineCursor, removedAt: IdMap): boolean {
  if (removedIds(line)) return true;
  const id = recordId(line);
  return id !== undefined && removedAt.get(id) > line.number;
}
