import { appendFile, mkdir, open, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { fileDeadLetters } from "@spillway/file";
import { pathProblem } from "../path-problem.ts";
import { otherData } from "./other-data.ts";
import type { OpenQueue, OpenQueueOptions } from "./queue.ts";
import { warnOfDamage } from "./warn-of-damage.ts";

const RECORD_START = '{"version":1,';
const HEAD_BYTES = 1024;

export async function openFileQueue(path: string, { create }: OpenQueueOptions): Promise<OpenQueue> {
  if (create) await createIfMissing(path);
  requireReadable(path);
  await requireFailures(path);
  const deadLetters = fileDeadLetters(path, { onDamaged: warnOfDamage("Line") });
  return { name: path, deadLetters, check: () => requireReadable(path) };
}

function requireReadable(path: string): void {
  const problem = pathProblem(path, "file");
  if (problem) throw new Error(`Cannot read the queue ${path}: ${problem}`);
}

/** Done before any work, so that a queue that cannot be written costs nothing, and a clean run leaves an empty one. */
async function createIfMissing(path: string): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) return;
  try {
    await mkdir(dirname(path), { recursive: true });
    await appendFile(path, "", { mode: 0o600 });
  } catch (cause) {
    throw new Error(
      `Cannot write to the queue ${path} (${(cause as Error).message}). Check the path and its permissions.`,
      { cause },
    );
  }
}

async function requireFailures(path: string): Promise<void> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  const head = buffer.toString("latin1", 0, bytesRead);
  const startsLikeRecord = RECORD_START.startsWith(head.slice(0, RECORD_START.length));
  // Spares a true queue the probe, which passes over the whole file.
  if (startsLikeRecord && head.includes('"pipelineStep":')) return;

  const foreign = await otherData((onDamaged) => fileDeadLetters(path, { onDamaged }));
  // A crash during the first write leaves only the start of a record.
  if (!foreign || (startsLikeRecord && foreign instanceof SyntaxError)) return;
  throw new Error(`${path} is not a dead-letter queue. Check the path. At its start: ${foreign.message}`);
}
