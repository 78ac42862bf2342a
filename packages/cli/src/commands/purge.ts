import { answersOf, type Failure, type FailureQuery, summarize } from "@spillway/core";
import type { QueueFlags } from "../arguments/options.ts";
import { onCutShort } from "../ending.ts";
import { noteCauses } from "../records/causes.ts";
import { announceWait } from "../terminal/announce-wait.ts";
import { canAsk, confirm } from "../terminal/confirm.ts";
import { stopOnInterrupt } from "../terminal/interrupt.ts";
import { printJson } from "../terminal/json.ts";
import { Progress } from "../terminal/progress.ts";
import { note } from "../terminal/streams.ts";
import { counted, number } from "../terminal/words.ts";
import { UsageError } from "../usage-error.ts";
import { nothingSelected, readSelection, type Selection, withSelection } from "./with-selection.ts";

export function purgeFailures(
  location: string,
  ids: string[],
  flags: QueueFlags & { yes?: true },
): Promise<void> {
  return withSelection(location, ids, flags, async (selection) => {
    const { job, queue } = selection.opened;
    if (!flags.yes && !canAsk()) {
      const count = await answersOf(queue).count(selection.query);
      throw new UsageError(
        `This would delete ${those(count, selection)}, and there is no terminal to ask on. Add --yes.`,
      );
    }

    const stop = stopOnInterrupt("Stopping the purge.");
    const query = flags.yes ? selection.query : await confirmed(selection, stop);
    if (!query) return flags.json ? printJson({ purged: 0 }) : undefined;
    const { purged } = await Progress.during("Purging", (progress) => {
      function onProgress({ purged }: { purged: number }): void {
        progress.show(() => ({ text: `${number(purged)} deleted` }));
        onCutShort(
          () => `It had deleted ${counted(purged, "failure")}. Run the same command again to go on.`,
        );
      }
      return job.purge({ query, stop, onProgress, onWait: announceWait });
    });
    onCutShort(undefined);
    if (flags.json) await printJson({ purged });
    else
      note(purged > 0 || stop.aborted ? `Deleted ${those(purged, selection)}.` : nothingSelected(selection));
  });
}

function those(count: number, { opened }: Selection): string {
  return `${counted(count, "failure")} from ${opened.name}`;
}

/** Shows what matches and asks. The answer is about just those, so that any that arrive meanwhile are spared. */
async function confirmed(selection: Selection, stop: AbortSignal): Promise<FailureQuery | undefined> {
  const ids: string[] = [];
  async function* noting(failures: AsyncIterable<Failure>): AsyncGenerator<Failure, void> {
    for await (const failure of failures) {
      if (stop.aborted) throw new Error("Nothing was deleted.");
      ids.push(failure.id);
      yield failure;
    }
  }
  noteCauses(await readSelection(selection, (failures) => summarize(noting(failures))));
  if (ids.length === 0) return undefined;
  if (await confirm(`Delete ${those(ids.length, selection)} for good?`, stop)) return { ids };
  throw new Error("Nothing was deleted.");
}
