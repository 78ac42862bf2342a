import type { TableField } from "@google-cloud/bigquery";

/** A failure as flat JSON, for a load job or `table.insert`. Its keys are the schema's columns. */
export interface FailureRow<Time = string, Bytes = string> {
  /** The name of the step that failed. */
  readonly pipeline_step: string;
  /** The masked text of the step's input. */
  readonly input_element: string;
  /** The masked text of the origin, if one was tracked. */
  readonly origin_element: string | null;
  /** The error's name or class. */
  readonly exception_type: string;
  /** The error's masked message. */
  readonly exception_message: string;
  /** The masked stack, with causes. */
  readonly stack_trace: string;
  /** ISO 8601, in UTC. */
  readonly timestamp: Time;
  /** Base64. This and the next three are there only with `encodedElements`. */
  readonly input_element_bytes?: Bytes | null;
  /** The name of the coder that made `input_element_bytes`. */
  readonly input_element_coder?: string | null;
  /** Base64. */
  readonly origin_element_bytes?: Bytes | null;
  /** The name of the coder that made `origin_element_bytes`. */
  readonly origin_element_coder?: string | null;
  /** Equal in rows that repeat one failure. */
  readonly id: string;
  /** The composer's name. */
  readonly pipeline: string | null;
  /** Equal for failures of one cause. */
  readonly fingerprint: string;
  /** Tries so far, replays included. */
  readonly attempts: number;
  /** JSON text. */
  readonly context: string | null;
  /** The first step after the origin. */
  readonly origin_step: string | null;
  /** The last step before the origin. */
  readonly origin_after: string | null;
  /** One id for each source element. */
  readonly origin_id: string | null;
  /** Whether the source element had become several elements. */
  readonly fanned_out: boolean;
  /** Why bytes that were asked for are missing. */
  readonly encoding_error: string | null;
  /** JSON text: the error's code, causes and members, and under `failure` the fields that have no column. */
  readonly exception_details: string | null;
}

/** A column's name in the schemas. A live table may spell it otherwise. */
export type FailureColumn = keyof FailureRow;

/** A column of the schemas. */
export interface FailureField {
  readonly name: FailureColumn;
  readonly type: string;
  readonly mode: string;
}

function field(name: FailureColumn, type = "STRING", mode = "NULLABLE"): FailureField {
  return { name, type, mode };
}

/** The columns in order: Asgarde's, then Spillway's. Those are nullable, so that they can be added to a table. */
export function failureFields(encodedElements: boolean): FailureField[] {
  const encoded = [
    field("input_element_bytes", "BYTES"),
    field("input_element_coder"),
    field("origin_element_bytes", "BYTES"),
    field("origin_element_coder"),
  ];
  return [
    field("pipeline_step"),
    field("input_element", "STRING", "REQUIRED"),
    field("origin_element"),
    field("exception_type", "STRING", "REQUIRED"),
    field("exception_message"),
    field("stack_trace", "STRING", "REQUIRED"),
    field("timestamp", "TIMESTAMP"),
    ...(encodedElements ? encoded : []),
    field("id"),
    field("pipeline"),
    field("fingerprint"),
    field("attempts", "INTEGER"),
    field("context"),
    field("origin_step"),
    field("origin_after"),
    field("origin_id"),
    field("fanned_out", "BOOLEAN"),
    field("encoding_error"),
    field("exception_details"),
  ];
}

/** The schema of a failure table that holds masked text only. It begins with Asgarde's columns. */
export const FAILURE_BIGQUERY_SCHEMA: { fields: TableField[] } = { fields: failureFields(false) };

/** The schema of a failure table that also holds the elements' bytes, which replay needs and nothing masks. */
export const FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS: { fields: TableField[] } = {
  fields: failureFields(true),
};
