import type { LiveColumn } from "../table-shape.ts";
import type { FailureColumn, FailureField } from "./schema.ts";

const SQL_TYPES: Readonly<Record<string, string>> = { INTEGER: "INT64", BOOLEAN: "BOOL" };

/** A type's name in SQL and in the Storage Write API. The REST API has older ones. */
export function sqlType(type: string): string {
  return SQL_TYPES[type] ?? type;
}

/** Equal for `input_element`, as in Python's Asgarde, and `inputElement`, as in Java's. */
export function spellingKey(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** Finds the table's column for each field, where it has one of that type. Throws if it is no failure table. */
export function matchColumns<Live extends LiveColumn>(
  fields: readonly FailureField[],
  columns: readonly Live[],
): Map<FailureColumn, Live> {
  const matched = new Map<FailureColumn, Live>();
  for (const field of fields) {
    const column = columns.find(
      (each) => spellingKey(each.name) === spellingKey(field.name) && holds(each, field),
    );
    if (column) matched.set(field.name, column);
  }
  if (matched.has("input_element")) return matched;
  throw new Error("it is no failure table, as it has no STRING column input_element or inputElement.");
}

function holds({ type, repeated }: LiveColumn, field: FailureField): boolean {
  if (repeated) return false;
  if (type === "JSON") return field.name === "context" || field.name === "exception_details";
  return sqlType(type) === sqlType(field.type);
}
