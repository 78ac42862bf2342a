import type { Ledger, LedgerOptions, LockOptions, QueueChange } from "../commit/ledger.ts";

/** Ledgers that live as long as the process, for a queue that does. */
export function memoryLedgers(
  newLock: () => (options: LockOptions) => Promise<() => Promise<void>>,
): (options: LedgerOptions) => Promise<Ledger<never>> {
  const states = new Map<string, string>();
  const pending = new Map<string, QueueChange>();
  const locks = new Map<string, ReturnType<typeof newLock>>();
  return async (options) => {
    const { job } = options;
    if (!locks.has(job)) locks.set(job, newLock());
    const close = await locks.get(job)!(options);
    return {
      state: states.get(job),
      others: new Map([...states].filter(([name]) => name !== job)),
      pending: pending.get(job),
      outputsAreGone: false,
      changesQueue: false,
      refusesAtCommit: false,
      encode: () => ({ payload: undefined, size: 0, refusals: [] }),
      async commit(batches, conclude) {
        const checkpoint = await conclude(batches.map(() => []));
        states.set(job, checkpoint.state);
        pending.set(job, checkpoint.change);
      },
      settle: async () => void pending.delete(job),
      close,
    };
  };
}
