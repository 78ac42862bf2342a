import type { Failure } from "@spillway/core";

/** The fields of Beam's `org.apache.beam.sdk.transforms.errorhandling.BadRecord`. */
export interface BadRecord {
  /** The element that failed. */
  readonly record: {
    /** The element's masked text. */
    readonly humanReadableJsonRecord: string;
    /** The element's bytes, in clear, if the failure kept them. */
    readonly encodedRecord: Uint8Array | null;
    /** The name of the coder that wrote the bytes. */
    readonly coder: string | null;
  };
  /** Why and where it failed. */
  readonly failure: {
    /** The error's type and message. */
    readonly exception: string;
    /** The masked trace, with causes. */
    readonly exceptionStacktrace: string;
    /** The name of the step that failed. */
    readonly description: string;
  };
}

/**
 * A failure as Beam's `BadRecord`. The record is the origin element if one was tracked, else the step's input.
 *
 * @example
 * const badRecords = failures.map(toBadRecord);
 */
export function toBadRecord(failure: Failure): BadRecord {
  const { originElement, exceptionType, exceptionMessage } = failure;
  const hasOrigin = originElement !== null;
  return {
    record: {
      humanReadableJsonRecord: originElement ?? failure.inputElement,
      encodedRecord: hasOrigin ? failure.originElementBytes : failure.inputElementBytes,
      coder: hasOrigin ? failure.originElementCoder : failure.inputElementCoder,
    },
    failure: {
      exception: exceptionMessage ? `${exceptionType}: ${exceptionMessage}` : exceptionType,
      exceptionStacktrace: failure.stackTrace,
      description: failure.pipelineStep,
    },
  };
}
