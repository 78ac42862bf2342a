import { ledgerContract, queueContract, sinkContract } from "@spillway/core/testing";
import { describe, test } from "vitest";
import { describeWithPostgres } from "../../../test-support/postgres.ts";
import { postgresDeadLetters, postgresSink } from "../src/index.ts";
import { databaseWith, poolFor } from "./fixture.ts";

// Each pool has one connection, so whatever holds two at once hangs here.
describeWithPostgres("contracts", (newUrl) => {
  const suite = (name, cases) =>
    describe(name, () => {
      for (const each of cases) test(each.name, each.run);
    });

  async function table(options = {}) {
    const definition = "CREATE TABLE items (place serial, id int UNIQUE CHECK (id >= 0))";
    const { pool, rows } = await databaseWith(await newUrl(), definition, { max: 1 });
    const sink = postgresSink({ pool, table: "items", ...options });
    const outputs = {
      item: (id) => ({ id }),
      stored: () => rows("SELECT id FROM items ORDER BY place"),
      unstorable: { id: -1 },
    };
    return { pool, sink, ledger: (options) => sink.ledger(options), outputs, ...outputs };
  }
  const queue = async () => postgresDeadLetters({ pool: poolFor(await newUrl(), { max: 1 }) });

  suite("the queue", queueContract(queue));
  suite("inserts", sinkContract(table));
  suite(
    "upserts",
    sinkContract(() => table({ key: "id" })),
  );
  suite("a table's ledger, with a queue elsewhere", ledgerContract(table));
  suite(
    "a table's ledger, with a queue beside it",
    ledgerContract(async () => {
      const subject = await table();
      return { ...subject, queue: postgresDeadLetters({ pool: subject.pool }) };
    }),
  );
  suite(
    "a queue's ledger",
    ledgerContract(async () => {
      const own = await queue();
      return { queue: own, ledger: (options) => own.jobLedger(options) };
    }),
  );
});
