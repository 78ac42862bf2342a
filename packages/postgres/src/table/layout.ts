/** What decides how a value is written to a column, or to each element of an array. */
export type ValueKind =
  "text" | "integer" | "numeric" | "json" | "bytes" | "date" | "timestamp" | "timestamptz" | "other";

export interface Column {
  readonly name: string;
  /** As SQL. For a domain, the type beneath it. */
  readonly type: string;
  readonly kind: ValueKind;
  readonly isArray: boolean;
  /** The characters of a `varchar(n)`, or the decimals of a `numeric(p, s)`. */
  readonly limit: number | null;
  /** Whether to leave it out is the same as to give NULL. */
  readonly defaultsToNull: boolean;
  /** Why no row may give it, if so. */
  readonly barred: "generated" | "denied" | null;
}

/** What is known of a table and of how it is written. It is plain data, which can be sent to another thread. */
export interface Layout {
  readonly schema: string;
  readonly name: string;
  readonly columns: readonly Column[];
  /** The columns by which rows are upserted. Empty where they are inserted. */
  readonly key: readonly string[];
  readonly version: string | null;
  /** The names of its partitions, at any depth. */
  readonly partitions: readonly string[];
  /** Whether it has a foreign key to itself. */
  readonly refersToItself: boolean;
  readonly hasRowSecurity: boolean;
  /** Views and tables with rules or row-level security take only INSERT. */
  readonly takesCopy: boolean;
  /** Whether this role can see all of its rows. */
  readonly isReadable: boolean;
  /** What the table demands of a row, as `column NAME`, `not null NAME` and `check NAME`. */
  readonly rules: readonly string[];
}
