import {
  answersOf,
  type Job,
  type JobReplayOptions,
  type JobReplayResult,
  type SkipCount,
} from "@spillway/core";
import type { PipelineFlags, QueueFlags } from "../arguments/options.ts";
import { requirePaths } from "../arguments/paths.ts";
import { onCutShort } from "../ending.ts";
import { loadPatch } from "../modules/load-module.ts";
import { causeJson, noteCauses } from "../records/causes.ts";
import { cancellable } from "../stray-errors.ts";
import { announceWait } from "../terminal/announce-wait.ts";
import { stopOnInterrupt } from "../terminal/interrupt.ts";
import { printJson } from "../terminal/json.ts";
import { Progress } from "../terminal/progress.ts";
import { note } from "../terminal/streams.ts";
import { counted, number } from "../terminal/words.ts";
import { UsageError } from "../usage-error.ts";
import { checkMaxFailures, type MaxFailuresFlag } from "./max-failures.ts";
import { preview } from "./preview.ts";
import { nothingSelected, type Selection, withSelection } from "./with-selection.ts";

const MOST_REASONS = 20;
const OUTCOMES = [
  ["replayable", "would run"],
  ["fixed", "fixed"],
  ["failedAgain", "failed again"],
  ["requeued", "requeued"],
  ["skipped", "skipped"],
] as const;

interface ReplayFlags
  extends QueueFlags,
    PipelineFlags,
    MaxFailuresFlag,
    Pick<JobReplayOptions, "from" | "rate" | "dryRun" | "overwrite"> {
  readonly preview?: true;
  readonly patch?: string;
  readonly requeue?: true;
}

/** A replay gives `fixed` and `failedAgain`, a requeue `requeued`, and a dry run `replayable`. */
type Counts = { readonly [Field in (typeof OUTCOMES)[number][0] | "total"]?: number };
type Result = Counts & Partial<JobReplayResult> & { readonly skips: readonly SkipCount[] };
type Steps = NonNullable<JobReplayResult["steps"]>;
type Request = Omit<JobReplayOptions, "onProgress"> & { readonly onProgress: (counts: Counts) => void };

export function replay(location: string, ids: string[], flags: ReplayFlags): Promise<void> {
  requirePaths({ "--patch": flags.patch });
  return withSelection(location, ids, flags, async (selection) => {
    const { opened, query } = selection;
    const { from, rate, overwrite, dryRun = false } = flags;
    const send = flags.requeue || !opened.canReplay ? requeuer(selection, flags) : replayer(selection);
    const patch = flags.patch === undefined ? undefined : await loadPatch(flags.patch);
    if (flags.preview) return preview(selection, { from, patch }, flags.json);

    const stop = stopOnInterrupt("Stopping: finishing the failures under way.");
    const result = await Progress.during(dryRun ? "Checking" : "Replaying", (progress) => {
      progress.show(() => ({ text: "starting" }));
      function onProgress(counts: Counts): void {
        const done = OUTCOMES.reduce((sum, [field]) => sum + (counts[field] ?? 0), 0);
        progress.show(() => ({
          text: describe(counts, dryRun),
          count: done,
          share: { done, total: counts.total ?? 0 },
        }));
        if (!dryRun)
          onCutShort(() => `So far: ${describe(counts, false)}. Run the same command again to go on.`);
      }
      return cancellable((signal) =>
        send({ query, from, rate, patch, overwrite, dryRun, signal, stop, onProgress, onWait: announceWait }),
      );
    });
    onCutShort(undefined);

    if (flags.json) await printJson({ ...result, causes: result.causes?.map(causeJson) });
    else if (stop.aborted || OUTCOMES.some(([field]) => result[field])) report(result, dryRun, stop.aborted);
    else note(nothingSelected(selection));
    if (flags.pipeline !== undefined) await noteOtherJobs(selection);
    await checkMaxFailures(flags, opened);
  });
}

function replayer({ opened: { job } }: Selection): (request: Request) => Promise<Result> {
  return async (request) => {
    if (process.stderr.isTTY && !request.dryRun) noteSteps("will", await stepsOf(job, request));
    return job.replay(request);
  };
}

function requeuer({ opened }: Selection, flags: ReplayFlags): (request: Request) => Promise<Result> {
  const { name, job, requeue, canReplay } = opened;
  if (!requeue) {
    const cure = canReplay ? "Leave out --requeue" : "Give --pipeline and --output";
    throw new UsageError(`${name} has no consumers to requeue to. ${cure} to replay it here.`);
  }
  if (flags.preview || flags.patch)
    throw new UsageError("--preview and --patch run the steps here. Give --pipeline, or a job's module.");
  return async ({ patch: _patch, ...request }) => {
    const { requeued, skipped, skips, consumers } = await requeue(request);
    if (request.dryRun)
      return {
        replayable: requeued,
        skipped,
        skips,
        ...(canReplay && { steps: await stepsOf(job, request) }),
      };
    if (requeued > 0 && consumers === 0)
      note("No consumer is running. What is requeued waits in Redis for one.");
    return { requeued, skipped, skips };
  };
}

async function stepsOf(job: Job, { query, from, signal, stop }: Request): Promise<Steps> {
  return (await job.replay({ query, from, signal, stop, dryRun: true })).steps ?? [];
}

function report(result: Result, dryRun: boolean, wasStopped: boolean): void {
  const { skips, steps, causes = [], outputs, filtered = 0 } = result;
  const rest = wasStopped ? " The rest are still in the queue." : "";
  note(`${dryRun ? "Dry run: " : ""}${describe(result, dryRun)}.${rest}`);
  for (const { count, reason } of skips.slice(0, MOST_REASONS)) note(`  ${number(count)} skipped: ${reason}`);
  if (skips.length > MOST_REASONS)
    note(`  --json gives the ${counted(skips.length - MOST_REASONS, "other reason")}.`);
  noteCauses(causes, " failed again");
  if (dryRun) noteSteps("would", steps);
  else if (outputs !== undefined)
    note(`That made ${counted(outputs, "output")}, and filtered out ${number(filtered)}.`);
}

function describe(counts: Counts, dryRun: boolean): string {
  return OUTCOMES.filter(([field]) => !dryRun || field === "replayable" || field === "skipped")
    .flatMap(([field, words]) => (counts[field] === undefined ? [] : `${number(counts[field])} ${words}`))
    .join(", ");
}

function noteSteps(mood: "will" | "would", steps: Steps = []): void {
  const named = steps.map(({ name, count }) => `${name} (${number(count)})`);
  if (named.length > 0) note(`These steps ${mood} run again: ${named.join(", ")}.`);
}

/** With flags, the user names a whole queue, and may expect all of it to run. */
async function noteOtherJobs({ opened: { queue }, query }: Selection): Promise<void> {
  const { job: _job, limit: _limit, ...filters } = query;
  const answers = answersOf(queue);
  const others = (await answers.count(filters)) - (await answers.count({ ...filters, job: query.job! }));
  if (others > 0)
    note(
      `Left alone: ${counted(others, "failure")} of other jobs. Replay each with its own module or --output.`,
    );
}
