import { isServerError } from "../connection/errors.ts";
import { INSUFFICIENT_PRIVILEGE } from "../connection/own-tables.ts";
import type { Transaction } from "../connection/transaction.ts";
import { PostgresError } from "../postgres-error.ts";
import { quoteName, type TableName, tableSql, tableText } from "../sql.ts";
import type { Layout } from "./layout.ts";

/** A table, and how the user asked for it to be written. */
export interface Target extends Pick<Layout, "key" | "version"> {
  readonly table: TableName;
}

// `beneath` follows each column's type through its domains, and then through its elements' type if it is an array.
const LAYOUT = `
  WITH RECURSIVE attribute AS (
    SELECT * FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped
  ), beneath (attnum, depth, type, modifier, is_element) AS (
    SELECT attnum, 0, atttypid, atttypmod, false FROM attribute
    UNION ALL
    SELECT attnum, depth + 1, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
      CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END, is_element OR typtype <> 'd'
    FROM beneath JOIN pg_type t ON t.oid = type WHERE typtype = 'd' OR (typcategory = 'A' AND typelem <> 0)
  )
  SELECT json_build_object(
    'schema', nspname, 'name', relname,
    'partitions', ARRAY(
      SELECT p.relname FROM pg_partition_tree(c.oid) JOIN pg_class p ON p.oid = relid WHERE level > 0 ORDER BY 1),
    'refersToItself', EXISTS (SELECT FROM pg_constraint WHERE conrelid = c.oid AND confrelid = c.oid),
    'hasRowSecurity', row_security_active(c.oid),
    'takesCopy', relkind IN ('r', 'p') AND NOT relhasrules AND NOT row_security_active(c.oid),
    'isReadable', relkind IN ('r', 'p') AND has_table_privilege(c.oid, 'SELECT') AND NOT row_security_active(c.oid),
    'rules', ARRAY(
      SELECT 'column ' || attname FROM attribute
      UNION SELECT 'not null ' || attname FROM attribute WHERE attnotnull
      UNION SELECT 'check ' || conname FROM pg_constraint WHERE conrelid = c.oid AND contype = 'c'
      ORDER BY 1),
    'columns', ARRAY(
      SELECT json_build_object(
        'name', attname,
        'type', (SELECT format_type(type, modifier) FROM beneath b
                 WHERE b.attnum = a.attnum AND NOT is_element ORDER BY depth DESC LIMIT 1),
        'isArray', is_element,
        'kind', CASE
          WHEN t.typcategory = 'S' THEN 'text'
          WHEN t.typname IN ('int2', 'int4', 'int8') THEN 'integer'
          WHEN t.typname IN ('json', 'jsonb') THEN 'json'
          WHEN t.typname = 'bytea' THEN 'bytes'
          WHEN t.typname IN ('numeric', 'date', 'timestamp', 'timestamptz') THEN t.typname::text
          ELSE 'other' END,
        'limit', CASE
          WHEN modifier >= 0 AND t.typname = 'varchar' THEN modifier - 4
          WHEN modifier >= 0 AND t.typname = 'numeric' THEN (((modifier - 4) & 2047) # 1024) - 1024 END,
        'defaultsToNull', relkind IN ('r', 'p') AND NOT atthasdef AND attidentity = '' AND own.typdefault IS NULL,
        'barred', CASE
          WHEN attgenerated <> '' OR attidentity = 'a' THEN 'generated'
          WHEN NOT has_column_privilege(c.oid, a.attnum, 'INSERT') THEN 'denied' END)
      FROM attribute a JOIN pg_type own ON own.oid = atttypid,
        LATERAL (SELECT * FROM beneath b WHERE b.attnum = a.attnum ORDER BY depth DESC LIMIT 1) leaf
        JOIN pg_type t ON t.oid = leaf.type
      ORDER BY a.attnum)) AS layout,
    (SELECT attname FROM attribute WHERE attgenerated = '' AND attidentity <> 'a'
     ORDER BY has_column_privilege(c.oid, attnum, 'UPDATE') DESC LIMIT 1) AS updatable
  FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = to_regclass($1)`;

const NO_SUCH_INDEX = "42P10";

/** Reads a table's definition, and rejects if rows could not be written to it as asked. */
export async function readLayout(transaction: Transaction, { table, key, version }: Target): Promise<Layout> {
  const shown = tableText(table);
  const [found] = await transaction.rows(LAYOUT, [tableSql(table)]);
  if (!found) {
    throw new PostgresError(
      `There is no table ${shown} in this database. Create it, or check its name: case counts, and a schema is given as "schema.table".`,
      "42P01",
    );
  }
  const layout: Layout = { ...(JSON.parse(found.layout!) as Layout), key, version };
  const names = layout.columns.map(({ name }) => name);
  const unknown = [...key, version].find((name) => name !== null && !names.includes(name));
  if (unknown !== undefined) {
    throw new PostgresError(
      `The table ${shown} has no column "${unknown}" to use as ${unknown === version ? "version" : "key"}. It has ${names.join(", ")}.`,
      "42703",
    );
  }

  // Planning a statement checks its rights and finds its index, and runs nothing.
  const column = quoteName(found.updatable ?? "");
  const upsert = `ON CONFLICT (${key.map(quoteName).join()}) DO UPDATE SET ${column} = excluded.${column}`;
  try {
    await transaction.rows(
      `EXPLAIN INSERT INTO ${tableSql(layout)} DEFAULT VALUES ${key.length > 0 ? upsert : ""}`,
    );
  } catch (error) {
    if (!isServerError(error)) throw error;
    const cures: Record<string, string> = {
      [INSUFFICIENT_PRIVILEGE]: ` Grant this role ${key.length > 0 ? "SELECT, INSERT and UPDATE" : "INSERT"} on it.`,
      [NO_SUCH_INDEX]: ` An upsert needs a primary key or a unique index on exactly (${key.join(", ")}).`,
    };
    throw new PostgresError(
      `Cannot write to the table ${shown}: ${error.message}.${cures[error.code] ?? ""}`,
      error.code,
    );
  }
  return layout;
}
