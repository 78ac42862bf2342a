import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { statOf } from "../stat-of.ts";
import { note } from "../terminal/streams.ts";
import { UsageError } from "../usage-error.ts";

const PATIENCE_MS = 1000;

/** With no `--input`: whether to read standard input, and not the composer's own source. */
export async function readsStandardInput(hasOwnSource: boolean): Promise<boolean> {
  const stats = statOf(0);
  // A terminal, or the null device that a scheduler gives.
  if (stats.isCharacterDevice()) {
    if (hasOwnSource) return false;
    throw new UsageError("There is nothing to read. Give --input FILE, or pipe lines in.");
  }
  if (!hasOwnSource || !(stats.isFIFO() || stats.isSocket())) return true;

  // Cron gives a pipe too, but an empty one.
  const hasData = once(process.stdin, "readable").then(() => process.stdin.readableLength > 0);
  let isPiped = await Promise.race([hasData, setTimeout(PATIENCE_MS, undefined, { ref: false })]);
  // A shell's `|` may be slow to start. A socket is what a parent program leaves open and never writes to.
  if (isPiped === undefined && stats.isFIFO()) {
    note("Waiting for standard input. To read the pipeline's own source, add < /dev/null.");
    isPiped = await hasData;
  }
  if (!isPiped)
    note(
      "Nothing came on standard input, so the pipeline reads its own source. --input - would wait for it.",
    );
  return isPiped ?? false;
}
