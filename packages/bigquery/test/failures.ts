import { Failure, type FailureRecord } from "@spillway/core";
import { columns } from "./fake-bigquery.ts";

export function failureWith(fields: Partial<FailureRecord> = {}): Failure {
  return Failure.fromJSON({ ...Failure.from("Parse", "element", new Error("broken")).toJSON(), ...fields });
}

/** A failure with something in every field. */
export function fullFailure(fields: Partial<FailureRecord> = {}): Failure {
  const error = Object.assign(new TypeError("no price", { cause: new RangeError("why") }), {
    code: "E_PRICE",
  });
  return Failure.fromJSON({
    ...Failure.from("Price", 'é 🌊 "quoted"\n{{projectId}}', error).toJSON(),
    pipeline: "orders",
    originElement: "origin",
    attempts: 3,
    context: { file: "a.jsonl", line: 7, late: true, window: null },
    originStep: "Parse",
    originAfter: "(source)",
    originId: "o1",
    fannedOut: true,
    inputElementBytes: Buffer.from([0, 255, 128]).toString("base64"),
    inputElementCoder: "bytes",
    originElementBytes: "",
    originElementCoder: "utf8",
    job: "nightly",
    recordId: "a.jsonl:7",
    locator: "a.jsonl@120",
    key: "A1",
    keyHash: "5e1f",
    keyPlace: 0,
    edit: { element: "input", revision: 2, at: "2026-01-31T09:30:00.000Z", originalText: "before" },
    firstFailedAt: "2026-01-30T09:30:00.000Z",
    ...fields,
  });
}

export const ASGARDE = columns(
  "pipeline_step:STRING",
  "input_element:STRING:REQUIRED",
  "origin_element:STRING",
  "exception_type:STRING:REQUIRED",
  "exception_message:STRING",
  "stack_trace:STRING:REQUIRED",
  "timestamp:TIMESTAMP",
);

export const ASGARDE_ENCODED = ASGARDE.concat(
  columns(
    "input_element_bytes:BYTES",
    "input_element_coder:STRING",
    "origin_element_bytes:BYTES",
    "origin_element_coder:STRING",
  ),
);

export const inCamelCase = (fields: typeof ASGARDE) =>
  fields.map((field) => ({
    ...field,
    name: field.name!.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  }));
