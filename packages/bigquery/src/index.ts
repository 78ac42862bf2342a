export type { BigQuerySink } from "./append/table-sink.ts";
export { type BigQueryDeadLettersOptions, bigQueryDeadLetters } from "./dead-letters/dead-letters.ts";
export { type BigQueryFailureSinkOptions, bigQueryFailureSink } from "./failures/failure-sink.ts";
export { fromRow } from "./failures/from-row.ts";
export { type ReadFailuresOptions, readFailures } from "./failures/read-failures.ts";
export {
  FAILURE_BIGQUERY_SCHEMA,
  FAILURE_BIGQUERY_SCHEMA_WITH_ENCODED_ELEMENTS,
  type FailureRow,
} from "./failures/schema.ts";
export { toRow } from "./failures/to-row.ts";
export { type BigQuerySinkOptions, bigQuerySink } from "./output-sink.ts";
