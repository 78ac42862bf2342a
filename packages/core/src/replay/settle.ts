import type { QueueChange } from "../commit/ledger.ts";
import { HELD_STEP, SOURCE_STEP } from "../engine/reserved-steps.ts";
import { type Failure, reviseFailure } from "../failure/failure.ts";
import { BEHIND_REASON } from "../keys/chains.ts";
import type { Results } from "../session/results.ts";
import type { Rerun } from "./reruns.ts";

/** What a replay's commit does for one batch. */
export interface Settlement extends QueueChange {
  readonly fixed: number;
  readonly failedAgain: number;
  readonly outputs: number;
  readonly filtered: number;
  /** How those that failed again did so. */
  readonly failures: readonly Failure[];
  /** Those that stay as they are: their key is still held, or their outputs were all declined for their age. */
  readonly declined: readonly { readonly record: Rerun; readonly reason: string }[];
}

/** Works out what becomes of each replayed failure. `stale` are the items that their sink declined for their age. */
export function settle(results: Results<unknown, Rerun>, stale: ReadonlySet<unknown>): Settlement {
  const counts = { fixed: 0, failedAgain: 0, outputs: 0, filtered: results.dropped.length };
  const add: Failure[] = [];
  const remove: string[] = [];
  const failures: Failure[] = [];
  const declined: Settlement["declined"][number][] = [];
  for (const { record, items } of results.byRecord()) {
    const isHeld = items.length > 0 && items.every(({ failure }) => failure?.pipelineStep === HELD_STEP);
    if (isHeld && record.replaces.keyHash !== null) {
      declined.push({ record, reason: BEHIND_REASON });
      continue;
    }
    if (items.length > 0 && items.every((item) => stale.has(item))) {
      declined.push({ record, reason: items[0]!.failure!.exceptionMessage });
      continue;
    }
    const own = items.flatMap(({ failure }) => failure ?? []);
    for (const failure of own) failures.push(failure);
    counts.outputs += items.length - own.length;
    counts[own.length > 0 ? "failedAgain" : "fixed"] += record.ids.length;
    // A wrong patch must not cost the only copy of a malformed record.
    if (record.patchedAt === SOURCE_STEP && own.length > 0 && own.length === items.length) continue;
    for (const failure of own) add.push(withoutPatch(failure, record));
    for (const id of record.ids) remove.push(id);
  }
  return { ...counts, add, remove, failures, declined };
}

/** The failure with its element as it was before the patch, which the next replay would otherwise apply twice. */
function withoutPatch(failure: Failure, { patchedAt, replaces }: Rerun): Failure {
  if (failure.pipelineStep !== patchedAt) return failure;
  const { inputElement, inputElementBytes, inputElementCoder, encodingError, withheld } = replaces;
  return reviseFailure(failure, {
    inputElement,
    inputElementBytes,
    inputElementCoder,
    encodingError,
    withheld,
  });
}
