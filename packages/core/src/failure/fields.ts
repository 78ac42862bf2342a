import type { FailureContext } from "./context.ts";
import type { ErrorSnapshot } from "./error-snapshot.ts";

/** The fields that a failure and its JSON record have in the same form. */
export interface PlainFields {
  /** Unique, also among siblings and after a replay. */
  readonly id: string;
  /** The composer's name. */
  readonly pipeline: string | null;
  /** The name of the step that failed. */
  readonly pipelineStep: string;
  /** The masked text of the element that the step was given. */
  readonly inputElement: string;
  /** The masked text of the element as it was at the origin, or `null` if that is not tracked. */
  readonly originElement: string | null;
  /** The error's `name`, or its class where that is just `Error`. */
  readonly exceptionType: string;
  /** The error's masked message. */
  readonly exceptionMessage: string;
  /** The masked stack, with the error's `code`, members and causes. */
  readonly stackTrace: string;
  /** Equal for failures of one cause. */
  readonly fingerprint: string;
  /** Tries so far, replays included. */
  readonly attempts: number;
  /** Flat values such as file and line. */
  readonly context: FailureContext;
  /** The first step after the origin. */
  readonly originStep: string | null;
  /** The last step before the origin, `(source)` if there is none, or `null` if that is not known. */
  readonly originAfter: string | null;
  /** One id for each source element. */
  readonly originId: string | null;
  /** Whether the source element had become several elements. */
  readonly fannedOut: boolean;
  /** The name of the coder that made `inputElementBytes`. */
  readonly inputElementCoder: string | null;
  /** The name of the coder that made `originElementBytes`. */
  readonly originElementCoder: string | null;
  /** Why bytes that were asked for are missing. */
  readonly encodingError: string | null;
}

/** The fields that a record leaves out while they are `null` or `false`. */
export interface OptionalFields {
  /** The name of the job that it belongs to. */
  readonly job: string | null;
  /** The `id` of its source record, if that has one. */
  readonly recordId: string | null;
  /** Whether bytes were kept without being asked for. They then never hold what the text hides. */
  readonly defaultBytes: boolean;
  /** Whether the bytes that a replay starts from were left out, since they would show what the text hides. */
  readonly withheld: boolean;
  /** Where its source can read the record again, in place of withheld bytes. */
  readonly locator: string | null;
  /** The masked text of its key, from `withKey`. */
  readonly key: string | null;
  /** Equal for failures with one key. Absent under `hold: false`. */
  readonly keyHash: string | null;
  /** Its place among the failures of its key: the lowest replays first. */
  readonly keyPlace: number | null;
  /** Set once the element that a replay starts from has been edited. */
  readonly edit: Edit | null;
}

/** What a failure keeps of its edits. The element's own text and bytes are the edited ones. */
export interface Edit {
  readonly element: "origin" | "input";
  /** Counts from 1. */
  readonly revision: number;
  /** When the latest was made, in ISO 8601. */
  readonly at: string;
  /** The masked text before the first edit. */
  readonly originalText: string;
  /** The exact bytes before the first edit, not masked, or `null`. Do not write to them. */
  readonly originalBytes: Uint8Array | null;
  /** The name of the coder that made them. */
  readonly originalCoder: string | null;
  /** Where bytes are withheld: the masked text as it was edited, into which a replay puts the real values. */
  readonly text: string | null;
}

export const NO_OPTIONAL_FIELDS: OptionalFields = {
  job: null,
  recordId: null,
  defaultBytes: false,
  withheld: false,
  locator: null,
  key: null,
  keyHash: null,
  keyPlace: null,
  edit: null,
};

/** The data of a failure. */
export interface FailureFields extends PlainFields, OptionalFields {
  /** The input's exact bytes, not masked, or `null`. Do not write to them. */
  readonly inputElementBytes: Uint8Array | null;
  /** The origin's exact bytes, not masked, or `null`. Do not write to them. */
  readonly originElementBytes: Uint8Array | null;
}

/** What `exceptionType`, `exceptionMessage` and `stackTrace` do not already give of an error. */
export interface ExceptionDetails extends Omit<ErrorSnapshot, "type" | "message" | "stack"> {
  /** How much of `stackTrace` is the error's own stack. */
  readonly stackLength: number;
}

/** Everything that a failure is made from. */
export interface FailureState extends FailureFields {
  readonly time: number;
  /** The time of the first failure in the line of those that replaced one another. */
  readonly firstTime: number;
  /** The check of its texts as it was stored, `null` if its record had none, or absent if they are as they were made. */
  readonly storedCheck?: string | null | undefined;
  readonly details: ExceptionDetails | undefined;
  /** Boxed, since `undefined` can be thrown. Absent once read back. */
  readonly thrown: { readonly value: unknown } | undefined;
}
