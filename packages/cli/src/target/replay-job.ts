import { devNull } from "node:os";
import type { DeadLetterQueue, Job } from "@spillway/core";
import { requireDistinctFiles } from "../arguments/distinct-files.ts";
import { coreOf } from "../modules/core-of.ts";
import { loadPipeline } from "../modules/load-module.ts";
import { queueFile } from "../queues/open-queue.ts";
import { UsageError } from "../usage-error.ts";
import { replayIdentity } from "./job-names.ts";
import { noRecords } from "./no-records.ts";
import { isStream, openOutput } from "./output.ts";
import type { Target } from "./target.ts";

const NEEDS_A_FILE =
  "A replay deletes each failure once its outputs are stored, so it needs a file for them. Give --output FILE.";

/** The job that a queue stands for with `--pipeline`. Without `--output` it can do all but store a replay. */
export async function replayJob(
  { location, pipeline: path, output, outputFormat }: Target & { readonly pipeline: string },
  deadLetters: DeadLetterQueue,
): Promise<Job> {
  // A pipe or a terminal cannot say that its reader stored anything. The null device is for outputs that nobody wants.
  if (output !== undefined && output !== devNull && isStream(output)) throw new UsageError(NEEDS_A_FILE);
  requireDistinctFiles({ pipeline: path, output, queue: queueFile(location) });
  const pipeline = await loadPipeline(path);
  const { createJob } = await coreOf(pipeline, path);
  const file = output === devNull ? undefined : output;
  const { name, scope } = await replayIdentity(file, queueFile(location), deadLetters);
  const job = createJob(
    {
      name,
      source: noRecords,
      pipeline,
      outputs: output === undefined ? undefined : () => openOutput(output, outputFormat),
      deadLetters,
    },
    { scope },
  );
  if (output !== undefined) return job;
  return {
    ...job,
    replay: (options) =>
      options?.dryRun ? job.replay(options) : Promise.reject(new UsageError(NEEDS_A_FILE)),
  };
}
