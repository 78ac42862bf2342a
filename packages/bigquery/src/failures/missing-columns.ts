import type { LiveColumn } from "../table-shape.ts";
import { spellingKey, sqlType } from "./live-columns.ts";
import type { FailureField } from "./schema.ts";

/** Says which fields a table cannot store, with the statement that adds them in the table's own spelling. */
export function missingColumnsWarning(
  sqlName: string,
  missing: readonly FailureField[],
  columns: readonly LiveColumn[],
): string {
  const camelCase = columns.some(({ name }) => name === "inputElement");
  const spelt = (name: string) =>
    camelCase ? name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()) : name;
  const taken = new Set(columns.map(({ name }) => spellingKey(name)));
  const additions = missing
    .filter(({ name }) => !taken.has(spellingKey(name)))
    .map(({ name, type }) => `ADD COLUMN ${spelt(name)} ${sqlType(type)}`);
  return [
    `Failures in BigQuery table ${sqlName} are stored without ${missing.map(({ name }) => spelt(name)).join(", ")}.`,
    ...missing
      .filter(({ name }) => taken.has(spellingKey(name)))
      .map(({ name, type }) => `Its column ${spelt(name)} would have to be ${sqlType(type)}.`),
    ...(additions.length > 0
      ? [`To add what it lacks, run: ALTER TABLE ${sqlName} ${additions.join(", ")};`]
      : []),
  ].join(" ");
}
