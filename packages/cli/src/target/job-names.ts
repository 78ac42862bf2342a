import { realpathSync } from "node:fs";
import { basename, dirname, relative, resolve, sep } from "node:path";
import { answersOf, type DeadLetterQueue, type FailureQuery } from "@spillway/core";
import { jobsOf } from "@spillway/file";
import { STANDARD } from "../arguments/paths.ts";

// A job made of flags is known by its output. These names are stored, in failures and beside outputs.
const RUN = "output:";
const REPLAY = "replay:";
const STREAM = "stream:";
const PIPED = "piped:";

/** The name of the job that runs into this file, and whether it has run yet. */
export async function runName(
  output: string,
  queueFile: string | undefined,
): Promise<{ name: string; hasRun: boolean }> {
  // The name stored beside the output comes first, so that it outlasts any move.
  const stored = (await jobsOf(output)).find((name) => name.startsWith(RUN));
  return { name: stored ?? RUN + place(output, queueFile), hasRun: stored !== undefined };
}

/** A run from a pipe into a job's output is another job, since the position in that job's files is not its own. */
export function pipedName(runName: string): string {
  return PIPED + runName.slice(RUN.length);
}

/** A run into a pipe or a device is known by its pipeline, so that it replaces no other's dead letters. */
export function streamName(pipeline: string, queueFile: string | undefined): string {
  return STREAM + place(pipeline, queueFile);
}

/**
 * The name and scope of a replay into this file, or into none. Where a run has used the file, it is that job.
 * Otherwise it takes the failures of any job made of flags. Both take those that have no output of their own.
 */
export async function replayIdentity(
  output: string | undefined,
  queueFile: string | undefined,
  queue: DeadLetterQueue,
): Promise<{ name: string; scope: FailureQuery }> {
  const present = await jobsIn(queue);
  const startingWith = (prefix: string): string[] => present.filter((name) => name.startsWith(prefix));
  const homeless = [null, ...startingWith(STREAM)];
  const all = [...homeless, ...startingWith(RUN), ...startingWith(PIPED)];
  if (output === undefined) return { name: REPLAY + STANDARD, scope: { job: all } };

  const { name, hasRun } = await runName(output, queueFile);
  const own = [name, pipedName(name)];
  // A run with no positions commits none, so only its failures tell of it.
  if (hasRun || own.some((each) => present.includes(each)))
    return { name, scope: { job: [...own, ...homeless] } };
  // Under a name of its own, so that the output still counts as one that no run has used.
  const stored = (await jobsOf(output)).find((each) => each.startsWith(REPLAY));
  return { name: stored ?? REPLAY + place(output, queueFile), scope: { job: [...own, ...all] } };
}

/** The jobs that have failures in a queue. It is read whole only if one is missing among the causes' examples. */
async function jobsIn(queue: DeadLetterQueue): Promise<string[]> {
  const answers = answersOf(queue);
  const causes = await answers.causes();
  const jobs = new Set(causes.map(({ example }) => example.job));
  const total = causes.reduce((sum, { count }) => sum + count, 0);
  if ((await answers.count({ job: [...jobs] })) !== total)
    for await (const { job } of queue.read()) jobs.add(job);
  return [...jobs].filter((job) => job !== null);
}

/** Where a file is from the queue, which tells apart those that share one. */
function place(file: string, queueFile: string | undefined): string {
  const path =
    queueFile === undefined ? realPath(file) : relative(dirname(realPath(queueFile)), realPath(file));
  return path.replaceAll(sep, "/");
}

function realPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    const whole = resolve(path);
    return dirname(whole) === whole ? whole : resolve(realPath(dirname(whole)), basename(whole));
  }
}
