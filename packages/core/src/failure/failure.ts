import type { Coder } from "../coders/coder.ts";
import { encodeElement } from "../coders/encode-element.ts";
import type { FailureContext } from "./context.ts";
import { describeFailure, encodingProblem } from "./describe-failure.ts";
import type { ErrorSnapshot } from "./error-snapshot.ts";
import { copyDetails, type FailureRecord, parseRecord, toBase64 } from "./failure-record.ts";
import { type Edit, type FailureFields, type FailureState, NO_OPTIONAL_FIELDS } from "./fields.ts";
import { ELEMENT_LIMIT } from "./limits.ts";
import { createMasker } from "../masking/masking.ts";
import { print } from "./print.ts";
import type { Secrets } from "../masking/secrets.ts";
import { SerializableError } from "./serializable-error.ts";
import { textCheck } from "./text-check.ts";

export type { FailureRecord };

// A registered symbol, since a queue and a pipeline may each have their own copy of this module.
const STATE = Symbol.for("spillway.failure.state");
const STORED_CHECK = Symbol.for("spillway.failure.storedCheck");
export const stateOf = (failure: Failure): FailureState => Reflect.get(failure, STATE) as FailureState;

const OPTIONAL_FIELDS = Object.keys(NO_OPTIONAL_FIELDS) as (keyof typeof NO_OPTIONAL_FIELDS)[];

/** The immutable record of one element that failed in one step. Its text is masked and bounded. */
export class Failure implements FailureFields {
  declare readonly id: string;
  declare readonly pipeline: string | null;
  declare readonly pipelineStep: string;
  declare readonly inputElement: string;
  declare readonly originElement: string | null;
  declare readonly exceptionType: string;
  declare readonly exceptionMessage: string;
  declare readonly stackTrace: string;
  declare readonly fingerprint: string;
  declare readonly attempts: number;
  declare readonly context: FailureContext;
  declare readonly originStep: string | null;
  declare readonly originAfter: string | null;
  declare readonly originId: string | null;
  declare readonly fannedOut: boolean;
  declare readonly inputElementCoder: string | null;
  declare readonly originElementCoder: string | null;
  declare readonly encodingError: string | null;
  declare readonly inputElementBytes: Uint8Array | null;
  declare readonly originElementBytes: Uint8Array | null;
  declare readonly job: string | null;
  declare readonly recordId: string | null;
  declare readonly defaultBytes: boolean;
  declare readonly withheld: boolean;
  declare readonly locator: string | null;
  declare readonly key: string | null;
  declare readonly keyHash: string | null;
  declare readonly keyPlace: number | null;
  declare readonly edit: Edit | null;
  readonly #time: number;
  readonly #firstTime: number;
  readonly #storedCheck: FailureState["storedCheck"];
  readonly #details: FailureState["details"];
  #thrown: FailureState["thrown"];

  static {
    Object.defineProperties(this.prototype, {
      [STATE]: {
        get(this: Failure): FailureState {
          return {
            ...(this as FailureFields),
            time: this.#time,
            firstTime: this.#firstTime,
            storedCheck: this.#storedCheck,
            details: this.#details,
            thrown: this.#thrown,
          };
        },
      },
      [STORED_CHECK]: {
        get(this: Failure): FailureState["storedCheck"] {
          return this.#storedCheck;
        },
      },
      // What `console.log` shows: byte counts in place of bytes, which are in clear.
      [Symbol.for("nodejs.util.inspect.custom")]: {
        value(
          this: Failure,
          _depth: number,
          options: object,
          inspect: (value: object, options: object) => string,
        ) {
          const count = (bytes: Uint8Array | null): string | null => bytes && `${bytes.length} bytes`;
          const shown = {
            ...(this as FailureFields),
            timestamp: this.timestamp,
            inputElementBytes: count(this.inputElementBytes),
            originElementBytes: count(this.originElementBytes),
            edit: this.edit && { ...this.edit, originalBytes: count(this.edit.originalBytes) },
          };
          return `Failure ${inspect(shown, options)}`;
        },
      },
    });
  }

  /** Not for applications: use {@link Failure.from} or {@link Failure.fromJSON}. */
  constructor(state: FailureState) {
    this.id = state.id;
    this.pipeline = state.pipeline;
    this.pipelineStep = state.pipelineStep;
    this.inputElement = state.inputElement;
    this.originElement = state.originElement;
    this.exceptionType = state.exceptionType;
    this.exceptionMessage = state.exceptionMessage;
    this.stackTrace = state.stackTrace;
    this.fingerprint = state.fingerprint;
    this.attempts = state.attempts;
    this.context = state.context;
    this.originStep = state.originStep;
    this.originAfter = state.originAfter;
    this.originId = state.originId;
    this.fannedOut = state.fannedOut;
    this.inputElementCoder = state.inputElementCoder;
    this.originElementCoder = state.originElementCoder;
    this.encodingError = state.encodingError;
    this.inputElementBytes = state.inputElementBytes;
    this.originElementBytes = state.originElementBytes;
    this.job = state.job;
    this.recordId = state.recordId;
    this.defaultBytes = state.defaultBytes;
    this.withheld = state.withheld;
    this.locator = state.locator;
    this.key = state.key;
    this.keyHash = state.keyHash;
    this.keyPlace = state.keyPlace;
    this.edit = state.edit;
    this.#time = state.time;
    this.#firstTime = state.firstTime;
    this.#storedCheck = state.storedCheck;
    this.#details = state.details;
    this.#thrown = state.thrown;
    Object.freeze(this);
  }

  /** Records a failure by hand, with the default masking. Never throws. */
  static from<T>(
    step: string,
    element: T,
    exception: unknown,
    elementToString?: (element: T) => string,
  ): Failure {
    return new Failure(
      describeFailure({
        step,
        error: exception,
        pipeline: null,
        masker: createMasker(),
        attempts: 1,
        context: [],
        input: { value: element, toText: elementToString as ((value: unknown) => string) | undefined },
        originStep: null,
        originId: null,
        fannedOut: false,
      }),
    );
  }

  /** Reads back what {@link Failure.toJSON} gave. Throws a `TypeError` that names the field or version at fault. */
  static fromJSON(record: unknown): Failure {
    return new Failure(parseRecord(record));
  }

  /** When the failure was recorded. */
  get timestamp(): Date {
    return new Date(this.#time);
  }

  /** When its element first failed: earlier than `timestamp` if it has failed again in a replay. */
  get firstFailedAt(): Date {
    return new Date(this.#firstTime);
  }

  /** What was thrown, not masked. Once read back, a {@link SerializableError}. */
  get exception(): unknown {
    return (this.#thrown ??= { value: new SerializableError(errorChain(this)) }).value;
  }

  /** A copy with the element's bytes. If they would not decode to the element, `encodingError` says why instead. */
  withEncodedInputElement<T>(element: T, coder?: Coder<T>): Failure {
    const encoded = encodeElement(element, coder);
    const secrets: Secrets = new Map();
    if ("error" in encoded) print(createMasker(), element, secrets, ELEMENT_LIMIT);
    const problems = [
      encodingProblem("Input", encoded, createMasker(), secrets),
      this.encodingError?.match(/^Origin: .*/ms)?.[0],
    ];
    return reviseFailure(this, {
      inputElementBytes: "bytes" in encoded ? encoded.bytes : null,
      inputElementCoder: "bytes" in encoded ? encoded.coder : null,
      encodingError: problems.filter(Boolean).join("\n") || null,
    });
  }

  /** A copy without bytes, for a place that must hold only masked text. */
  withoutEncodedElements(): Failure {
    return reviseFailure(this, {
      inputElementBytes: null,
      inputElementCoder: null,
      originElementBytes: null,
      originElementCoder: null,
      edit: this.edit && Object.freeze({ ...this.edit, originalBytes: null, originalCoder: null }),
    });
  }

  /** The record that `JSON.stringify` writes. */
  toJSON(): FailureRecord {
    const record: FailureRecord & Record<string, unknown> = {
      version: 1,
      timestamp: this.timestamp.toISOString(),
      id: this.id,
      pipeline: this.pipeline,
      pipelineStep: this.pipelineStep,
      inputElement: this.inputElement,
      originElement: this.originElement,
      exceptionType: this.exceptionType,
      exceptionMessage: this.exceptionMessage,
      stackTrace: this.stackTrace,
      fingerprint: this.fingerprint,
      attempts: this.attempts,
      context: this.context,
      originStep: this.originStep,
      originAfter: this.originAfter,
      originId: this.originId,
      fannedOut: this.fannedOut,
      inputElementCoder: this.inputElementCoder,
      originElementCoder: this.originElementCoder,
      encodingError: this.encodingError,
      inputElementBytes: toBase64(this.inputElementBytes),
      originElementBytes: toBase64(this.originElementBytes),
    };
    const optional: Record<string, unknown> = record;
    for (const field of OPTIONAL_FIELDS) {
      if (this[field] !== NO_OPTIONAL_FIELDS[field]) optional[field] = this[field];
    }
    if (this.edit) optional.edit = { ...this.edit, originalBytes: toBase64(this.edit.originalBytes) };
    if (this.#storedCheck !== null && (this.inputElementBytes || this.originElementBytes || this.locator)) {
      optional.textCheck = this.#storedCheck ?? textCheck(this);
    }
    if (this.#firstTime !== this.#time) optional.firstFailedAt = this.firstFailedAt.toISOString();
    if (this.#details) optional.exceptionDetails = copyDetails(this.#details);
    return record;
  }
}

/**
 * A copy with some fields changed. New text is taken as it is: pass it through `maskText` first.
 *
 * @example
 * reviseFailure(failure, { context: { ...failure.context, region: "eu" } });
 */
export function reviseFailure(
  failure: Failure,
  changes: Partial<FailureFields & Pick<FailureState, "firstTime">>,
): Failure {
  const context = changes.context ? Object.freeze({ ...changes.context }) : failure.context;
  const state = { ...stateOf(failure), ...changes, context };
  if ("inputElement" in changes || ("originElement" in changes && !failure.fannedOut))
    state.storedCheck = undefined;
  return new Failure(state);
}

/** Whether the texts of a failure's elements are as they were made. A record from elsewhere cannot tell. */
export function textCheckOf(failure: Failure): "intact" | "altered" | "unknown" {
  const stored = Reflect.get(failure, STORED_CHECK) as FailureState["storedCheck"];
  if (stored === null) return "unknown";
  return stored === undefined || stored === textCheck(failure) ? "intact" : "altered";
}

/**
 * The masked, bounded error of a failure, with its causes and members. It never touches the live exception.
 *
 * @example
 * const { type, message, cause } = errorChain(failure);
 */
export function errorChain(failure: Failure): ErrorSnapshot {
  const { stackLength, ...links } = stateOf(failure).details ?? {};
  return {
    type: failure.exceptionType,
    message: failure.exceptionMessage,
    stack: failure.stackTrace.slice(0, stackLength),
    ...links,
  };
}

/** A failure as a sink that is no queue gets it: without the bytes and the origin that nobody asked for. */
export function withoutDefaults(failure: Failure): Failure {
  if (!failure.defaultBytes) return failure;
  return reviseFailure(failure.withoutEncodedElements(), {
    ...(failure.originAfter === null && { originElement: null, originStep: null }),
    encodingError: null,
    defaultBytes: false,
    withheld: false,
    locator: null,
  });
}
