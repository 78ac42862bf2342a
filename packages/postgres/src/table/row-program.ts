// Stores rows one by one inside the server, and so finds all that are refused in one round trip.
import { quoteName, quoteText, tableSql } from "../sql.ts";
import type { Shape } from "./encode-rows.ts";
import type { Layout } from "./layout.ts";

/** The program's own SQLSTATEs. */
export const DROPPED = "SW001";
export const STALE = "SW002";

/** The errors that a row can be to blame for. Any other ends the transaction. */
export const ROW_CODES = "^(22|23|44|P0|SW|5400[01])";

/** One way to store a row. */
export interface Statement {
  readonly shape: Shape;
  readonly isStale: boolean;
}

/** What the program reports of a row that it could not store. The server's texts are empty where it has none. */
export interface Complaint {
  /** Counts from 1. */
  readonly row: number;
  /** The index of the column whose cell could not be read, if that is the cause. */
  readonly cell: number | null;
  readonly code: string;
  readonly message: string;
  readonly detail: string;
  readonly table: string;
  readonly column: string;
  readonly constraint: string;
}

/** A DO block takes no parameters, so its input and its answer pass through settings of the transaction. */
export const SET_INPUT = `SELECT set_config('spillway.cells', $1, true) IS NULL, set_config('spillway.starts', $2, true) IS NULL,
  set_config('spillway.statements', $3, true) IS NULL`;

/** The prefix keeps the program's variables apart from the table's columns. */
const variable = (index: number): string => `spillway_${index}`;

/**
 * The SQL that stores the rows of `SET_INPUT`, and gives their `complaints` as JSON.
 *
 * Rows go in blocks, since a subtransaction for each would slow the whole server. When a row fails, its block is undone
 * and the rows before it are stored again. A block's length is a quarter of the average run of good rows.
 */
export function rowProgram(layout: Layout, statements: readonly Statement[]): string {
  const used = new Set(statements.flatMap(({ shape }) => shape));
  const body = `
    #variable_conflict use_column
    DECLARE
      cells text[] := current_setting('spillway.cells')::text[];
      starts int[] := current_setting('spillway.starts')::int[];
      statements int[] := current_setting('spillway.statements')::int[];
      total int := cardinality(starts);
      is_refused boolean[] := array_fill(false, ARRAY[total]);
      complaints json[] := '{}';
      block_start int := 1; block_end int; this_row int; this_start int; this_cell int;
      its_detail text; its_table text; its_column text; its_constraint text;
      ${Array.from(used, (index) => `${variable(index)} ${layout.columns[index]!.type};`).join(" ")}
    BEGIN
      WHILE block_start <= total LOOP
        block_end := coalesce(block_end, least(total, block_start + (block_start + 64) / (cardinality(complaints) + 1) / 4));
        BEGIN
          FOR n IN block_start .. block_end LOOP
            CONTINUE WHEN is_refused[n];
            this_row := n;
            this_start := starts[n];
            CASE statements[n] ${statements.map((each, at) => `WHEN ${at} THEN ${storeRow(layout, each)}`).join("\n")}
            END CASE;
          END LOOP;
          block_start := block_end + 1;
          block_end := NULL;
        EXCEPTION WHEN OTHERS THEN
          IF SQLSTATE !~ '${ROW_CODES}${layout.hasRowSecurity ? "|42501" : ""}' THEN RAISE; END IF;
          GET STACKED DIAGNOSTICS its_detail = PG_EXCEPTION_DETAIL, its_table = TABLE_NAME,
            its_column = COLUMN_NAME, its_constraint = CONSTRAINT_NAME;
          complaints := array_append(complaints, json_build_object('row', this_row, 'cell', this_cell, 'code', SQLSTATE,
            'message', SQLERRM, 'detail', its_detail, 'table', its_table, 'column', its_column, 'constraint', its_constraint));
          is_refused[this_row] := true;
          block_end := this_row;
        END;
      END LOOP;
      PERFORM set_config('spillway.complaints', array_to_json(complaints)::text, true);
    END`;
  return `DO ${quoteText(body)}; SELECT current_setting('spillway.complaints') AS complaints`;
}

function storeRow(layout: Layout, { shape, isStale }: Statement): string {
  const { columns, key, version } = layout;
  const given = shape.map((index) => ({ name: columns[index]!.name, value: variable(index) }));
  const names = given.map(({ name }) => quoteName(name));
  const values = given.map(({ value }) => value).join();
  const table = `${tableSql(layout)} AS stored`;
  // An assignment checks a length where a cast would cut.
  const read = shape.map(
    (index, at) => `this_cell := ${index}; ${variable(index)} := cells[this_start + ${at}];`,
  );
  const insert = `${read.join(" ")} this_cell := NULL; INSERT INTO ${table} (${names.join()}) VALUES (${values})`;
  const raise = (code: string): string => `RAISE SQLSTATE '${code}';`;
  if (key.length === 0) return `${insert}; IF NOT FOUND THEN ${raise(DROPPED)} END IF;`;

  const changed = given.filter(({ name }) => !key.includes(name)).map(({ name }) => quoteName(name));
  const storedVersion = version === null ? undefined : `stored.${quoteName(version)}`;
  const isNewer = storedVersion
    ? `WHERE (${storedVersion} ${isStale ? "<" : "<="} excluded.${quoteName(version!)}) IS NOT FALSE`
    : "";
  const action =
    changed.length === 0 || (isStale && !storedVersion)
      ? "NOTHING"
      : `UPDATE SET ${changed.map((name) => `${name} = excluded.${name}`).join()} ${isNewer}`;

  // A row that changed nothing is well if the table holds the same or a newer one.
  const valueOf = (name: string): string => given.find((each) => each.name === name)?.value ?? "NULL";
  const hasKey = `SELECT FROM ${table} WHERE ${key.map((name) => `stored.${quoteName(name)} = ${valueOf(name)}`).join(" AND ")}`;
  const isSame = `ROW(${names.map((name) => `stored.${name}`).join()})::text = ROW(${values})::text`;
  const isOutdated = storedVersion ? `OR ${storedVersion} > ${valueOf(version!)}` : "";
  return `${insert} ON CONFLICT (${key.map(quoteName).join()}) DO ${action};
    IF NOT FOUND THEN IF NOT EXISTS (${hasKey} AND (${isSame} ${isOutdated})) THEN
      ${isStale ? `IF EXISTS (${hasKey}) THEN ${raise(STALE)} END IF;` : ""} ${raise(DROPPED)}
    END IF; END IF;`;
}
