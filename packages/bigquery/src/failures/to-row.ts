import type { Failure } from "@spillway/core";
import { detailsOf } from "./details.ts";
import { type FailureRow, failureFields } from "./schema.ts";

/** A row with its time and bytes as the encoder takes them. */
export type FailureValues = FailureRow<Date, Uint8Array>;

/**
 * A failure's row, as JSON data. Its bytes, which are not masked, are left out unless `encodedElements` is set.
 *
 * @example
 * const lines = failures.map((failure) => JSON.stringify(toRow(failure)));
 */
export function toRow(failure: Failure, options: { readonly encodedElements?: boolean } = {}): FailureRow {
  const encodedElements = options.encodedElements === true;
  const values = toValues(failure, encodedElements);
  const entries = failureFields(encodedElements).map(({ name }) => [name, toJson(values[name])]);
  return Object.fromEntries(entries) as FailureRow;
}

/** A failure's values. Half a surrogate pair, which BigQuery cannot store, becomes U+FFFD. */
export function toValues(failure: Failure, encodedElements: boolean, copy?: string): FailureValues {
  const values = {
    pipeline_step: failure.pipelineStep.toWellFormed(),
    input_element: failure.inputElement.toWellFormed(),
    origin_element: optional(failure.originElement),
    exception_type: failure.exceptionType.toWellFormed(),
    exception_message: failure.exceptionMessage.toWellFormed(),
    stack_trace: failure.stackTrace.toWellFormed(),
    timestamp: failure.timestamp,
    id: failure.id.toWellFormed(),
    pipeline: optional(failure.pipeline),
    fingerprint: failure.fingerprint.toWellFormed(),
    attempts: failure.attempts,
    context: JSON.stringify(failure.context),
    origin_step: optional(failure.originStep),
    origin_after: optional(failure.originAfter),
    origin_id: optional(failure.originId),
    fanned_out: failure.fannedOut,
    encoding_error: optional(failure.encodingError),
    exception_details: detailsOf(failure, copy),
  };
  if (!encodedElements) return values;
  return Object.assign(values, {
    input_element_bytes: failure.inputElementBytes,
    input_element_coder: optional(failure.inputElementCoder),
    origin_element_bytes: failure.originElementBytes,
    origin_element_coder: optional(failure.originElementCoder),
  });
}

function optional(text: string | null): string | null {
  return text?.toWellFormed() ?? null;
}

/** Bytes as base64 and a `Date` as ISO text, which is how BigQuery takes them in JSON. */
export function toJson(value: unknown): unknown {
  if (value instanceof Uint8Array)
    return Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64");
  return value instanceof Date ? value.toISOString() : value;
}
