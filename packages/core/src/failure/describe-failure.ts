import type { Encoded } from "../coders/coder.ts";
import type { ContextValues } from "./context.ts";
import { type ErrorSnapshot, formatTrace, readError, snapshotError } from "./error-snapshot.ts";
import type { Edit, ExceptionDetails, FailureState } from "./fields.ts";
import { fingerprintOf } from "../causes/fingerprint.ts";
import { newId } from "./id.ts";
import { ELEMENT_LIMIT, MESSAGE_LIMIT, NAME_LIMIT } from "./limits.ts";
import { cleanText, finishText, type Masker, textFrom } from "../masking/masking.ts";
import { print } from "./print.ts";
import { recordContext } from "./record-context.ts";
import { MASK, type Secrets } from "../masking/secrets.ts";
import { reasonToWithhold } from "./withholding.ts";

/** An element of a failure: the input or the origin. */
export interface ElementDetails {
  readonly value: unknown;
  /** If it throws or gives no string, the default text is used. */
  readonly toText?: ((value: unknown) => unknown) | undefined;
  /** Already printed and masked, and used as it is. */
  readonly text?: string | undefined;
  /** Absent when bytes were not asked for. */
  readonly encoded?: Encoded | undefined;
  /** Set where the bytes are known to show what `text` hides. */
  readonly wasWithheld?: boolean;
  /** For an origin that several failures share: what the earlier ones found. */
  readonly memo?: {
    readonly secrets: Secrets;
    printed?: string;
    text?: string;
    hadSecrets?: boolean;
    shown?: { readonly text: string; readonly encoded: Shown };
  };
}

/** The key of a failure's element. */
export interface KeyDetails {
  readonly value?: string | undefined;
  /** Already masked, in place of `value`. */
  readonly text?: string | null;
  readonly hash?: string;
  readonly place?: number;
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
  /** By default a random one. */
  readonly id?: string | undefined;
  readonly job?: string | null;
  readonly recordId?: string | null;
  readonly key?: KeyDetails | undefined;
  /** Withholds bytes that would show what the text hides. */
  readonly defaultBytes?: boolean;
  /** Set where the origin, or else the input, is the source's record. */
  readonly locate?: (() => string | undefined) | undefined;
  readonly firstTime?: number | undefined;
  readonly edit?: Edit | null | undefined;
}

type Shown = (Encoded & { readonly withheld?: true }) | undefined;

const withheld = (reason: string): Shown => ({
  error: `Its bytes are withheld, since ${reason}.`,
  withheld: true,
});

/** An element's bytes, unless they would show what its text hides. */
function shownBytes(
  element: ElementDetails,
  printed: string,
  text: string,
  masker: Masker,
  secrets: Secrets,
): Shown {
  const { value, encoded, memo } = element;
  if (element.text !== undefined || !encoded || !("bytes" in encoded)) return encoded;
  if (memo?.shown?.text === text) return memo.shown.encoded;
  const hasOwnText = element.toText !== undefined;
  const reason = reasonToWithhold(
    masker,
    { value, bytes: encoded.bytes, coder: encoded.coder, hasOwnText, printed, text },
    secrets,
  );
  const shown = reason === undefined ? encoded : withheld(reason);
  if (memo) memo.shown = { text, encoded: shown };
  return shown;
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

/** A key is part of its element, so it is hidden where a function chooses what shows of that. */
function keyText({ key, input, masker }: FailureDetails, secrets: Secrets): string | null {
  if (key?.value === undefined) return key?.text ?? null;
  const isHidden = input.toText && !textFrom(input.toText, input.value)?.includes(key.value);
  return isHidden ? MASK : cleanText(masker, key.value, secrets, NAME_LIMIT);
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

  const { defaultBytes = false } = details;
  let inputBytes: Shown = input.encoded;
  let originBytes: Shown = origin?.wasWithheld
    ? withheld("they would show what its text hides")
    : origin?.encoded;
  if (defaultBytes) {
    inputBytes = input.wasWithheld
      ? withheld("its header names a credential")
      : shownBytes(input, printedInput, inputElement, masker, secrets);
    if (origin?.encoded) originBytes = shownBytes(origin, printedOrigin, originElement!, masker, secrets);
  }
  const restartBytes = details.fannedOut || !originBytes || kept(inputBytes) ? inputBytes : originBytes;
  const isRecordWithheld = (origin ? originBytes : inputBytes)?.withheld;

  const inputProblem = encodingProblem("Input", inputBytes, masker, secrets);
  const originProblem = encodingProblem("Origin", originBytes, masker, secrets);
  const time = Date.now();
  return {
    id: details.id ?? newId(),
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
    inputElementBytes: kept(inputBytes)?.bytes ?? null,
    inputElementCoder: kept(inputBytes)?.coder ?? null,
    originElementBytes: kept(originBytes)?.bytes ?? null,
    originElementCoder: kept(originBytes)?.coder ?? null,
    encodingError: inputProblem + (inputProblem && originProblem && "\n") + originProblem || null,
    job: details.job ?? null,
    recordId: details.recordId ?? null,
    defaultBytes,
    withheld: restartBytes?.withheld ?? false,
    locator: (isRecordWithheld && details.locate?.()) || null,
    key: keyText(details, secrets),
    keyHash: details.key?.hash ?? null,
    keyPlace: details.key?.place ?? null,
    edit: details.edit ?? null,
    time,
    firstTime: details.firstTime ?? time,
    details: stackTrace === snapshot.stack ? undefined : detailsOf(snapshot),
    thrown: { value: error },
  };
}
