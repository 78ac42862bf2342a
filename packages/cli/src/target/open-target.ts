import type { Job } from "@spillway/core";
import { createJob } from "@spillway/core/internal";
import { refusePartFlags } from "../arguments/part-flags.ts";
import { isModule, requirePaths } from "../arguments/paths.ts";
import { openQueue } from "../queues/open-queue.ts";
import type { OpenQueue } from "../queues/queue.ts";
import { UsageError } from "../usage-error.ts";
import { noRecords } from "./no-records.ts";
import { plainError } from "./plain-error.ts";
import type { OpenTarget, Requeue, Target } from "./target.ts";

/** Opens a job's module, a queue, or a queue with a pipeline, as a job. It takes no lock and touches no output. */
export async function openTarget(target: Target): Promise<OpenTarget> {
  const { location, pipeline, output, outputFormat } = target;
  requirePaths({ "--pipeline": pipeline, "--output": output });
  if (isModule(location)) {
    const job = await (await import("../modules/load-module.ts")).loadJob(location);
    return fromModule(location, job, target);
  }
  if (pipeline === undefined && (output ?? outputFormat) !== undefined)
    throw new UsageError("--output takes a pipeline's outputs. Add --pipeline.");

  const queue = await openQueue(location, target);
  return fromQueue(queue, pipeline !== undefined, async () =>
    pipeline === undefined
      ? createJob({ name: queue.name, source: noRecords, deadLetters: queue.deadLetters }, { scope: {} })
      : (await import("./replay-job.ts")).replayJob({ ...target, pipeline }, queue.deadLetters),
  );
}

/** A job that a module exports. */
export async function fromModule(
  module: string,
  job: Job & { readonly requeue?: Requeue },
  flags: Parameters<typeof refusePartFlags>[1],
): Promise<OpenTarget> {
  const name = `the job "${job.name}"`;
  try {
    refusePartFlags(module, flags);
    const requeue = job.requeue?.bind(job);
    return {
      name,
      job,
      ...(await job.deadLetters()),
      canReplay: true,
      requeue,
      check() {},
      close: () => job.close(),
    };
  } catch (error) {
    await job.close().catch(() => {});
    throw plainError(error, name);
  }
}

/** A job that the command makes around a queue that it has opened. */
export async function fromQueue(
  queue: OpenQueue,
  canReplay: boolean,
  makeJob: () => Promise<Job>,
): Promise<OpenTarget> {
  const { name, requeue, check = () => {}, disconnect } = queue;
  try {
    const job = await makeJob();
    const close = (): Promise<void> => job.close().finally(disconnect);
    return { name, job, ...(await job.deadLetters()), canReplay, requeue, check, close };
  } catch (error) {
    disconnect?.();
    throw plainError(error, name);
  }
}

/** Does `work`, and then closes the job. If both fail, the work's error is the one to tell. */
export async function using<T>(opened: OpenTarget, work: () => Promise<T>): Promise<T> {
  let result: T;
  try {
    result = await work();
  } catch (error) {
    await opened.close().catch(() => {});
    throw plainError(error, opened.name);
  }
  await opened.close().catch((error: unknown) => Promise.reject(plainError(error, opened.name)));
  return result;
}
