import type { Failure, FailureQuery } from "@spillway/core";
import { requireDistinctFiles } from "../arguments/distinct-files.ts";
import type { PipelineFlags, QueueFlags } from "../arguments/options.ts";
import { toQuery } from "../arguments/to-query.ts";
import { queueFile } from "../queues/open-queue.ts";
import { openTarget, using } from "../target/open-target.ts";
import type { OpenTarget, Target } from "../target/target.ts";
import { Progress } from "../terminal/progress.ts";
import { note } from "../terminal/streams.ts";
import { counted } from "../terminal/words.ts";

/** The failures that a command's arguments select. */
export interface Selection {
  readonly target: Target;
  readonly opened: OpenTarget;
  /** The filters, and the job's scope. */
  readonly query: FailureQuery;
}

/** Opens the target for the time of `work`. */
export async function withSelection(
  location: string,
  ids: readonly string[],
  flags: QueueFlags & PipelineFlags,
  work: (selection: Selection) => Promise<void>,
): Promise<void> {
  const { stream, group, key, pipeline, output, outputFormat } = flags;
  const target = { location, stream, group, key, pipeline, output, outputFormat };
  requireDistinctFiles({ queue: queueFile(location), output: process.stdout.fd });
  const opened = await openTarget(target);
  return using(opened, async () => work({ target, opened, query: await toQuery(opened, ids, flags) }));
}

/** Gives `work` the selected failures, with progress, and says so if there are none. */
export async function readSelection<T>(
  selection: Selection,
  work: (failures: AsyncIterable<Failure>) => Promise<T>,
): Promise<T> {
  let count = 0;
  async function* failures(): AsyncGenerator<Failure, void> {
    for await (const failure of selection.opened.queue.read(selection.query)) {
      count++;
      yield failure;
    }
  }
  const result = await Progress.during("Reading", (progress) => {
    progress.show(() => ({ text: counted(count, "failure") }));
    return work(failures());
  });
  if (count === 0) note(nothingSelected(selection));
  return result;
}

export function nothingSelected({ opened: { name, scope }, query }: Selection): string {
  if (Object.keys(query).every((field) => field in scope)) return `There are no failures in ${name}.`;
  const hint = query.text === undefined ? "" : " --containing also searches what masking hides.";
  return `No failure in ${name} matches.${hint}`;
}

/** The failure that a command's one id names. */
export async function oneSelected(selection: Selection): Promise<Failure> {
  for await (const failure of selection.opened.queue.read(selection.query)) return failure;
  throw new Error(`${nothingSelected(selection)} Leave out the filters.`);
}
