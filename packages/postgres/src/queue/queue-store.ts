import type { QueueChange } from "@spillway/core";
import type { Database, Patience } from "../connection/database.ts";
import { deniedRights, ensureTables } from "../connection/own-tables.ts";
import type { Transaction } from "../connection/transaction.ts";
import { PostgresError } from "../postgres-error.ts";
import { Remembered } from "../remembered.ts";
import { type TableName, tableText } from "../sql.ts";
import { changeQueue } from "./change-queue.ts";
import { type QueueTables, queueTables } from "./queue-tables.ts";

/** The member by which a ledger knows a queue of this package. */
export const STORE: unique symbol = Symbol("store");

/** Changes a queue inside someone else's transaction. */
export type QueueChanger = (transaction: Transaction, change: QueueChange) => Promise<void>;

/** One queue in its database. Its tables are created when they are first needed. */
export class QueueStore {
  readonly database: Database;
  readonly name: string;
  /** As a message shows it. */
  readonly subject: string;
  readonly #table: TableName;
  readonly #tables = new Remembered<QueueTables>();

  constructor(database: Database, table: TableName, name: string) {
    this.database = database;
    this.name = name;
    this.subject = `the queue "${name}" in ${tableText(table)}`;
    this.#table = table;
  }

  tables(patience: Patience): Promise<QueueTables> {
    return this.#tables.get(() =>
      this.database.read(patience, async (transaction) => {
        const tables = queueTables(
          this.#table.schema ?? (await this.#findSchema(transaction)),
          this.#table.name,
        );
        await ensureTables(transaction, tables);
        return tables;
      }),
    );
  }

  async read<T>(
    work: (transaction: Transaction, tables: QueueTables) => Promise<T>,
    giveUpMs?: number,
  ): Promise<T> {
    const patience = { purpose: `read ${this.subject}`, giveUpMs };
    const tables = await this.tables(patience);
    return this.database.read(patience, (transaction) => work(transaction, tables));
  }

  async write<T>(work: (transaction: Transaction, tables: QueueTables) => Promise<T>): Promise<T> {
    const patience = { purpose: `write to ${this.subject}` };
    const tables = await this.tables(patience);
    return this.database.write(patience, (transaction) => work(transaction, tables));
  }

  /** That in which the search path finds the table, or else that in which it would create one. */
  async #findSchema(transaction: Transaction): Promise<string> {
    const [row] = await transaction.rows(
      `SELECT coalesce((SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
         WHERE c.oid = to_regclass(quote_ident($1))), current_schema()) AS schema`,
      [this.#table.name],
    );
    if (row!.schema) return row!.schema;
    throw new PostgresError(
      `The search path has no schema for ${this.subject}. Give its table as "schema.table".`,
      "3F000",
    );
  }
}

/** The means to change `queue` in a transaction of `database`, if it is there and that role may. */
export async function changerIn(
  database: Database,
  queue: object,
  patience: Patience,
): Promise<QueueChanger | undefined> {
  const store = (queue as { [STORE]?: QueueStore })[STORE];
  if (!store || !(await database.isSameAs(store.database, patience))) return undefined;
  const tables = await store.tables(patience);
  if (await database.read(patience, (transaction) => deniedRights(transaction, tables))) return undefined;
  return (transaction, change) => changeQueue(transaction, tables, store.name, change);
}
