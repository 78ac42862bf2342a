import type { TableField } from "@google-cloud/bigquery";

/** A stored row. INT64 is a bigint, TIMESTAMP a bigint of microseconds, DATE a number of days, NULL is null. */
export type StoredRow = Record<string, unknown>;

/** A table of the fake. Tests may change `fields` and `rows` freely. */
export interface FakeTable {
  fields: TableField[];
  rows: StoredRow[];
  /** What the client sent when it created the table. */
  metadata: Record<string, unknown>;
  /** For this many more requests, the Storage Write API answers as if there were no such table. */
  unknownFor?: number;
  /** For this many more appends, or reads of the schema, the Storage Write API does not know the last column. */
  lastColumnLag?: { appends: number; schemaReads: number };
  /** Gives BigQuery's reason to refuse a row, beyond what the schema implies. */
  check?: (row: StoredRow) => string | undefined;
}

/** Tables by `project.dataset.table`. */
export type FakeTables = Map<string, FakeTable>;

const STORAGE_TYPES: Record<string, string> = {
  INTEGER: "INT64",
  FLOAT: "DOUBLE",
  FLOAT64: "DOUBLE",
  BOOLEAN: "BOOL",
  RECORD: "STRUCT",
};

/** A REST type's name in the Storage Write API. */
export function storageType(type = "STRING"): string {
  return STORAGE_TYPES[type] ?? type;
}

/** The fields of a record, or the ends of a range. */
export function subfields(field: TableField): TableField[] {
  const type = field.rangeElementType?.type;
  return type ? ["start", "end"].map((name) => ({ name, type })) : (field.fields ?? []);
}
