import { PostgresError } from "../postgres-error.ts";
import { quoteText } from "../sql.ts";
import type { Transaction } from "./transaction.ts";

const FORMAT = 1;
/** Keeps concurrent starts apart: `CREATE TABLE IF NOT EXISTS` does not. */
const CREATION_LOCK = 0x5350_494c_4c57;

export const INSUFFICIENT_PRIVILEGE = "42501";

/** Tables that Spillway creates together. The comment of each gives its format. */
export interface OwnTables {
  readonly schema: string;
  readonly names: readonly string[];
  readonly statements: string;
}

interface Found {
  readonly name: string;
  readonly isThere: string;
  readonly comment: string | null;
  readonly mayChange: string | null;
  readonly mayCreate: string | null;
}

function find(transaction: Transaction, { schema, names }: OwnTables): Promise<Found[]> {
  // Read from the catalogue itself, since a cache of it may not yet show what another process has just created.
  return transaction.rows<Found>(
    `SELECT format('%I.%I', $1::text, name) AS name, c.oid IS NOT NULL AS "isThere",
       obj_description(c.oid, 'pg_class') AS comment, has_schema_privilege(n.oid, 'CREATE') AS "mayCreate",
       (SELECT bool_and(has_table_privilege(c.oid, "right")) FROM unnest('{SELECT,INSERT,UPDATE,DELETE}'::text[]) "right")
         AND has_schema_privilege(n.oid, 'USAGE') AS "mayChange"
     FROM unnest($2::text[]) name
     LEFT JOIN pg_namespace n ON nspname = $1::text LEFT JOIN pg_class c ON relnamespace = n.oid AND relname = name`,
    [schema, names],
  );
}

const isThere = (table: Found): boolean => table.isThere === "t";
const namesOf = (tables: readonly Found[]): string => tables.map(({ name }) => name).join(", ");

/** Creates the tables if they are missing, and rejects if they are not in a format that this version knows. */
export async function ensureTables(transaction: Transaction, tables: OwnTables): Promise<void> {
  let found = await find(transaction, tables);
  if (!found.some(isThere)) {
    if (found[0]!.mayCreate === "f") {
      throw new PostgresError(
        `This role may not create the tables ${namesOf(found)}. Grant it CREATE on the schema, or run once as a role that has that, and then grant SELECT, INSERT, UPDATE and DELETE on them.`,
        INSUFFICIENT_PRIVILEGE,
      );
    }
    await transaction.rows(`SELECT pg_advisory_xact_lock(${CREATION_LOCK})`);
    found = await find(transaction, tables);
  }
  if (!found.some(isThere)) {
    const comments = found.map(
      ({ name }) => `COMMENT ON TABLE ${name} IS ${quoteText(`Spillway format ${FORMAT}`)}`,
    );
    await transaction.rows([tables.statements, ...comments].join(";"));
    return;
  }
  for (const { name, comment } of found) {
    const format = Number(/^Spillway format (\d+)/.exec(comment ?? "")?.[1] ?? FORMAT);
    if (format > FORMAT) {
      throw new PostgresError(
        `The table ${name} has format ${format}, and this Spillway knows only format ${FORMAT}. Upgrade @spillway/postgres.`,
      );
    }
  }
  if (!found.every(isThere)) {
    throw new PostgresError(
      `Found ${namesOf(found.filter(isThere))} without ${namesOf(found.filter((table) => !isThere(table)))}, though Spillway creates them together. If the table is your own, choose another name. Otherwise restore what is missing, or drop the rest to start anew.`,
    );
  }
}

/** Says which rights are missing to change the tables, if any are. */
export async function deniedRights(
  transaction: Transaction,
  tables: OwnTables,
): Promise<PostgresError | undefined> {
  const denied = (await find(transaction, tables)).filter(({ mayChange }) => mayChange !== "t");
  if (denied.length === 0) return undefined;
  const message = `This role may not change ${namesOf(denied)}. Grant it SELECT, INSERT, UPDATE and DELETE there.`;
  return new PostgresError(message, INSUFFICIENT_PRIVILEGE);
}
