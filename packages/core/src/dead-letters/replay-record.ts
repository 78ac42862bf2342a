import { builtInCoders } from "../coders/built-in-coders.ts";
import type { Coder } from "../coders/coder.ts";
import type { Origin } from "../engine/element.ts";
import type { Plan } from "../engine/plan.ts";
import { OUTPUT_STEP } from "../engine/reserved-steps.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import type { Failure } from "../failure/failure.ts";
import { maskText } from "../masking/masking.ts";
import type { SessionRecord } from "../session/session.ts";
import { type ReplayFrom, type Restart, restartOf, type Skip } from "./restart.ts";

/** Where a failure would start again in this pipeline, or why it cannot, short of decoding its bytes. */
export function restartIn(plan: Plan, failure: Failure, from: ReplayFrom | undefined): Restart | Skip {
  const { pipeline } = plan.captures[0]!;
  if (failure.pipeline === null || failure.pipeline === pipeline) return restartOf(failure, from);
  const own = pipeline === null ? "has no name" : `is "${pipeline}"`;
  return { reason: `The failure belongs to the pipeline "${failure.pipeline}", and this one ${own}.` };
}

/** Where this pipeline takes a failure's origin: ahead of `index`, its first step then, if a fix has added steps there. */
function originIndex({ captures }: Plan, { originAfter }: Failure, index: number): number {
  if (captures[index]!.origin) return index;
  const found = captures.findIndex(({ origin }) => origin?.after === originAfter);
  return found >= 0 && found < index ? found : index;
}

/**
 * The record that runs a failure again, or the reason why it cannot run. `sourceCoders` are those of an adapter
 * whose source elements are always the origin.
 */
export function replayRecord(
  plan: Plan,
  failure: Failure,
  from: ReplayFrom | undefined,
  sourceCoders: readonly Coder<unknown>[] = [],
): SessionRecord | Skip {
  const skip = (reason: string): Skip => ({ reason: maskText(plan.captures[0]!.masker, reason) });
  const restart = restartIn(plan, failure, from);
  if ("reason" in restart) return skip(restart.reason);

  const { step } = restart;
  let index = step === OUTPUT_STEP ? plan.steps.length : plan.steps.findIndex(({ name }) => name === step);
  if (index < 0)
    return skip(`The pipeline has no step "${step}". Give a renamed step its old name to replay.`);
  if (restart.from === "origin") index = originIndex(plan, failure, index);

  const isNamed = (coder: Coder<unknown> | undefined): boolean => coder?.name === restart.coder;
  const own = plan.captures[index]!.coder;
  const coder = isNamed(own)
    ? own
    : [...builtInCoders, ...sourceCoders, ...plan.captures.map((capture) => capture.coder)].find(isNamed);
  if (!coder)
    return skip(`The coder "${restart.coder}" is unknown. Add .setCoder() with it before step "${step}".`);
  // Such an origin is a source element, so steps that the fix has put in front must see it too.
  if (restart.from === "origin" && sourceCoders.includes(coder)) index = 0;

  let value: unknown;
  try {
    // A coder may build its value on the bytes, which a step must not be able to change.
    value = coder.decode(new Uint8Array(restart.bytes));
  } catch (error) {
    return skip(
      `The coder "${coder.name}" cannot decode the bytes for step "${step}": ${errorMessage(error)}`,
    );
  }

  const id = failure.originId ?? undefined;
  const origin: Origin =
    failure.originElement === null && !failure.originElementBytes
      ? { id, step: null }
      : {
          id,
          step: failure.originStep,
          inherited: failure,
          snapshot: restart.from === "origin" ? value : undefined,
        };
  const { context, attempts, fannedOut } = failure;
  return { value, context, attempts, resume: { index, origin, fannedOut } };
}
