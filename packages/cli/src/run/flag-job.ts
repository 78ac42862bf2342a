import { requireDistinctFiles } from "../arguments/distinct-files.ts";
import { STANDARD } from "../arguments/paths.ts";
import { coreOf } from "../modules/core-of.ts";
import type { Pipeline } from "../modules/load-module.ts";
import { openQueue, queueFile } from "../queues/open-queue.ts";
import { statOf } from "../stat-of.ts";
import { pipedName, runName, streamName } from "../target/job-names.ts";
import { fromQueue } from "../target/open-target.ts";
import { isStream, openOutput } from "../target/output.ts";
import type { OpenTarget } from "../target/target.ts";
import { note } from "../terminal/streams.ts";
import { UsageError } from "../usage-error.ts";
import type { RunFlags } from "./flags.ts";
import { RunInput } from "./run-input.ts";
import { readsStandardInput } from "./standard-input.ts";

/** The job that a composer and the flags make. It has no `input` where the composer reads its own source. */
export async function openFlagJob(
  module: string,
  pipeline: Pipeline,
  flags: RunFlags,
): Promise<{ opened: OpenTarget; input: RunInput | undefined; isOrdered: boolean }> {
  const { output = STANDARD, deadLetters } = flags;
  if (deadLetters === undefined)
    throw new UsageError(`${module} is a pipeline, so its failures need a queue. Give --dead-letters FILE.`);
  if (flags.json && output === STANDARD)
    throw new UsageError("--json and the outputs would share standard output. Add --output FILE.");

  const core = await coreOf(pipeline, module);
  const mayUseOwn = core.sourceOf(pipeline) !== undefined && flags.format === undefined;
  const paths = flags.input ?? ((await readsStandardInput(mayUseOwn)) ? [STANDARD] : undefined);
  for (const path of paths ?? [undefined]) {
    requireDistinctFiles({
      pipeline: module,
      input: path === STANDARD ? 0 : path,
      output: output === STANDARD ? 1 : output,
      queue: queueFile(deadLetters),
    });
  }
  const { name, hasRun } = isStream(output)
    ? { name: streamName(module, queueFile(deadLetters)), hasRun: false }
    : await runName(output, queueFile(deadLetters));
  const input = paths && new RunInput(paths, flags, hasRun);

  const queue = await openQueue(deadLetters, { ...flags, create: true });
  const opened = await fromQueue(queue, true, async () => {
    if (!isStream(output) && (!hasRun || !input || input.isStream) && holdsData(output))
      note(`Appending to ${output}, which is not empty.`);
    const names = isStream(output) ? [name] : [name, pipedName(name)];
    return core.createJob(
      {
        name: input?.isStream ? names.at(-1)! : name,
        source: input?.source,
        pipeline,
        outputs: openOutput(output, flags.outputFormat),
        deadLetters: queue.deadLetters,
      },
      { scope: { job: [...names, null] } },
    );
  });
  return { opened, input, isOrdered: core.keepsOrder(pipeline) };
}

function holdsData(output: string): boolean {
  try {
    const stats = statOf(output);
    return stats.isFile() && stats.size > 0;
  } catch {
    return false;
  }
}
