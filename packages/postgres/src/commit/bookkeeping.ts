import { deniedRights, ensureTables, type OwnTables } from "../connection/own-tables.ts";
import type { Transaction } from "../connection/transaction.ts";
import { tableSql } from "../sql.ts";

/** The tables in which commits are recorded, as SQL. They lie in the schema of what is written. */
export interface Bookkeeping {
  readonly jobs: string;
  readonly receipts: string;
  readonly scopes: string;
}

const NAMES = ["spillway_jobs", "spillway_receipts", "spillway_receipt_scopes"];

/** Creates the tables if need be, and rejects if this role cannot use them. */
export async function openBookkeeping(transaction: Transaction, schema: string): Promise<Bookkeeping> {
  const [jobs, receipts, scopes] = NAMES.map((name) => tableSql({ schema, name })) as [
    string,
    string,
    string,
  ];
  const statements = `
    CREATE TABLE ${jobs} (
      target text, job text, PRIMARY KEY (target, job),
      token text NOT NULL,
      state text,
      pending text,
      has_outputs boolean NOT NULL DEFAULT false,
      rules_met text,
      committed_at timestamptz);
    CREATE TABLE ${scopes} (
      scope int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
      target text NOT NULL, name text NOT NULL, UNIQUE (target, name),
      forgotten_before text COLLATE "C" NOT NULL DEFAULT '',
      rules_met text);
    CREATE TABLE ${receipts} (
      scope int, id text COLLATE "C", PRIMARY KEY (scope, id),
      note text NOT NULL DEFAULT '')`;
  const tables: OwnTables = { schema, names: NAMES, statements };
  await ensureTables(transaction, tables);
  const denied = await deniedRights(transaction, tables);
  if (denied) throw denied;
  return { jobs, receipts, scopes };
}
