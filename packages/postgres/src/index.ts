export {
  type PostgresDeadLetters,
  type PostgresDeadLettersOptions,
  postgresDeadLetters,
} from "./postgres-dead-letters.ts";
export { PostgresError } from "./postgres-error.ts";
export { type PostgresSink, type PostgresSinkOptions, postgresSink } from "./postgres-sink.ts";
export { RowError } from "./table/row-error.ts";
