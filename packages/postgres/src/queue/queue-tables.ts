import type { OwnTables } from "../connection/own-tables.ts";
import { tableSql } from "../sql.ts";

/** The tables of the queues that share one name for them, as SQL. */
export interface QueueTables extends OwnTables {
  /** A row for each failure, with its masked text in plain columns. */
  readonly letters: string;
  /** Each failure's whole record, which holds its bytes. Apart, so that the first table is quick to count. */
  readonly records: string;
  readonly origins: string;
  /** A row for each queue. Whoever changes a queue locks its row, so `seq` is the order of commits. */
  readonly queues: string;
}

export function queueTables(schema: string, table: string): QueueTables {
  const names = ["", "_records", "_origins", "_queues"].map((suffix) => table + suffix);
  const [letters, records, origins, queues] = names.map((name) => tableSql({ schema, name })) as [
    string,
    string,
    string,
    string,
  ];
  // Only one index starts with `queue`. Before a table is analysed, the planner takes any such index to be selective.
  const statements = `
    CREATE TABLE ${queues} (
      queue text COLLATE "C" PRIMARY KEY,
      revision bigint NOT NULL DEFAULT 0,
      last_seq bigint NOT NULL DEFAULT 0,
      lock_token text);
    CREATE TABLE ${letters} (
      seq bigint,
      failed_at timestamptz NOT NULL,
      first_failed_at timestamptz NOT NULL,
      key_place bigint,
      attempts bigint NOT NULL,
      record_size int NOT NULL,
      replayable boolean NOT NULL,
      queue text COLLATE "C",
      job text COLLATE "C",
      fingerprint text COLLATE "C" NOT NULL,
      exception_message text NOT NULL,
      id text COLLATE "C" NOT NULL,
      pipeline text COLLATE "C",
      step text COLLATE "C" NOT NULL,
      exception_type text COLLATE "C" NOT NULL,
      key_hash text COLLATE "C",
      key text,
      origin_key text COLLATE "C",
      context jsonb NOT NULL,
      input_element text NOT NULL,
      origin_element text,
      PRIMARY KEY (queue, seq),
      UNIQUE (id, queue));
    CREATE INDEX ON ${letters} (fingerprint, seq);
    CREATE INDEX ON ${letters} (failed_at);
    CREATE INDEX ON ${letters} (job);
    CREATE INDEX ON ${letters} (pipeline);
    CREATE INDEX ON ${letters} (step);
    CREATE INDEX ON ${letters} (exception_type);
    CREATE INDEX ON ${letters} (key_hash, key_place) WHERE key_hash IS NOT NULL;
    CREATE INDEX ON ${letters} (origin_key) WHERE origin_key IS NOT NULL;
    CREATE INDEX ON ${letters} USING gin (context jsonb_path_ops);
    CREATE TABLE ${records} (
      queue text COLLATE "C", seq bigint, PRIMARY KEY (queue, seq),
      record text NOT NULL,
      FOREIGN KEY (queue, seq) REFERENCES ${letters} ON DELETE CASCADE);
    CREATE TABLE ${origins} (
      queue text COLLATE "C", origin_key text COLLATE "C", PRIMARY KEY (queue, origin_key),
      origin_element text,
      origin text NOT NULL)`;
  return { schema, names, statements, letters, records, origins, queues };
}
