import { createHash } from "node:crypto";
import { Failure } from "@spillway/core";
import { errorMessage } from "@spillway/core/adapter";
import { toInstant } from "../rows/times.ts";
import { readDetails } from "./details.ts";
import { spellingKey } from "./live-columns.ts";
import { type FailureColumn, failureFields } from "./schema.ts";
import { toJson } from "./to-row.ts";

type Values = Partial<Record<FailureColumn, unknown>>;

const COLUMNS = new Map(failureFields(true).map(({ name }) => [spellingKey(name), name]));

/**
 * The Failure in a row from `toRow`, a query or a JSON export, in snake_case or camelCase. A row that Asgarde
 * wrote gets an id made from its content, and the first moment of 1970 if it has no time.
 *
 * @example
 * const [rows] = await bigquery.query("SELECT * FROM shop.failures");
 * const failures = rows.map((row) => fromRow(row));
 */
export function fromRow(row: object): Failure {
  return readRow(row).failure;
}

/** Starts the id of a row that has none of its own. */
export const MADE_ID = "row-";

/** A failure, and what tells its row from others with its id. That is empty for a row with no id of its own. */
export interface StoredFailure {
  readonly failure: Failure;
  readonly copy: string;
}

export function readRow(row: object): StoredFailure {
  const values: Values = {};
  try {
    for (const [key, value] of Object.entries(row)) {
      const column = COLUMNS.get(spellingKey(key));
      if (column) values[column] ??= value;
    }
    const { fields, copy } = readDetails(parsed(values, "exception_details"));
    const record = toRecord(values);
    // An empty string stands for nothing in a REQUIRED column.
    const failure = Failure.fromJSON({ ...fields, ...record, id: values.id || idFromContent(record) });
    return { failure, copy: values.id ? (copy ?? failure.timestamp.toISOString()) : "" };
  } catch (cause) {
    const which = typeof values.id === "string" ? `The row with id ${JSON.stringify(values.id)}` : "A row";
    throw new TypeError(`${which} holds no Failure: ${errorMessage(cause)}`, { cause });
  }
}

/** Of Asgarde's columns alone, so that it stays the same when the table gets more. */
function idFromContent(record: Record<string, unknown>): string {
  const { timestamp, pipelineStep, inputElement, originElement, exceptionType, stackTrace } = record;
  const content = [timestamp, pipelineStep, inputElement, originElement ?? null, exceptionType, stackTrace];
  return MADE_ID + createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 32);
}

function toRecord(row: Values): Record<string, unknown> {
  const bytes = (value: unknown, coder: unknown) => (coder ? toJson(value) : null);
  return {
    version: 1,
    timestamp: new Date(row.timestamp ? toInstant(unwrapped(row.timestamp), 12).ms : 0).toISOString(),
    pipeline: row.pipeline,
    pipelineStep: row.pipeline_step ?? "",
    inputElement: row.input_element,
    originElement: row.origin_element,
    exceptionType: row.exception_type ?? "",
    exceptionMessage: row.exception_message ?? "",
    stackTrace: row.stack_trace ?? "",
    fingerprint: row.fingerprint,
    attempts: Number(unwrapped(row.attempts) ?? 1),
    context: parsed(row, "context"),
    originStep: row.origin_step || null,
    originAfter: row.origin_after || null,
    originId: row.origin_id || null,
    // Where it is not known, replay must not start at the origin: that could repeat outputs.
    fannedOut: row.fanned_out ?? Boolean(row.origin_step),
    inputElementBytes: bytes(row.input_element_bytes, row.input_element_coder),
    inputElementCoder: row.input_element_coder || null,
    originElementBytes: bytes(row.origin_element_bytes, row.origin_element_coder),
    originElementCoder: row.origin_element_coder || null,
    encodingError: row.encoding_error || null,
  };
}

/** The official client wraps a TIMESTAMP, and on request an INT64. */
function unwrapped(value: unknown): unknown {
  return typeof value === "object" && value !== null && "value" in value ? value.value : value;
}

function parsed(row: Values, column: FailureColumn): unknown {
  const value = row[column];
  try {
    return typeof value === "string" ? JSON.parse(value || "null") : value;
  } catch {
    throw new TypeError(`its ${column} is not JSON.`);
  }
}
