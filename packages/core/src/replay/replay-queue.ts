import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { ReplayFrom } from "../dead-letters/restart.ts";
import { underLock } from "../dead-letters/under-lock.ts";
import { checkFlag, checkKeys } from "../engine/check-option.ts";
import type { Plan } from "../engine/plan.ts";
import type { RateOptions } from "../engine/rate-limiter.ts";
import type { Sink } from "../engine/sink.ts";
import type { AbortOptions } from "../session/endings.ts";
import { checkSink, checkWritable, type FailureSinks, failureSinkList } from "../session/sinks.ts";
import { Replay } from "./replay.ts";
import type { ReplayProgress, ReplayResult } from "./result.ts";

/** Options of `replay`. */
export interface ReplayOptions<T> extends AbortOptions {
  /** Where the outputs go. Only a dry run can do without. */
  readonly outputs?: Sink<T> | undefined;
  /** Sinks that get new failures besides the queue. */
  readonly failures?: FailureSinks | undefined;
  readonly query?: FailureQuery | undefined;
  /** Forces where each failure starts. `"origin"` repeats the outputs of siblings that had succeeded. */
  readonly from?: ReplayFrom | undefined;
  /** Calls no step and changes nothing. */
  readonly dryRun?: boolean | undefined;
  /** Lets replayed outputs replace rows that exist, in a sink that upserts. */
  readonly overwrite?: boolean | undefined;
  /** Limits how fast failures are sent in. */
  readonly rate?: RateOptions | undefined;
  /** Ends the replay gently: it settles the failures that it has begun, and resolves. */
  readonly stop?: AbortSignal | undefined;
  readonly onProgress?: ((progress: ReplayProgress) => unknown) | undefined;
}

/** A composer's replay: one pass into plain sinks, with no memory. */
export async function replay<T>(
  plan: Plan,
  queue: DeadLetterQueue,
  options: ReplayOptions<T>,
  source: unknown,
): Promise<ReplayResult> {
  const keys = ["outputs", "failures", "query", "from", "dryRun", "overwrite", "rate", "signal", "stop"];
  checkKeys("replay", options, keys, ["onProgress"]);
  const { outputs, dryRun } = options;
  checkFlag("dryRun", dryRun);
  if (typeof queue?.read !== "function") {
    throw new TypeError(
      "replay takes a dead-letter queue. For an array of failures, use memoryDeadLetters(failures).",
    );
  }
  if (!dryRun) checkSink("outputs", outputs);
  const failures = failureSinkList(options.failures, false).filter((sink) => sink !== queue);
  const pass = new Replay<T>(plan, queue, () => source, dryRun ? { ...options, rate: undefined } : options);
  options.signal?.throwIfAborted();
  if (dryRun) {
    const { replayable } = await pass.dryRun();
    return { ...pass.result, replayable };
  }
  await checkWritable([outputs, queue, ...failures]);
  await underLock(queue, options, (confirm) => pass.run({ outputs, failures, confirm }));
  return pass.result;
}
