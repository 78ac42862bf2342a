import { HELD_STEP, SOURCE_STEP } from "../engine/reserved-steps.ts";
import { type Failure, textCheckOf } from "../failure/failure.ts";

/** Where a replay starts: at the failure's origin, or at the step that failed. */
export type ReplayFrom = "origin" | "step";

/** Where a failure would start again, and from what. */
export interface Restart {
  readonly from: ReplayFrom;
  /** `null` for an origin that does not say: it is then the pipeline's first. */
  readonly step: string | null;
  /** Absent where the bytes are withheld, and the record must be read again by the failure's `locator`. */
  readonly encoded: { readonly bytes: Uint8Array; readonly coder: string } | undefined;
}

/** Why a failure cannot run. */
export interface Skip {
  readonly reason: string;
}

export const UNREADABLE_REASON =
  "The record could not be read from its source. Mend it with `spillway edit`, or in a job with edit().";

export function checkFrom(from: unknown): void {
  if (from !== undefined && from !== "origin" && from !== "step")
    throw new TypeError('from must be "origin" or "step".');
}

/**
 * Chooses where a failure starts again, from what the failure itself holds. A record that could not be read starts
 * only if it has been edited, or `isMended` says that it is about to be.
 */
export function restartOf(failure: Failure, from?: ReplayFrom, isMended = false): Restart | Skip {
  if (textCheckOf(failure) === "altered") {
    return {
      reason:
        "Its element's text was changed by hand, and a replay would not see that. Make the change with `spillway edit`, or in a job with edit().",
    };
  }
  const step = failure.pipelineStep;
  if (step === SOURCE_STEP) {
    const restart =
      fromStep(failure) ?? (failure.locator && { from: "step" as const, step, encoded: undefined });
    if (!restart)
      return { reason: "The record could not be read from its source. Mend it there, and run it again." };
    return failure.edit || isMended ? restart : { reason: UNREADABLE_REASON };
  }
  const edited =
    failure.edit && !failure.fannedOut ? (failure.edit.element === "origin" ? "origin" : "step") : undefined;
  const wanted = from ?? edited ?? (failure.fannedOut ? "step" : undefined);
  if (failure.edit?.element === "input" ? wanted === "origin" : edited && wanted === "step") {
    return { reason: `The element was edited elsewhere than at its ${wanted}. Replay it without "from".` };
  }
  // From its origin, an element that fanned out would repeat the outputs of its siblings.
  const restart =
    (wanted === "step" ? undefined : fromOrigin(failure)) ??
    (wanted === "origin" ? undefined : fromStep(failure)) ??
    (wanted === "step" ? undefined : fromRecord(failure));
  if (restart) return restart;

  const cure = from === "origin" ? ".withOriginElement().withEncodedElements()" : ".withEncodedElements()";
  const again = `Run its input again, with ${cure} before that step.`;
  const orOrigin =
    failure.fannedOut && !from && (fromOrigin(failure) ?? fromRecord(failure))
      ? ' Or replay it with from: "origin", which repeats the outputs of its siblings.'
      : "";
  const why = failure.withheld ? `${failure.encodingError} ${again}` : (failure.encodingError ?? again);
  return {
    reason: `The failure at step "${step}" has no bytes${from ? ` to replay from its ${from}` : ""}. ${why}${orOrigin}`,
  };
}

function fromOrigin({
  originStep,
  originElementBytes: bytes,
  originElementCoder: coder,
}: Failure): Restart | undefined {
  return bytes && coder !== null
    ? { from: "origin", step: originStep, encoded: { bytes, coder } }
    : undefined;
}

function fromRecord({ originStep, locator }: Failure): Restart | undefined {
  return locator === null ? undefined : { from: "origin", step: originStep, encoded: undefined };
}

/** The step that a failure's input was for. */
export function stepOf({ pipelineStep, context }: Failure): string {
  return pipelineStep === HELD_STEP ? String(context.heldBefore) : pipelineStep;
}

function fromStep(failure: Failure): Restart | undefined {
  const { inputElementBytes: bytes, inputElementCoder: coder } = failure;
  const step = stepOf(failure);
  return bytes && coder !== null ? { from: "step", step, encoded: { bytes, coder } } : undefined;
}
