import { checkFlag, checkKeys } from "../engine/check-option.ts";
import { type Cancel, systemClock } from "../engine/clock.ts";
import { anyOf } from "../engine/signals.ts";
import type { JobRunOptions, JobStats } from "./job.ts";
import type { Parts } from "./parts.ts";
import { Run } from "./run.ts";
import { withStores } from "./stores.ts";

/** Long enough for an edit to end, so that a scheduled run does not fail on one. */
const HOLDER_GRACE_MS = 1000;

/** Throws on an option of `run` that makes no sense. */
export function checkRunOptions(options: JobRunOptions): void {
  checkKeys(
    "run",
    options,
    ["signal", "stop", "again", "continue", "threads"],
    ["onProgress", "onNotice", "onTiming"],
  );
  const { again } = options;
  if (!(Array.isArray(again) && again.every((file) => typeof file === "string"))) checkFlag("again", again);
  checkFlag("continue", options.continue);
}

/** Takes a job's lock, or names its holder, and runs what is left of its input. */
export async function runJob(parts: Parts, options: JobRunOptions): Promise<JobStats> {
  const source = await parts.source();
  if (source === undefined)
    throw new TypeError(`The job "${parts.name}" has no source. Give one to defineJob.`);
  const run = new Run(parts, await parts.plan(), await parts.queue(), options);
  await parts.checkWritable();

  const busy = new AbortController();
  let cancelGrace: Cancel | undefined;
  const onWait = (holder: string): void => {
    const message = `The job "${parts.name}" is already in use by ${holder}. Wait for that to end, and run it again.`;
    cancelGrace = systemClock.after(HOLDER_GRACE_MS, () => busy.abort(new Error(message)));
  };
  const wait = { signal: anyOf(options.signal, busy.signal), stop: options.stop, onWait };
  try {
    await withStores(parts, { ...wait, onOutage: run.progress.noteStoreOutage }, (stores) => {
      cancelGrace?.();
      return run.over(source, stores);
    });
  } finally {
    cancelGrace?.();
  }
  return run.progress.stats;
}
