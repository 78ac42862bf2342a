import { checkFlag, checkKeys } from "../engine/check-option.ts";
import { type Preview, preview } from "../replay/preview.ts";
import { Replay } from "../replay/replay.ts";
import type { JobReplayOptions, JobReplayResult, PreviewOptions } from "./job.ts";
import type { Parts } from "./parts.ts";
import { type Scope, within } from "./scope.ts";
import { withQueue } from "./stores.ts";

export async function replayJob(
  parts: Parts,
  scope: Scope,
  options: JobReplayOptions,
): Promise<JobReplayResult> {
  const keys = ["query", "from", "rate", "overwrite", "dryRun", "signal", "stop"];
  checkKeys("replay", options, keys, ["patch", "onProgress", "onWait"]);
  const { dryRun, rate } = options;
  checkFlag("dryRun", dryRun);
  checkFlag("overwrite", options.overwrite);
  const queue = await parts.queue();
  const query = within(scope, options.query);
  const settings = { ...options, job: parts.name, query, rate: dryRun ? undefined : rate };
  const pass = new Replay(await parts.plan(), queue, () => parts.source(), settings);
  const found = dryRun ? await pass.dryRun() : undefined;
  if (!dryRun) {
    await parts.checkWritable();
    await withQueue(parts, options, async (stores, confirm) => {
      await pass.run({ ...stores.sinks, confirm, stateAfter: (changes) => stores.stateAfter(changes) });
      if (stores.state.unreported) await stores.commit({});
    });
  }
  const { outputs, filtered } = pass.counts;
  return { ...pass.result, outputs, filtered, causes: pass.causes, ...found };
}

export async function previewJob(parts: Parts, scope: Scope, options: PreviewOptions): Promise<Preview[]> {
  checkKeys("preview", options, ["query", "from", "signal"], ["patch"]);
  const settings = { ...options, query: within(scope, options.query), job: parts.name };
  return preview(await parts.plan(), await parts.queue(), () => parts.source(), settings);
}
