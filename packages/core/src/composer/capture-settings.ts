import type { Coder, CoderOf } from "../coders/coder.ts";
import { checkFlag, checkFunction, checkKeys } from "../engine/check-option.ts";
import { type Capture, newCapture, type ToText } from "../engine/plan.ts";
import { SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { ContextValues } from "../failure/context.ts";
import { createMasker, type RedactionOptions } from "../masking/masking.ts";

/** Gives context from the failing step's input and its origin. Annotate the arguments with the types that they have. */
export type ContextFunction = { of(input: unknown, origin: unknown): ContextValues }["of"];

/** What failures record from some point of a pipeline on: the composer's settings, as one object. */
export interface CaptureSettings<T> {
  /** Recorded in each failure as `pipeline`. */
  readonly name?: string | undefined;
  /** Failures carry the element as it is here. A function gives its text. */
  readonly originElement?: boolean | ((element: T) => string) | undefined;
  /** `true`: all failures carry exact bytes, which are not masked. `false`: none does. By default, a queue gets some. */
  readonly encodedElements?: boolean | undefined;
  /** The coder of the elements here, and through filters. */
  readonly coder?: CoderOf<T> | undefined;
  /** Gives the text of each step's input. */
  readonly inputElementToString?: ((element: unknown) => string) | undefined;
  /** Added to each failure's context. A function gets the failing step's input, and its origin. */
  readonly context?: ContextValues | ContextFunction | undefined;
  /** Keys or a text function to mask besides the default, or `false` for no masking. */
  readonly redaction?: RedactionOptions | false | undefined;
  /** `false` copies no element. Only for steps that never mutate their input. */
  readonly snapshots?: boolean | undefined;
}

const KEYS = ["name", "originElement", "encodedElements", "coder", "context", "redaction", "snapshots"];

/** The settings in force with some more added, after the step `after`. Throws on one that makes no sense. */
export function withSettings<T>(
  capture: Capture,
  settings: CaptureSettings<T>,
  after: string = SOURCE_STEP,
): Capture {
  checkKeys("Settings", settings, KEYS, ["inputElementToString"]);
  const { name, originElement, coder, context } = settings;
  if (name !== undefined && (typeof name !== "string" || name === "")) {
    throw new TypeError("A pipeline's name must be a string that is not empty.");
  }
  checkFlag("snapshots", settings.snapshots);
  checkFlag("encodedElements", settings.encodedElements);
  if (originElement && originElement !== true) checkFunction("The origin's text", originElement);
  if (
    coder !== undefined &&
    !(coder?.name && typeof coder.encode === "function" && typeof coder.decode === "function")
  ) {
    throw new TypeError("A coder must have a name, encode(value) and decode(bytes).");
  }
  if (context !== undefined && Object(context) !== context) {
    throw new TypeError("A context must be an object of values, or a function that gives one.");
  }
  const redaction = addRedaction(capture.redaction, settings.redaction);

  return newCapture({
    pipeline: name ?? capture.pipeline,
    redaction,
    masker: settings.redaction === undefined ? capture.masker : createMasker(redaction),
    snapshots: settings.snapshots ?? capture.snapshots,
    keepsBytes: settings.encodedElements ?? capture.keepsBytes,
    toText: settings.inputElementToString ?? capture.toText,
    contexts: context ? [...capture.contexts, context] : capture.contexts,
    coder: (coder as Coder<unknown> | undefined) ?? capture.coder,
    atSource: capture.atSource,
    origin: originElement
      ? { toText: originElement === true ? undefined : (originElement as ToText), after }
      : capture.origin,
  });
}

/** A second `withRedaction` adds to the first, since replacing it would unmask what the first hid. */
function addRedaction(earlier: Capture["redaction"], later: Capture["redaction"]): Capture["redaction"] {
  if (later === undefined || later === false) return later ?? earlier;
  checkKeys("Redaction", later, ["keys"], ["text"]);
  if (later.keys !== undefined && !Array.isArray(later.keys))
    throw new TypeError("Redaction: keys must be an array.");
  if (!earlier) return later;
  const [first, second] = [earlier.text, later.text];
  return {
    keys: [...(earlier.keys ?? []), ...(later.keys ?? [])],
    text: first && second ? (text) => second(first(text)) : (first ?? second),
  };
}
