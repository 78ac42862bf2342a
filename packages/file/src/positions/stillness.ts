import { stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { type InputFile, stampOf } from "../inputs/input-file.ts";

/** A writer that has paused for this long is taken to have finished. */
const STILL_MS = 2000;
/** File times advance in ticks, so two writes this close together may leave the same stamp. */
const TICK_MS = 20;

/** Waits until a file has been left alone for two seconds. False if it has been written to since it was listed. */
export async function isStill({ path, stats }: InputFile, signal: AbortSignal | undefined): Promise<boolean> {
  await waitUntilAged(stats.mtimeMs, STILL_MS, signal);
  const now = await stat(path, { bigint: true }).catch(() => undefined);
  return now !== undefined && stampOf(now) === stampOf(stats);
}

/** Waits until any further write to these files must change their stamps. */
export async function settle(files: readonly InputFile[], signal: AbortSignal | undefined): Promise<void> {
  const latest = files.reduce((time, { stats }) => (stats.ctimeMs > time ? stats.ctimeMs : time), 0n);
  await waitUntilAged(latest, TICK_MS, signal);
}

async function waitUntilAged(time: bigint, ageMs: number, signal: AbortSignal | undefined): Promise<void> {
  const left = Math.min(ageMs, Number(time) + ageMs - Date.now());
  if (left > 0) await setTimeout(left, undefined, { signal });
}
