import { builtInCoders } from "../coders/built-in-coders.ts";
import type { Coder } from "../coders/coder.ts";
import { type ReplayFrom, type Restart, restartOf, type Skip } from "../dead-letters/restart.ts";
import type { Plan } from "../engine/plan.ts";
import { DELIVERY_STEP, OUTPUT_STEP, SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { Failure } from "../failure/failure.ts";

/** Where a failure would start again in this pipeline, or why it cannot, short of finding its step. */
export function restartIn(
  plan: Plan,
  failure: Failure,
  from?: ReplayFrom,
  isMended?: boolean,
): Restart | Skip {
  const { pipeline } = plan.captures[0]!;
  if (failure.pipeline === null || failure.pipeline === pipeline) return restartOf(failure, from, isMended);
  const own = pipeline === null ? "has no name" : `is "${pipeline}"`;
  return { reason: `The failure belongs to the pipeline "${failure.pipeline}", and this one ${own}.` };
}

/** The index of a step by its name, or -1. */
export function indexOf({ steps }: Plan, step: string | null): number {
  return step === OUTPUT_STEP ? steps.length : steps.findIndex(({ name }) => name === step);
}

/** The index of the step at which a failure starts. `sourceCoders` are those that only a source's records have. */
export function startIndex(
  plan: Plan,
  failure: Failure,
  { from, step, encoded }: Restart,
  sourceCoders: readonly Coder<unknown>[],
): number | Skip {
  const { captures } = plan;
  const { originAfter, pipelineStep } = failure;
  if (step === SOURCE_STEP) return 0;
  if (step === null)
    return Math.max(
      captures.findIndex(({ origin }) => origin),
      0,
    );
  const index = indexOf(plan, step);
  const isRecord =
    from === "origin" &&
    (originAfter === null || originAfter === SOURCE_STEP) &&
    (failure.defaultBytes || !encoded || sourceCoders.some(({ name }) => name === encoded.coder));
  // A source's record goes through any step that a fix has put in front. Some name must show that this is its pipeline.
  if (isRecord && (index >= 0 || indexOf(plan, pipelineStep) >= 0 || pipelineStep === DELIVERY_STEP))
    return 0;
  if (index < 0)
    return { reason: `The pipeline has no step "${step}". Give a renamed step its old name to replay.` };
  if (from === "step" || captures[index]!.origin) return index;
  // A fix has added steps between the origin and what was its first step.
  const found = captures.findIndex(({ origin }) => origin?.after === originAfter);
  return found >= 0 && found < index ? found : index;
}

/** The coder of that name, the one at the step `index` first. */
export function findCoder(
  plan: Plan | undefined,
  name: string,
  index: number,
  sourceCoders: readonly Coder<unknown>[],
): Coder<unknown> | undefined {
  const own = plan?.captures.map(({ coder }) => coder) ?? [];
  return [own[index], ...builtInCoders, ...sourceCoders, ...own].find((coder) => coder?.name === name);
}
