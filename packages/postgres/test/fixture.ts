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

/** Refusals as `index: code`. */
export const codesOf = (refusals): string[] => refusals.map(({ index, error }) => `${index}: ${error.code}`);

export async function readAll(queue, query?) {
  const failures = [];
  for await (const failure of queue.read(query)) failures.push(failure);
  return failures;
}

/** A source with ids and positions, which gives `size` values at a time. */
export function sourceOf(values: readonly unknown[], size = 100) {
  return {
    *batches({ from = 0 } = {}) {
      for (let start = from; start < values.length; start += size) {
        yield values
          .slice(start, start + size)
          .map((value, at) => ({ value, id: `${start + at}`, position: start + at + 1 }));
      }
    },
  };
}
