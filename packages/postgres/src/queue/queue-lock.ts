import { randomUUID } from "node:crypto";
import type { LockOptions, Unlock } from "@spillway/core";
import { AdvisoryLock } from "../connection/advisory-lock.ts";
import type { QueueStore } from "./queue-store.ts";

/** Takes a queue's lock. Each holder leaves its token, so one that comes back after an outage knows if it was replaced. */
export async function lockQueue(store: QueueStore, { signal, onWait }: LockOptions): Promise<Unlock> {
  const { database, name } = store;
  const patience = { purpose: `lock ${store.subject}`, signal };
  const { schema, names, queues } = await store.tables(patience);
  const lock = new AdvisoryLock(database, `the queue "${name}" in ${schema}.${names[0]}`);
  const token = randomUUID();
  await lock.acquire(patience, onWait);
  try {
    await database.write(patience, async (transaction) => {
      await lock.keep();
      await transaction.change(
        `INSERT INTO ${queues} (queue, lock_token) VALUES ($1, $2) ON CONFLICT (queue) DO UPDATE SET lock_token = $2`,
        [name, token],
      );
    });
  } catch (error) {
    await lock.release();
    throw error;
  }
  const confirm = (): Promise<void> =>
    database.read(patience, async (transaction) => {
      await lock.confirm();
      const [row] = await transaction.rows(`SELECT lock_token FROM ${queues} WHERE queue = $1`, [name]);
      if (row?.lock_token !== token) throw lock.lost();
    });
  return Object.assign(() => lock.release(), { confirm });
}
