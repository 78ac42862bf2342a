import type { Coder } from "../coders/coder.ts";
import { isObject } from "../coders/plain-data.ts";
import { type ReplayFrom, type Restart, type Skip, UNREADABLE_REASON } from "../dead-letters/restart.ts";
import type { Start } from "../edit/edit-failure.ts";
import { guarded } from "../engine/deferred.ts";
import { InheritedOrigin, Origin } from "../engine/origin.ts";
import type { Plan } from "../engine/plan.ts";
import { SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { SourceRecord } from "../engine/source.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import type { Failure } from "../failure/failure.ts";
import { maskText } from "../masking/masking.ts";
import type { SessionRecord } from "../session/session.ts";
import { findCoder, restartIn, startIndex } from "./start.ts";
import { startingElement, textSettingsAt } from "./starting-element.ts";
import type { WithheldSiblings } from "./withheld-siblings.ts";

/** What a failure is run again with. */
export interface ReplayInput {
  readonly from?: ReplayFrom | undefined;
  /** Where it starts, if that has been worked out. */
  readonly restart?: Restart | undefined;
  /** Makes a withheld element that had fanned out again. A dry run, which calls no step, has none. */
  readonly siblings?: WithheldSiblings | undefined;
  /** Those of the source's records. */
  readonly coders?: readonly Coder<unknown>[] | undefined;
  /** The source's record as it was read again, for a failure whose bytes are withheld. */
  readonly reread?: SourceRecord<unknown> | undefined;
  /** Gives the element to use. A malformed record is given as its text, until an edit has mended it. */
  readonly patch?: ((element: unknown, failure: Failure) => unknown) | undefined;
}

/** The record that runs a failure again, with the index of the step at which it starts. */
export type ReplayRecord = SessionRecord & {
  readonly replaces: Failure;
  readonly startsAt: number;
  /** Set where a patch has changed the input of this step, and not an origin, which stays as it was. */
  readonly patchedAt: string | null;
};

class Unrunnable extends Error {}

const MISTAKEN_PATCH =
  "The record is malformed, so the patch was given its text, and used that as an object. Have it return the mended text, or use `spillway edit`.";

/** The record that runs a failure again, or the reason why it cannot run. */
export async function replayRecord(
  plan: Plan,
  failure: Failure,
  input: ReplayInput,
): Promise<ReplayRecord | Skip> {
  try {
    return await recordOf(plan, failure, input);
  } catch (error) {
    if (!(error instanceof Unrunnable)) throw error;
    return { reason: maskText(plan.captures[0]!.masker, error.message) };
  }
}

function orSkip<T>(value: T | Skip): T {
  if (isObject(value) && "reason" in value) throw new Unrunnable(value.reason);
  return value;
}

async function recordOf(plan: Plan, failure: Failure, input: ReplayInput): Promise<ReplayRecord> {
  const { coders = [], reread, patch } = input;
  const restart = input.restart ?? orSkip(restartIn(plan, failure, input.from, patch !== undefined));
  const index = orSkip(startIndex(plan, failure, restart, coders));
  // Such an element is made again from its origin, which is the source's record.
  const isSibling = failure.fannedOut && restart.from === "step" && !restart.encoded;
  const startIn = isSibling ? 0 : index;
  const start = orSkip(
    startingElement(plan, isSibling ? { ...restart, from: "origin" } : restart, startIn, coders, reread),
  );
  const { coder } = start;
  const bytes =
    start.isReread && failure.edit ? await editedBytes(plan, failure, start, startIn) : start.bytes;
  const patchedAt = patch && restart.from === "step" ? restart.step : null;
  const common = { context: failure.context, replaces: failure, startsAt: index, patchedAt };
  const patched = async (element: unknown): Promise<unknown> => {
    const given = await Promise.resolve()
      .then(() => patch!(element, failure))
      .catch((error: unknown) => Promise.reject(new Unrunnable(`The patch threw: ${errorMessage(error)}`)));
    if (given === undefined) throw new Unrunnable("The patch gave no element. Return the element to use.");
    return given;
  };

  if (restart.step === SOURCE_STEP) {
    let mended = bytes;
    if (patch && !failure.edit) {
      const text = coder.text!.of(bytes);
      const given = await patched(text);
      if (tookTextForRecord(text, given)) throw new Unrunnable(MISTAKEN_PATCH);
      if (typeof given !== "string") return { ...common, value: given };
      mended = coder.text!.replace(bytes, given);
    }
    const value = decode(coder, mended, (why) => `${UNREADABLE_REASON} It is still malformed: ${why}`);
    if (patch && failure.edit) return { ...common, value: await patched(value) };
    return { ...common, value, bytes: mended, coder };
  }

  const where = plan.steps[index]?.name ?? restart.step;
  if (isSibling && !input.siblings) return { ...common, value: undefined, startsAt: 0 };
  const decoded = decode(
    coder,
    bytes,
    (why) => `The coder "${coder.name}" cannot decode the bytes for step "${where}": ${why}`,
  );
  const { value } = isSibling
    ? orSkip(await input.siblings!.find(failure, index, { value: decoded, bytes, coder }))
    : { value: decoded };
  const { originElement, originElementBytes, originElementCoder, originId, fannedOut } = failure;
  const originValue = (): unknown => {
    if (restart.from === "origin" || isSibling) return coder.decode(new Uint8Array(bytes));
    return findCoder(plan, originElementCoder!, 0, coders)!.decode(new Uint8Array(originElementBytes!));
  };
  const standsAt =
    restart.from === "origin" || (!fannedOut && failure.originStep === restart.step) ? index : -1;
  const origin =
    originElement === null && !originElementBytes
      ? new Origin(originId ?? undefined)
      : shareWithSiblings(
          plan,
          failure,
          standsAt,
          new InheritedOrigin(failure, standsAt, () => guarded(originValue, undefined)),
        );
  return { ...common, value: patch ? await patched(value) : value, resume: { index, origin, fannedOut } };
}

/** A patch written for whole records does not throw on text: it spreads the characters, or reads missing fields. */
function tookTextForRecord(text: string, given: unknown): boolean {
  if (!isObject(given)) return false;
  const isSpread = !Array.isArray(given) && Reflect.get(given, 0) === text[0] && text !== "";
  return isSpread || Object.values(given).some((value) => value === undefined || Number.isNaN(value));
}

/** By an origin's bytes, which a queue gives to siblings as one array. */
const sharedOrigins = new WeakMap<Uint8Array, { plan: Plan; first: Failure; origin: Origin }>();

/** Siblings that fail again have their origin searched once, or a large one would cost time by the square of its size. */
function shareWithSiblings(plan: Plan, failure: Failure, standsAt: number, own: Origin): Origin {
  const { originElementBytes: bytes, originId, originElement } = failure;
  if (!bytes || !failure.fannedOut || standsAt >= 0 || originId === null) return own;
  const known = sharedOrigins.get(bytes);
  if (
    known?.plan === plan &&
    known.first.originId === originId &&
    known.first.originElement === originElement
  )
    return known.origin;
  sharedOrigins.set(bytes, { plan, first: failure, origin: own });
  return own;
}

/** A record that was read again, with the edit that its failure holds as masked text. */
async function editedBytes(plan: Plan, failure: Failure, start: Start, index: number): Promise<Uint8Array> {
  // On demand, so that a browser, which reads no record again, need not load the editor with the composer.
  const { FailureEditor } = await import("../edit/edit-failure.ts");
  try {
    return new FailureEditor(failure, start, textSettingsAt(plan, index, start)).bytes;
  } catch (error) {
    throw new Unrunnable(`Its edit no longer fits its record. ${errorMessage(error)}`);
  }
}

function decode(coder: Coder<unknown>, bytes: Uint8Array, reason: (why: string) => string): unknown {
  try {
    // A coder may build its value on the bytes, which a step must not be able to change.
    return coder.decode(new Uint8Array(bytes));
  } catch (error) {
    throw new Unrunnable(reason(errorMessage(error)));
  }
}
