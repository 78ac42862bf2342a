import type { FailureQuery } from "../dead-letters/failure-query.ts";
import { readMatches } from "../dead-letters/query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { restartOf } from "../dead-letters/restart.ts";
import { FailureEditor } from "../edit/edit-failure.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import { type Failure, reviseFailure } from "../failure/failure.ts";
import { createMasker, maskText } from "../masking/masking.ts";
import { joinFormats } from "../replay/reruns.ts";
import { findCoder, restartIn, startIndex } from "../replay/start.ts";
import { startingElement, textSettingsAt } from "../replay/starting-element.ts";
import type { Parts } from "./parts.ts";

/** The failure with this id, among those of `scope`. */
export async function findFailure(queue: DeadLetterQueue, scope: FailureQuery, id: string): Promise<Failure> {
  if (typeof id !== "string") throw new TypeError("Give the id of a failure, as a string.");
  for await (const failure of readMatches(queue, { ...scope, ids: [id] })) return failure;
  throw new Error(`The queue holds no failure "${id}" of this job. It may have been replayed or purged.`);
}

export const revisionOf = (failure: Failure): number => failure.edit?.revision ?? 0;

/** Opens the element that a replay of the failure would start from. */
export async function openEditor(parts: Parts, failure: Failure): Promise<FailureEditor> {
  const plan = parts.hasPipeline ? await parts.plan() : undefined;
  const queue = await parts.queue();
  try {
    // An edit is the cure for a text that was changed by hand.
    const trusted = reviseFailure(failure, { inputElement: failure.inputElement });
    const restart = plan ? restartIn(plan, trusted, undefined, true) : restartOf(trusted, undefined, true);
    if ("reason" in restart) throw new Error(restart.reason);
    const isKnown = restart.encoded && findCoder(plan, restart.encoded.coder, 0, queue.coders ?? []);
    const { coders, reread } = joinFormats([isKnown ? undefined : await parts.source(), queue]);
    const found = plan && startIndex(plan, failure, restart, coders);
    const index = typeof found === "number" ? found : 0;
    const [record] = restart.encoded ? [] : await reread([failure.locator!]);
    const start = startingElement(plan, restart, index, coders, record);
    if ("reason" in start) throw new Error(start.reason);
    return new FailureEditor(failure, start, plan && textSettingsAt(plan, index, start));
  } catch (error) {
    const masker = plan?.captures[0]!.masker ?? createMasker();
    throw new Error(`Cannot edit the failure "${failure.id}". ${maskText(masker, errorMessage(error))}`);
  }
}
