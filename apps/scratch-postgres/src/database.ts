import { randomBytes } from "node:crypto";
import { Client } from "pg";
import { startPostgres } from "./server.ts";

/** A place for tables that are thrown away. */
export interface ScratchDatabase {
  readonly url: string;
  /** Deletes it, with all that it holds. */
  stop(): Promise<void>;
}

async function execute(connectionString: string, statement: string): Promise<void> {
  const client = new Client({ connectionString });
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}

/** Makes an empty schema, and gives a URL whose connections see only that one. */
export async function newSchema(url: string): Promise<ScratchDatabase> {
  const schema = `spillway_${randomBytes(6).toString("hex")}`;
  await execute(url, `CREATE SCHEMA ${schema}`);
  const inSchema = new URL(url);
  inSchema.searchParams.set("options", `-csearch_path=${schema}`);
  return { url: inSchema.href, stop: () => execute(url, `DROP SCHEMA ${schema} CASCADE`) };
}

/** A new schema at `DATABASE_URL` or, without that, a server of its own. */
export function openDatabase(): Promise<ScratchDatabase> {
  // Without fsync a commit still survives the server's death, though not the machine's.
  return process.env.DATABASE_URL ? newSchema(process.env.DATABASE_URL) : startPostgres({ fsync: "off" });
}
