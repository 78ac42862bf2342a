import { readMatches } from "../dead-letters/query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { restartOf } from "../dead-letters/restart.ts";
import { FailureEditor } from "../edit/edit-failure.ts";
import { checkKeys } from "../engine/check-option.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import { type Failure, reviseFailure } from "../failure/failure.ts";
import { createMasker, maskText } from "../masking/masking.ts";
import { joinFormats } from "../replay/reruns.ts";
import { findCoder, restartIn, startIndex } from "../replay/start.ts";
import { startingElement, textSettingsAt } from "../replay/starting-element.ts";
import type { Draft, EditOptions } from "./job.ts";
import type { Parts } from "./parts.ts";
import type { Scope } from "./scope.ts";
import { withQueue } from "./stores.ts";

export async function draftOf(parts: Parts, scope: Scope, id: string): Promise<Draft> {
  const failure = await findFailure(await parts.queue(), scope, id);
  const { text, format } = await openEditor(parts, failure);
  return { text, format, revision: revisionOf(failure) };
}

export async function editFailure(
  parts: Parts,
  scope: Scope,
  id: string,
  text: string,
  options: EditOptions,
): Promise<Failure> {
  checkKeys("edit", options, ["revision", "signal"], ["onWait"]);
  if (typeof text !== "string")
    throw new TypeError("edit takes the element's text: a string, as draft(id) gives it.");
  const queue = await parts.queue();
  if (!queue.replace)
    throw new TypeError("This queue cannot store an edit: it needs replace({ remove, add }).");
  // Read before the lock, so that of two edits at once the second is told of the first.
  const revision = options.revision ?? revisionOf(await findFailure(queue, scope, id));
  let edited: Failure | undefined;
  await withQueue(parts, options, async (_stores, confirm) => {
    const failure = await findFailure(queue, scope, id);
    if (revisionOf(failure) !== revision) {
      throw new Error(
        `Someone else has edited the failure "${id}" meanwhile. Look at it again, and edit that version.`,
      );
    }
    edited = (await openEditor(parts, failure)).edit(text);
    await confirm?.();
    await queue.replace!({ remove: [id], add: [edited] });
  });
  return edited!;
}

/** The failure with this id, among those of `scope`. */
async function findFailure(queue: DeadLetterQueue, scope: Scope, id: string): Promise<Failure> {
  if (typeof id !== "string") throw new TypeError("Give the id of a failure, as a string.");
  for await (const failure of readMatches(queue, { ...scope, ids: [id] })) return failure;
  throw new Error(`The queue holds no failure "${id}" of this job. It may have been replayed or purged.`);
}

const revisionOf = (failure: Failure): number => failure.edit?.revision ?? 0;

/** Opens the element that a replay of the failure would start from. */
async function openEditor(parts: Parts, failure: Failure): Promise<FailureEditor> {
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
