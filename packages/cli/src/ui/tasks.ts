import type { Failure, FailureQuery, LockOptions } from "@spillway/core";
import type { OpenTarget } from "../target/target.ts";
import type { Counts, Rehearsal, Report, Trial } from "./api.ts";
import { toCauseTally } from "./present-causes.ts";
import { toTrial } from "./present-failure.ts";

const MOST_TRIED = 20;

/** What a task is given. */
interface TaskRequest extends LockOptions {
  readonly query: FailureQuery;
  readonly stop: AbortSignal;
  readonly onProgress: (counts: Counts & { readonly total?: number }) => void;
}

/** What each task gives: plain data that is fit for the browser. */
export interface TaskResults {
  replay: Partial<Report>;
  requeue: Partial<Report>;
  purge: Partial<Report>;
  rehearse: Rehearsal;
  try: Trial[];
}

type Tasks = {
  readonly [Name in keyof TaskResults]: (
    opened: OpenTarget,
    request: TaskRequest,
  ) => Promise<TaskResults[Name]>;
};

/** The work that the page has done in another process. */
export const TASKS: Tasks = {
  async replay({ job }, request) {
    const { fixed, failedAgain, skipped, skips, causes } = await job.replay(request);
    return { counts: { fixed, failedAgain, skipped }, skips, newCauses: toCauseTally(causes) };
  },

  async requeue({ requeue }, request) {
    if (!requeue) throw new Error("This job no longer has consumers to requeue to. Start the page again.");
    const { requeued, skipped, skips } = await requeue(request);
    return { counts: { requeued, skipped }, skips };
  },

  async purge({ job }, request) {
    const { purged } = await job.purge(request);
    return { counts: { purged } };
  },

  async rehearse({ job }, request) {
    const { replayable = 0, steps = [], skips } = await job.replay({ ...request, dryRun: true });
    return { replayable, steps, skips };
  },

  async try({ job, queue }, { query, signal }) {
    const previews = await job.preview({ query: { ...query, limit: MOST_TRIED }, signal });
    const tried = new Map<string, Failure>();
    const ids = previews.map(({ id }) => id);
    for await (const failure of queue.read({ ids, limit: ids.length })) tried.set(failure.id, failure);
    return previews.map((preview) => toTrial(preview, tried.get(preview.id)));
  },
};
