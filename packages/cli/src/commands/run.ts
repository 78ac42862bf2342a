import { isJob } from "@spillway/core";
import { isModule, requirePaths } from "../arguments/paths.ts";
import { loadJobOrPipeline } from "../modules/load-module.ts";
import type { RunFlags } from "../run/flags.ts";
import { runJob } from "../run/run-job.ts";
import { fromModule, using } from "../target/open-target.ts";
import { threadsFor } from "../threads/start-threads.ts";
import { UsageError } from "../usage-error.ts";

export async function run(argument: string | undefined, given: RunFlags): Promise<void> {
  const [module, flags] = argument === undefined ? takeModule(given) : [argument, given];
  const { input, output, again } = flags;
  requirePaths({ run: module, "--input": input, "--output": output, "--again": again === true ? [] : again });
  if (flags.healthPort === undefined && (flags.healthHost ?? flags.stuckAfter) !== undefined)
    throw new UsageError("--health-host and --stuck-after are for the probe. Add --health-port.");

  const loaded = await loadJobOrPipeline(module, flags.deadLetters === undefined ? "job" : "pipeline");
  const { opened, ...rest } = isJob(loaded)
    ? { opened: await fromModule(module, loaded, flags) }
    : await (await import("../run/flag-job.ts")).openFlagJob(module, loaded, flags);
  await using(opened, () => runJob(opened, flags, { ...rest, threads: threadsFor({ module, flags }) }));
}

/** In `run --again job.ts`, the parser takes the module for one more of the option's files. */
function takeModule(flags: RunFlags): [string, RunFlags] {
  const { input = [], again } = flags;
  if (input.length > 1 && isModule(input.at(-1)!))
    return [input.at(-1)!, { ...flags, input: input.slice(0, -1) }];
  if (Array.isArray(again) && isModule(again.at(-1)))
    return [again.at(-1), { ...flags, again: again.length === 1 || again.slice(0, -1) }];
  throw new UsageError("Missing required argument 'module'. Add --help to see the usage.");
}
