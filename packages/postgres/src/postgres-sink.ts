import type {
  Ledger,
  LedgerOptions,
  ReceiptSink,
  Refusal,
  ResumableSink,
  WriteOptions,
} from "@spillway/core";
import { withEncoding } from "@spillway/core/adapter";
import { checkKeys } from "@spillway/core/internal";
import type { Pool } from "pg";
import { Database } from "./connection/database.ts";
import { parseTableName } from "./sql.ts";
import { TableSink } from "./table-sink.ts";

/** Options of {@link postgresSink}. */
export interface PostgresSinkOptions<T> {
  /** Yours to end, once the sink is no longer used. */
  readonly pool: Pool;
  /** `table` or `schema.table`, in its exact case. */
  readonly table: string;
  /** Gives an object with a field for each column to set. By default the output is that object. */
  readonly toRow?: ((output: T) => object) | undefined;
  /** The columns of a unique index. With it rows are upserted, and of two with one key the later wins. */
  readonly key?: string | readonly string[] | undefined;
  /** With `key`: a column that is greater in a newer row. An older row then never replaces a newer one. */
  readonly version?: string | undefined;
}

/** A table as the outputs of a job, a run or a Redis consumer. */
export interface PostgresSink<T> extends ResumableSink<T>, ReceiptSink<T> {
  readonly name: string;
  write(batch: readonly T[], options?: WriteOptions): Promise<readonly Refusal[]>;
  ledger(options: LedgerOptions): Promise<Ledger<T>>;
  /** Rejects, naming the cause, if the table is missing or this role may not write to it. */
  checkWritable(): Promise<void>;
}

/**
 * Writes outputs as rows of a table. A row that the table refuses becomes a failure, and the others are stored. In a
 * job or under Redis's `consume`, each row is stored exactly once.
 *
 * @example
 * const job = defineJob({
 *   name: "orders",
 *   source: readRecords("incoming/*.csv"),
 *   pipeline,
 *   outputs: postgresSink({ pool, table: "orders", key: "id", version: "updated_at" }),
 *   deadLetters: postgresDeadLetters({ pool }),
 * });
 */
export function postgresSink<T = unknown>(options: PostgresSinkOptions<T>): PostgresSink<T> {
  checkKeys("postgresSink", options, ["pool", "table", "key", "version"], ["toRow"]);
  const { pool, toRow, version = null } = options;
  const table = parseTableName("postgresSink: table", options.table);
  const key = options.key === undefined ? [] : [options.key].flat();
  if (options.key !== undefined && (key.length === 0 || key.some((name) => typeof name !== "string"))) {
    throw new TypeError("postgresSink: key must be a column's name, or a list of them.");
  }
  if (version !== null && (typeof version !== "string" || key.length === 0 || key.includes(version))) {
    throw new TypeError(
      "postgresSink: version must be a column's name, and needs a key that it is no part of.",
    );
  }
  const sink = new TableSink(Database.of(pool, "postgresSink"), { table, key, version }, toRow);
  const members: PostgresSink<T> = {
    name: sink.name,
    write: (batch, writeOptions) => sink.write(batch, writeOptions),
    checkWritable: () => sink.checkWritable(),
    ledger: (ledgerOptions) => sink.ledger(ledgerOptions),
    writeOnce: (records, conclude, receiptOptions) => sink.writeOnce(records, conclude, receiptOptions),
    forgetBefore: (id, receiptOptions) => sink.forgetBefore(id, receiptOptions),
  };
  return withEncoding(members, sink.encoding);
}
