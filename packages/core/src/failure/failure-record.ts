import type { FailureContext } from "./context.ts";
import { type ErrorSnapshot, LINK_LIMIT } from "./error-snapshot.ts";
import type { Edit, ExceptionDetails, FailureState, OptionalFields, PlainFields } from "./fields.ts";
import { fingerprintOf } from "../causes/fingerprint.ts";
import { NO_CONTEXT } from "./record-context.ts";

/** A failure as JSON. */
export interface FailureRecord extends PlainFields, Partial<Omit<OptionalFields, "edit">> {
  readonly version: 1;
  /** ISO 8601, in UTC. */
  readonly timestamp: string;
  /** As `timestamp`. Present when it replaces an earlier failure. */
  readonly firstFailedAt?: string;
  /** Base64. */
  readonly inputElementBytes: string | null;
  /** Base64. */
  readonly originElementBytes: string | null;
  /** Its `originalBytes` are in base64. */
  readonly edit?: Omit<Edit, "originalBytes"> & { readonly originalBytes: string | null };
  /** Present when it can replay. Tells whether the texts of its elements have been changed by hand. */
  readonly textCheck?: string;
  /** Present when the error has a code, a cause or members. */
  readonly exceptionDetails?: ExceptionDetails;
}

type Fields = Record<string, unknown>;

/** Bytes as base64. */
export function toBase64(bytes: Uint8Array | null): string | null {
  if (!bytes) return null;
  let binary = "";
  for (let i = 0; i < bytes.length; i += 8192) {
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 8192)) as string;
  }
  return btoa(binary);
}

/** Throws on text that is not base64. */
export function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const decoded = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) decoded[i] = binary.charCodeAt(i);
  return decoded;
}

// The value stays out of the message: it may be sensitive, or huge.
function refuse(field: string, expected: string): never {
  throw new TypeError(`Not a Failure record: ${field} must be ${expected}.`);
}

const isObject = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const text = (value: unknown, field: string): string =>
  typeof value === "string" ? value : refuse(field, "a string");

const optionalText = (value: unknown, field: string): string | null =>
  value === undefined || value === null ? null : text(value, field);

function flag(value: unknown, field: string): boolean {
  return typeof (value ??= false) === "boolean" ? (value as boolean) : refuse(field, "true or false");
}

function wholeNumber(value: unknown, field: string): number {
  return Number.isInteger(value) && (value as number) >= 0
    ? (value as number)
    : refuse(field, "a whole number");
}

function time(value: unknown, field: string): number {
  // Without a zone, the time would depend on where it is read.
  const parsed = /^[+-]?\d+-.*(?:Z|[+-]\d\d:\d\d)$/.test(text(value, field))
    ? Date.parse(value as string)
    : NaN;
  return Number.isNaN(parsed) ? refuse(field, "an ISO 8601 time with a zone") : parsed;
}

function edit(value: unknown): Edit | null {
  if (value === undefined || value === null) return null;
  const {
    element,
    revision,
    at,
    originalText,
    originalBytes,
    originalCoder,
    text: edited,
  } = Object(value) as Fields;
  if (element !== "origin" && element !== "input") refuse("edit.element", '"origin" or "input"');
  return Object.freeze({
    element,
    revision: wholeNumber(revision, "edit.revision"),
    at: text(at, "edit.at"),
    originalText: text(originalText, "edit.originalText"),
    originalBytes: bytes(originalBytes, originalCoder, "edit.originalBytes"),
    originalCoder: optionalText(originalCoder, "edit.originalCoder"),
    text: optionalText(edited, "edit.text"),
  });
}

function bytes(value: unknown, coder: unknown, field: string): Uint8Array | null {
  if (value === undefined || value === null) return null;
  if (typeof coder !== "string") refuse(field, "stored with the name of its coder");
  try {
    return fromBase64(text(value, field));
  } catch {
    refuse(field, "base64");
  }
}

function context(value: unknown): FailureContext {
  if (value === undefined || value === null) return NO_CONTEXT;
  const isFlat = (item: unknown): boolean =>
    item === null || typeof item === "string" || typeof item === "boolean" || typeof item === "number";
  if (!isObject(value) || !Object.values(value).every(isFlat)) refuse("context", "an object of flat values");
  return Object.freeze({ ...value }) as FailureContext;
}

/** Checks and copies the parts that an error has besides its type, message and stack. */
function links(value: unknown, depth: number): Omit<ExceptionDetails, "stackLength"> {
  if (!isObject(value) || depth > LINK_LIMIT) refuse("exceptionDetails", "a short chain of errors");
  const { code, cause, errors, truncated } = value;
  if (errors !== undefined && !Array.isArray(errors)) refuse("exceptionDetails.errors", "an array");
  const link = (error: unknown): ErrorSnapshot => {
    const rest = links(error, depth + 1);
    const part = (key: string): string => text((error as Fields)[key], `each ${key} in exceptionDetails`);
    return { type: part("type"), message: part("message"), stack: part("stack"), ...rest };
  };
  return {
    ...(code !== undefined && { code: typeof code === "number" ? code : text(code, "an error's code") }),
    ...(cause !== undefined && { cause: link(cause) }),
    ...(errors && { errors: errors.map(link) }),
    ...(truncated === true && { truncated }),
  };
}

/** Checks and copies `exceptionDetails`, so that a failure shares nothing with its record. */
export function copyDetails(value: unknown): ExceptionDetails {
  const rest = links(value, 0);
  const { stackLength } = value as Fields;
  if (typeof stackLength !== "number") refuse("exceptionDetails.stackLength", "a number");
  return { stackLength, ...rest };
}

/** Checks a record, and throws an error that names the first field that is wrong. */
export function parseRecord(record: unknown): FailureState {
  if (!isObject(record))
    refuse("it", typeof record === "string" ? "parsed with JSON.parse first" : "an object");
  const { version, timestamp } = record;
  if (typeof version === "number" && version > 1) {
    throw new TypeError(
      `This Failure record has version ${version}, and this Spillway reads only version 1. Upgrade @spillway/core.`,
    );
  }
  if (version !== 1) refuse("version", "1");
  const failedAt = time(timestamp, "timestamp");

  const pipeline = optionalText(record.pipeline, "pipeline");
  const step = text(record.pipelineStep, "pipelineStep");
  const type = text(record.exceptionType, "exceptionType");
  const message = text(record.exceptionMessage, "exceptionMessage");
  const exceptionDetails = record.exceptionDetails ? copyDetails(record.exceptionDetails) : undefined;
  return {
    id: text(record.id, "id"),
    pipeline,
    pipelineStep: step,
    inputElement: text(record.inputElement, "inputElement"),
    originElement: optionalText(record.originElement, "originElement"),
    exceptionType: type,
    exceptionMessage: message,
    stackTrace: text(record.stackTrace, "stackTrace"),
    fingerprint:
      optionalText(record.fingerprint, "fingerprint") ??
      fingerprintOf({
        pipeline,
        step,
        error: { type, message, code: exceptionDetails?.code },
        thrown: exceptionDetails,
        element: record.inputElement,
      }),
    attempts: wholeNumber(record.attempts ?? 1, "attempts"),
    context: context(record.context),
    originStep: optionalText(record.originStep, "originStep"),
    originAfter: optionalText(record.originAfter, "originAfter"),
    originId: optionalText(record.originId, "originId"),
    fannedOut: flag(record.fannedOut, "fannedOut"),
    inputElementBytes: bytes(record.inputElementBytes, record.inputElementCoder, "inputElementBytes"),
    inputElementCoder: optionalText(record.inputElementCoder, "inputElementCoder"),
    originElementBytes: bytes(record.originElementBytes, record.originElementCoder, "originElementBytes"),
    originElementCoder: optionalText(record.originElementCoder, "originElementCoder"),
    encodingError: optionalText(record.encodingError, "encodingError"),
    job: optionalText(record.job, "job"),
    recordId: optionalText(record.recordId, "recordId"),
    defaultBytes: flag(record.defaultBytes, "defaultBytes"),
    withheld: flag(record.withheld, "withheld"),
    locator: optionalText(record.locator, "locator"),
    key: optionalText(record.key, "key"),
    keyHash: optionalText(record.keyHash, "keyHash"),
    keyPlace: (record.keyPlace ?? null) === null ? null : wholeNumber(record.keyPlace, "keyPlace"),
    edit: edit(record.edit),
    time: failedAt,
    firstTime: record.firstFailedAt ? time(record.firstFailedAt, "firstFailedAt") : failedAt,
    storedCheck: optionalText(record.textCheck, "textCheck"),
    details: exceptionDetails,
    thrown: undefined,
  };
}
