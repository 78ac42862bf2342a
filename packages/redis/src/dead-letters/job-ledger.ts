import { randomUUID } from "node:crypto";
import type { EncodedOutputs, Ledger, LedgerOptions } from "@spillway/core";
import { type Argument, isClosed } from "../client/client.ts";
import { retryDelayMs } from "../client/persist.ts";
import type { RedisError } from "../client/redis-error.ts";
import {
  type EncodedOutput,
  encodeOutputs,
  outputArguments,
  type OutputStream,
  outputSize,
} from "../output-fields.ts";
import { keyBeside } from "../client/keys.ts";
import { unlessAborted, wait } from "../wait.ts";
import { changeArguments, letterEncoder } from "./letters.ts";
import { takeLock } from "./lock.ts";
import { jobCommitScript, lastJobCommitScript } from "./scripts/change.ts";
import type { DeadLetterStore } from "./store.ts";

/** After this long without Redis a job stops, ready to go on. */
const OUTAGE_MS = 15 * 60_000;
/** A commit that is not answered in this time is reported as waiting. */
const SILENCE_SECONDS = 5;

/** A job's position, its change to a queue and its outputs to a stream in that queue's slot, in one script. */
export async function openJobLedger<T>(
  store: DeadLetterStore,
  options: LedgerOptions,
  output?: OutputStream<T>,
): Promise<Ledger<T>> {
  const { job } = options;
  const lockKey = keyBeside(store.redis, store.keys.lock, `job:${job}`);
  const keys = output ? [lockKey, output.stream] : [lockKey];
  const lock = await takeLock(store.redis, lockKey, `the job "${job}"`, options);
  const [storedCommit, storedState] = await store
    .run("read the jobs of", lastJobCommitScript, [job], { keys })
    .catch(async (error: unknown) => {
      await lock.release();
      throw error;
    });
  let lastCommit = storedCommit ?? "";

  return {
    state: storedState ?? undefined,
    // Jobs that share a queue do not share an output.
    others: new Map(),
    pending: undefined,
    outputsAreGone: false,
    changesQueue: true,
    refusesAtCommit: false,

    encode(outputs): EncodedOutputs {
      const { encoded, refusals } = encodeOutputs(output ? outputs : [], output?.toFields);
      return { payload: encoded, size: encoded.reduce((sum, one) => sum + outputSize(one), 0), refusals };
    },

    async commit(batches, conclude) {
      const { state, change } = await conclude(batches.map(() => []));
      const outputs = batches.flatMap(({ payload }) => payload as EncodedOutput[]);
      const commit = randomUUID();
      const args = ([store.lockToken, lock.token, job, lastCommit, commit, state] as Argument[]).concat(
        changeArguments(change.remove, change.add.map(letterEncoder())),
        outputArguments(outputs),
      );
      const evenWhenFull = outputs.length + change.add.length === 0;
      await outlastOutage(store, options, () =>
        store.run(`commit the job "${job}" to`, jobCommitScript, args, { keys, evenWhenFull }),
      );
      lastCommit = commit;
    },

    settle: async () => {},
    close: lock.release,
  };
}

/** Repeats a call that is safe to repeat until Redis is back. */
async function outlastOutage(
  { redis }: DeadLetterStore,
  { signal, onOutage }: LedgerOptions,
  call: () => Promise<unknown>,
): Promise<void> {
  const giveUpAt = performance.now() + OUTAGE_MS;
  const giveUp = new AbortController();
  let hasReported = false;
  const report = (reason: string): void => {
    hasReported = true;
    onOutage?.(reason);
  };
  // A client keeps quiet about an outage for a minute or more. `signal` ends only such a wait, never a healthy commit.
  const watch = setInterval(() => {
    if (signal?.aborted) giveUp.abort(signal.reason);
    else if (!hasReported) report("Redis does not answer. Check that it is running and can be reached.");
  }, 1000 * SILENCE_SECONDS);
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        await unlessAborted(call(), giveUp.signal);
        return;
      } catch (error) {
        if (!(error as RedisError | undefined)?.retryable || isClosed(redis) || performance.now() > giveUpAt)
          throw error;
        report((error as Error).message);
        await wait(retryDelayMs(attempt), signal);
        signal?.throwIfAborted();
      }
    }
  } finally {
    clearInterval(watch);
    if (hasReported) onOutage?.(undefined);
  }
}
