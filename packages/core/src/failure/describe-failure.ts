import type { Encoded } from "../coders/coder.ts";
import type { ContextValues } from "./context.ts";
import { type ErrorSnapshot, formatTrace, readError, snapshotError } from "./error-snapshot.ts";
import { type ExceptionDetails, type FailureState, NO_OPTIONAL_FIELDS } from "./fields.ts";
import { fingerprintOf } from "../causes/fingerprint.ts";
import { newId } from "./id.ts";
import { ELEMENT_LIMIT, MESSAGE_LIMIT } from "./limits.ts";
import { cleanText, finishText, type Masker, textFrom } from "../masking/masking.ts";
import { print } from "./print.ts";
import { recordContext } from "./record-context.ts";
import type { Secrets } from "../masking/secrets.ts";

/** An element of a failure: the input or the origin. */
export interface ElementDetails {
  readonly value: unknown;
  /** If it throws or gives no string, the default text is used. */
  readonly toText?: ((value: unknown) => unknown) | undefined;
  /** Already printed and masked, and used as it is. */
  readonly text?: string | undefined;
  /** Absent when bytes were not asked for. */
  readonly encoded?: Encoded | undefined;
  /** For an origin that several failures share: what the earlier ones found. */
  readonly memo?: { readonly secrets: Secrets; printed?: string; text?: string; hadSecrets?: boolean };
}

/** What is known of a failure where it happens. */
export interface FailureDetails {
  readonly step: string;
  readonly error: unknown;
  readonly pipeline: string | null;
  readonly masker: Masker;
  readonly attempts: number;
  /** The later wins. */
  readonly context: readonly ContextValues[];
  /** Replaces the message's part of the fingerprint, unless it throws or gives no string. */
  readonly fingerprint?: ((error: unknown) => unknown) | undefined;
  readonly input: ElementDetails;
  readonly origin?: ElementDetails | undefined;
  readonly originStep: string | null;
  readonly originAfter?: string | null | undefined;
  readonly originId: string | null;
  readonly fannedOut: boolean;
}

/** `printed` is the default text, from `print`. */
function elementText(element: ElementDetails, printed: string, masker: Masker, secrets: Secrets): string {
  if (element.text !== undefined) return element.text;
  const custom = textFrom(element.toText, element.value);
  return custom === undefined
    ? finishText(masker, printed, secrets, ELEMENT_LIMIT)
    : cleanText(masker, custom, secrets, ELEMENT_LIMIT);
}

/** Siblings share one string, unless their secrets make it differ. */
function originText(origin: ElementDetails, printed: string, masker: Masker, secrets: Secrets): string {
  const { memo } = origin;
  if (memo?.text !== undefined && !memo.hadSecrets && secrets.size === 0) return memo.text;
  const text = elementText(origin, printed, masker, secrets);
  if (!memo) return text;
  memo.hadSecrets = secrets.size > 0;
  return (memo.text = memo.text === text ? memo.text : text);
}

/** One line of `encodingError`, or `""`. */
export function encodingProblem(
  element: "Input" | "Origin",
  encoded: Encoded | undefined,
  masker: Masker,
  secrets: Secrets,
): string {
  if (!encoded || !("error" in encoded)) return "";
  return `${element}: ${cleanText(masker, encoded.error, secrets, MESSAGE_LIMIT / 4)}`;
}

function detailsOf({ type: _type, message: _message, stack, ...rest }: ErrorSnapshot): ExceptionDetails {
  return { stackLength: stack.length, ...rest };
}

const kept = (encoded: Encoded | undefined) => (encoded && "bytes" in encoded ? encoded : undefined);

/** Fixes all the text of a failure, masked and bounded. Never throws. */
export function describeFailure(details: FailureDetails): FailureState {
  const { step, error, pipeline, masker, input, origin } = details;

  // Both elements are searched for secrets before any text is finished.
  const secrets: Secrets = new Map();
  const memo = origin?.memo;
  if (memo) {
    memo.printed ??= print(masker, origin.value, memo.secrets, ELEMENT_LIMIT);
    for (const [start, alike] of memo.secrets) secrets.set(start, [...alike]);
  }
  const printedInput = print(masker, input.value, secrets, ELEMENT_LIMIT);
  const printedOrigin =
    memo?.printed ??
    (origin && origin.value !== input.value
      ? print(masker, origin.value, secrets, ELEMENT_LIMIT)
      : printedInput);
  const context = recordContext(details.context, masker, secrets);
  const inputElement = elementText(input, printedInput, masker, secrets);
  const originElement = origin ? originText(origin, printedOrigin, masker, secrets) : null;

  const raw = readError(error, masker, secrets);
  const snapshot = snapshotError(error, raw, masker, secrets);
  const stackTrace = formatTrace(snapshot);

  const inputProblem = encodingProblem("Input", input.encoded, masker, secrets);
  const originProblem = encodingProblem("Origin", origin?.encoded, masker, secrets);
  const time = Date.now();
  return {
    ...NO_OPTIONAL_FIELDS,
    id: newId(),
    pipeline,
    pipelineStep: step,
    inputElement,
    originElement,
    exceptionType: snapshot.type,
    exceptionMessage: snapshot.message,
    stackTrace,
    fingerprint: fingerprintOf({
      pipeline,
      step,
      error: raw,
      thrown: error,
      element: input.value,
      custom: textFrom(details.fingerprint, error),
    }),
    attempts: details.attempts,
    context,
    originStep: details.originStep,
    originAfter: details.originAfter ?? null,
    originId: details.originId,
    fannedOut: details.fannedOut,
    inputElementBytes: kept(input.encoded)?.bytes ?? null,
    inputElementCoder: kept(input.encoded)?.coder ?? null,
    originElementBytes: kept(origin?.encoded)?.bytes ?? null,
    originElementCoder: kept(origin?.encoded)?.coder ?? null,
    encodingError: inputProblem + (inputProblem && originProblem && "\n") + originProblem || null,
    time,
    firstTime: time,
    details: stackTrace === snapshot.stack ? undefined : detailsOf(snapshot),
    thrown: { value: error },
  };
}
