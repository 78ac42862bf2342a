import type { DeadLetterQueue, Failure, FailureQuery, QueueAnswers, QueueChange } from "@spillway/core";
import { queryMatcher } from "@spillway/core/adapter";
import { checkKeys } from "@spillway/core/internal";
import type { Pool } from "pg";
import { openLedger } from "./commit/ledger.ts";
import { Database } from "./connection/database.ts";
import { deniedRights } from "./connection/own-tables.ts";
import { sqlAnswers } from "./queue/answers.ts";
import { changeQueue } from "./queue/change-queue.ts";
import { lockQueue } from "./queue/queue-lock.ts";
import { QueueStore, STORE } from "./queue/queue-store.ts";
import { walkLetters } from "./queue/read-letters.ts";
import { parseTableName } from "./sql.ts";

/** Postgres cuts a name at 63 bytes, and the queue's other tables add up to eight to this one. */
const LONGEST_TABLE_NAME = 55;

/** Options of {@link postgresDeadLetters}. */
export interface PostgresDeadLettersOptions {
  /** Yours to end, once the queue is no longer used. */
  readonly pool: Pool;
  /** Keeps this queue apart from others in the same table: `default` by default. */
  readonly name?: string | undefined;
  /** `table` or `schema.table`: `spillway_dead_letters` by default. */
  readonly table?: string | undefined;
}

type Abilities = "name" | "replace" | "lock" | "checkWritable" | "jobLedger" | keyof QueueAnswers;

/** A dead-letter queue in Postgres. */
export type PostgresDeadLetters = DeadLetterQueue & Required<Pick<DeadLetterQueue, Abilities>>;

/**
 * A dead-letter queue in a table that it creates, which several machines can share and people can query in SQL.
 *
 * @example
 * const deadLetters = postgresDeadLetters({ pool });
 * await composer.run({ outputs, failures: deadLetters });
 * console.log(await deadLetters.count({ step: "Price" }));
 */
export function postgresDeadLetters(options: PostgresDeadLettersOptions): PostgresDeadLetters {
  checkKeys("postgresDeadLetters", options, ["pool", "name", "table"]);
  const { pool, name = "default" } = options;
  const table = parseTableName("postgresDeadLetters: table", options.table ?? "spillway_dead_letters");
  if (Buffer.byteLength(table.name) > LONGEST_TABLE_NAME) {
    throw new RangeError(
      `postgresDeadLetters: the table's name may take ${LONGEST_TABLE_NAME} bytes at most.`,
    );
  }
  if (typeof name !== "string" || !/^[^\0]{1,200}$/.test(name)) {
    throw new TypeError("postgresDeadLetters: name must be a text of 1 to 200 characters.");
  }
  const store = new QueueStore(Database.of(pool, "postgresDeadLetters"), table, name);

  async function replace(change: QueueChange): Promise<void> {
    if (change.remove.length + change.add.length === 0) return;
    await store.write((transaction, tables) => changeQueue(transaction, tables, name, change));
  }

  const plain: DeadLetterQueue = {
    write: (add) => replace({ remove: [], add }),
    remove: (remove) => replace({ remove, add: [] }),
    async *read(query: FailureQuery = {}): AsyncGenerator<Failure, void> {
      queryMatcher(query);
      let room = query.limit ?? Infinity;
      if (room === 0) return;
      for await (const { failure } of walkLetters(store, query, { order: "oldest", expected: room })) {
        yield failure;
        if (--room === 0) return;
      }
    },
  };

  const queue: PostgresDeadLetters = {
    ...plain,
    ...sqlAnswers(store, plain),
    name: `postgres:${table.name}/${name}`,
    replace,
    lock: (lockOptions = {}) => lockQueue(store, lockOptions),
    checkWritable: () =>
      store.write(async (transaction, tables) => {
        const denied = await deniedRights(transaction, tables);
        if (denied) throw denied;
        // It changes nothing, and a standby refuses it.
        await transaction.change(`DELETE FROM ${tables.queues} WHERE false`);
      }),
    async jobLedger(ledgerOptions) {
      const { schema } = await store.tables({ ...ledgerOptions, purpose: `open ${store.subject}` });
      const encode = () => ({ payload: { parts: [], stale: undefined }, size: 0, refusals: [] });
      return openLedger(
        { database: store.database, schema, target: `${table.name}/${name}`, encode },
        ledgerOptions,
      );
    },
  };
  return Object.assign(queue, { [STORE]: store });
}
