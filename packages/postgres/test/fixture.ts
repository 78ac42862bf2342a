import { Pool, type PoolConfig } from "pg";
import { onTestFinished } from "vitest";

/** A pool that lasts until the test ends. */
export function poolFor(connectionString: string, config: PoolConfig = {}): Pool {
  const pool = new Pool({ connectionString, ...config }).on("error", () => {});
  onTestFinished(() => pool.end());
  return pool;
}

/** A pool on a database in which `setUp` has run, and a short way to query it. */
export async function databaseWith(url: string, setUp = "", config: PoolConfig = {}) {
  const pool = poolFor(url, config);
  await pool.query(setUp);
  const rows = async (text: string) => (await pool.query(text)).rows;
  const column = async (text: string) => (await rows(text)).map((row) => Object.values(row)[0]);
  return { url, pool, rows, column };
}

export const range = (count: number, from = 0): number[] =>
  Array.from({ length: count }, (_, at) => from + at);

export const NO_CHANGE = { remove: [], add: [] };
