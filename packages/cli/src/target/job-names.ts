import { realpathSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import type { DeadLetterQueue, FailureQuery } from "@spillway/core";
import { jobsOf } from "@spillway/file";

// A job made of flags is known by its output. These names are stored, in failures and beside outputs.
const RUN = "output:";
const REPLAY = "replay:";
/** Every run into a pipe or a device. Its failures can go to any output. */
export const STREAM_JOB: string = `${RUN}-`;

/** The name of the job that runs into this file, and whether it has run yet. */
export async function runName(
  output: string,
  queueFile: string | undefined,
): Promise<{ name: string; hasRun: boolean }> {
  // The name stored beside the output comes first, so that it outlasts any move.
  const stored = (await jobsOf(output)).find((name) => name.startsWith(RUN));
  return { name: stored ?? RUN + place(output, queueFile), hasRun: stored !== undefined };
}

/**
 * The name and scope of a replay into this file, or into none. Where a run has used the file, it is that job.
 * Otherwise it takes the failures of any job made of flags. Both take those that belong to no job.
 */
export async function replayIdentity(
  output: string | undefined,
  queueFile: string | undefined,
  queue: DeadLetterQueue,
): Promise<{ name: string; scope: FailureQuery }> {
  const run = output === undefined ? undefined : await runName(output, queueFile);
  const jobs = new Set([null, STREAM_JOB, run?.name ?? null]);
  const own = run && { name: run.name, scope: { job: [...jobs] } };
  if (run?.hasRun) return own!;

  for await (const { job } of queue.read()) {
    // A run from a pipe keeps no position, so only its failures tell of it.
    if (job === own?.name) return own;
    if (job?.startsWith(RUN)) jobs.add(job);
  }
  // Under a name of its own, so that the output still counts as one that no run has used.
  const stored = output && (await jobsOf(output)).find((name) => name.startsWith(REPLAY));
  return { name: stored || REPLAY + (output ? place(output, queueFile) : "-"), scope: { job: [...jobs] } };
}

/** Where the output is from its queue, which tells apart the outputs that share one. */
function place(output: string, queueFile: string | undefined): string {
  const path =
    queueFile === undefined ? realPath(output) : relative(dirname(realPath(queueFile)), realPath(output));
  return path === "-" ? "./-" : path.replaceAll(sep, "/");
}

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : resolve(realPath(dirname(whole)), basename(whole));
  }
}
