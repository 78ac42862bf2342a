import type {
  DeadLetterQueue,
  Failure,
  FailureQuery,
  LockOptions,
  RateOptions,
  ReplayFrom,
  SkipCount,
} from "@spillway/core";
import {
  checkFlag,
  checkFrom,
  checkKeys,
  FailureSelection,
  type QueueAccess,
  restartOf,
  underLock,
} from "@spillway/core/internal";
import type { GroupKeys } from "../client/keys.ts";
import { requeuedScript, requeueScript } from "./scripts/requeue.ts";
import type { DeadLetterStore } from "./store.ts";

/** How `requeue` moves dead letters. */
export interface RequeueOptions extends LockOptions {
  /** Forces where each failure starts again. By default, at its entry unless that had fanned out. */
  readonly from?: ReplayFrom | undefined;
  /** Lets their outputs replace rows that exist. */
  readonly overwrite?: boolean | undefined;
  /** Counts what would move, and moves nothing. */
  readonly dryRun?: boolean | undefined;
  /** At most `limit` failures in each `perMs`. */
  readonly rate?: RateOptions | undefined;
  /** Rejects with its reason. What has moved stays moved, and the rest stays dead. */
  readonly signal?: AbortSignal | undefined;
  /** Moves no more, and resolves. */
  readonly stop?: AbortSignal | undefined;
  /** Called after each batch. */
  readonly onProgress?:
    | ((counts: { readonly total: number; readonly requeued: number; readonly skipped: number }) => unknown)
    | undefined;
}

/** What `requeue` did, in counts of failures. */
export interface RequeueResult {
  /** Those that were handed to the group or, in a dry run, would be. */
  readonly requeued: number;
  /** Those that cannot run, and stay dead. */
  readonly skipped: number;
  /** Why, the commonest reason first. */
  readonly skips: readonly SkipCount[];
}

/** What has been requeued and is not yet done. */
export interface Requeued {
  /** Entries that no consumer has committed yet. Failures that run once count as one. */
  readonly waiting: number;
  /** The group's live consumers. One that was killed counts until its lease ends. */
  readonly consumers: number;
}

/** A group's queue, and its job's access to it. */
interface RequeueParts {
  /** By default, only the queue's own lock is taken. */
  readonly access?: QueueAccess;
  readonly queue: Pick<DeadLetterQueue, "read">;
  readonly store: DeadLetterStore;
  readonly keys: GroupKeys;
}

const WITHHELD =
  "Its bytes are withheld, and a consumer cannot read its file. Replay it through its own job.";

/** Moves the dead letters that match a query to their group's replay stream. */
export async function requeue(
  { queue, store, keys, access }: RequeueParts,
  query: FailureQuery | undefined,
  options: RequeueOptions,
): Promise<RequeueResult> {
  const known = ["from", "overwrite", "dryRun", "rate", "signal", "stop"];
  checkKeys("requeue", options, known, ["onProgress", "onWait"]);
  const { from, overwrite, dryRun, rate, signal, stop, onProgress } = options;
  checkFrom(from);
  checkFlag("overwrite", overwrite);
  checkFlag("dryRun", dryRun);
  const selection = new FailureSelection(queue, {
    query,
    signal,
    stop,
    rate: dryRun ? undefined : rate,
    restartOf(failure: Failure) {
      const restart = restartOf(failure, from);
      return "reason" in restart || restart.encoded ? restart : { reason: WITHHELD };
    },
  });
  let requeued = 0;

  async function move(): Promise<void> {
    await selection.survey();
    for await (const batch of selection.batches()) {
      signal?.throwIfAborted();
      if (dryRun) requeued += batch.reduce((sum, { ids }) => sum + ids.length, 0);
      else {
        const args = [
          store.lockToken,
          from ?? "",
          overwrite ? "true" : "",
          ...batch.map(({ ids }) => JSON.stringify(ids)),
        ];
        requeued += Number(await store.run("requeue", requeueScript, args, { keys: [keys.replay] }));
      }
      await onProgress?.({ total: selection.total, requeued, skipped: selection.skips.total });
    }
  }

  if (dryRun) await move();
  else await (access ? access.change(options, move) : underLock(store, options, move));
  return { requeued, skipped: selection.skips.total, skips: selection.skips.list() };
}

export async function requeued(store: DeadLetterStore, { replay, state }: GroupKeys): Promise<Requeued> {
  const [waiting, consumers] = await store.run("read", requeuedScript, [], {
    keys: [replay, state],
    seconds: 5,
  });
  return { waiting: Number(waiting), consumers: Number(consumers) };
}
