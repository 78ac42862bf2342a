import type { Query } from "@google-cloud/bigquery";
import type { FailureQuery } from "@spillway/core";
import { PROJECT_PLACEHOLDER } from "../table-id.ts";
import { MADE_ID } from "./from-row.ts";
import type { LiveColumn } from "../table-shape.ts";
import type { FailureColumn } from "./schema.ts";

const SEARCHED = [
  "input_element",
  "origin_element",
  "pipeline_step",
  "exception_type",
  "exception_message",
] as const;

/**
 * The SQL that finds a query's failures, oldest first. It may find more, since core's matcher has the last word:
 * a condition is left out where the table lacks its column, or where its value would not arrive unchanged.
 */
export function selectQuery(
  sqlName: string,
  columns: ReadonlyMap<FailureColumn, LiveColumn>,
  query: FailureQuery,
): Query {
  const conditions: string[] = [];
  const params: Record<string, unknown> = {};
  const quoted = (name: FailureColumn) => `\`${columns.get(name)!.name}\``;

  function where(name: FailureColumn, value: unknown, test: (column: string, param: string) => string): void {
    if (value === undefined || !columns.has(name) || ![value].flat().every(arrivesUnchanged)) return;
    const param = `p${conditions.length}`;
    params[param] = value;
    conditions.push(`(${test(quoted(name), `@${param}`)})`);
  }
  const equals = (column: string, param: string) => `${column} = ${param}`;

  const idless = query.ids?.some((id) => id.startsWith(MADE_ID));
  where("id", query.ids, (column, param) =>
    idless ? `${column} IN UNNEST(${param}) OR IFNULL(${column}, '') = ''` : `${column} IN UNNEST(${param})`,
  );
  where("pipeline", query.pipeline, equals);
  where("pipeline_step", query.step, equals);
  where("exception_type", query.exceptionType, equals);
  // A row that Asgarde wrote gets its fingerprint when it is read.
  where("fingerprint", query.fingerprint, (column, param) => `${column} = ${param} OR ${column} IS NULL`);
  where("timestamp", query.since, (column, param) => `${column} >= ${param}`);
  where("timestamp", query.until, (column, param) => `${column} < ${param} OR ${column} IS NULL`);
  where("input_element", query.text, (_, param) =>
    SEARCHED.filter((name) => columns.has(name))
      .map((name) => `STRPOS(LOWER(${quoted(name)}), LOWER(${param})) > 0`)
      .join(" OR "),
  );
  for (const value of columns.get("context")?.type === "STRING" ? Object.values(query.context ?? {}) : []) {
    const asInJson = JSON.stringify(String(value)).slice(1, -1);
    where("context", asInJson, (column, param) => `STRPOS(${column}, ${param}) > 0`);
  }

  const clauses = [`SELECT ${Array.from(columns.keys(), quoted).join(", ")} FROM ${sqlName}`];
  if (conditions.length > 0) clauses.push(`WHERE ${conditions.join(" AND ")}`);
  if (columns.has("timestamp")) clauses.push(`ORDER BY ${quoted("timestamp")}`);
  return { query: clauses.join("\n"), params };
}

function arrivesUnchanged(value: unknown): boolean {
  // A time up to 1970 also takes in the rows that have none, and BigQuery's years end at 9999.
  if (value instanceof Date) return value.getTime() > 0 && value.getUTCFullYear() <= 9999;
  // The official client puts the project in its placeholder's place, even inside a parameter.
  return (
    typeof value === "string" && value !== "" && value.isWellFormed() && !value.includes(PROJECT_PLACEHOLDER)
  );
}
