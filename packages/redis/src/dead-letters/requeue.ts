import type { Failure, FailureQuery, RateOptions, ReplayFrom, SkipCount } from "@spillway/core";
import { checkKeys, RateLimiter, restartOf, runKey, SharedRuns, SkipCounter } from "@spillway/core/internal";
import { MAX_BATCH_BYTES, MAX_BATCH_ITEMS } from "../client/batches.ts";
import type { GroupKeys } from "../client/keys.ts";
import type { LetterIndex } from "./letter-index.ts";
import { requeuedScript, requeueScript } from "./scripts/requeue.ts";
import type { DeadLetterStore } from "./store.ts";

/** How `requeue` moves dead letters. */
export interface RequeueOptions {
  /** Forces where each failure starts again. By default, at its entry unless that had fanned out. */
  readonly from?: ReplayFrom | undefined;
  /** Counts what would move, and moves nothing. */
  readonly dryRun?: boolean | undefined;
  /** At most `limit` failures in each `perMs`. */
  readonly rate?: RateOptions | undefined;
  /** Rejects with its reason. What has moved stays moved, and the rest stays dead. */
  readonly signal?: AbortSignal | undefined;
  /** Called after each batch. */
  readonly onProgress?:
    | ((counts: { readonly requeued: number; readonly skipped: number }) => void)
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

/** Dead letters that run once, as one entry of the replay stream. */
interface Move {
  readonly ids: string[];
  readonly size: number;
}

/** Moves the dead letters that match a query to their group's replay stream. */
export async function requeue(
  store: DeadLetterStore,
  index: LetterIndex,
  keys: GroupKeys,
  query: FailureQuery | undefined,
  options: RequeueOptions,
): Promise<RequeueResult> {
  checkKeys("requeue", options, ["from", "dryRun", "rate", "signal"], ["onProgress"]);
  const { from, dryRun, rate, signal, onProgress } = options;
  if (![undefined, "origin", "step"].includes(from)) throw new TypeError('from must be "origin" or "step".');
  const limiter = rate && new RateLimiter("rate", rate);
  const skips = new SkipCounter();
  let requeued = 0;
  const send = async (batch: readonly Move[]): Promise<number> => {
    const moves = batch.map(({ ids }) => JSON.stringify(ids));
    const args = [store.lockToken, from ?? "", ...moves];
    return Number(await store.run("requeue", requeueScript, args, { keys: [keys.replay] }));
  };

  const release = dryRun ? undefined : await store.lock({ signal });
  try {
    const maxCount = Math.min(rate?.limit ?? Infinity, MAX_BATCH_ITEMS);
    for await (const { batch, count } of inBatches(movesOf(index, query, options, skips), maxCount)) {
      if (limiter && !dryRun) for (const _ of batch) await limiter.turn(signal);
      signal?.throwIfAborted();
      requeued += dryRun ? count : await send(batch);
      onProgress?.({ requeued, skipped: skips.total });
    }
  } finally {
    await release?.();
  }
  return { requeued, skipped: skips.total, skips: skips.list() };
}

async function* movesOf(
  index: LetterIndex,
  query: FailureQuery | undefined,
  { from, signal }: RequeueOptions,
  skips: SkipCounter,
): AsyncGenerator<Move, void> {
  // Failures that restart from one origin must run once, and can lie anywhere in the stream.
  const runs = new SharedRuns();
  let total = 0;
  for await (const failure of index.read(query)) {
    signal?.throwIfAborted();
    total++;
    runs.note(runKey(failure, restartOf(failure, from)), failure.id);
  }
  for await (const failure of index.read({ ...query, limit: total })) {
    signal?.throwIfAborted();
    const restart = restartOf(failure, from);
    const ids = runs.claim(runKey(failure, restart), failure.id);
    if (ids.length === 0) continue;
    if ("reason" in restart) skips.add(restart.reason, ids.length);
    else yield { ids, size: sizeOf(failure) * ids.length };
  }
}

async function* inBatches(
  moves: AsyncIterable<Move>,
  maxCount: number,
): AsyncGenerator<{ batch: Move[]; count: number }, void> {
  let next = { batch: [] as Move[], count: 0, size: 0 };
  for await (const move of moves) {
    next.batch.push(move);
    next.count += move.ids.length;
    next.size += move.size;
    if (next.count < maxCount && next.size < MAX_BATCH_BYTES) continue;
    yield next;
    next = { batch: [], count: 0, size: 0 };
  }
  if (next.count > 0) yield next;
}

/** About how many bytes a failure's entry takes. */
function sizeOf({
  stackTrace,
  inputElement,
  inputElementBytes,
  originElementBytes,
  fannedOut,
}: Failure): number {
  const origin = fannedOut ? 0 : (originElementBytes?.length ?? 0);
  return stackTrace.length + inputElement.length + (inputElementBytes?.length ?? 0) + origin;
}

/** What has been requeued and is not yet done. */
export interface Requeued {
  /** Entries that no consumer has committed yet. Failures that run once count as one. */
  readonly waiting: number;
  /** The group's live consumers. One that was killed counts until its lease ends. */
  readonly consumers: number;
}

export async function requeued(store: DeadLetterStore, { replay, state }: GroupKeys): Promise<Requeued> {
  const [waiting, consumers] = await store.run("read", requeuedScript, [], {
    keys: [replay, state],
    seconds: 5,
  });
  return { waiting: Number(waiting), consumers: Number(consumers) };
}
