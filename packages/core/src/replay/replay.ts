import { type CommitParts, Committer } from "../commit/committer.ts";
import type { LockOptions, QueueChange } from "../commit/ledger.ts";
import { factsOf } from "../dead-letters/failure-facts.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { CauseTally, type FailureGroup } from "../dead-letters/summarize.ts";
import { hasDefaultBytes, type Plan } from "../engine/plan.ts";
import type { RecorderOptions } from "../engine/recorder.ts";
import { anyOf } from "../engine/signals.ts";
import type { Failure } from "../failure/failure.ts";
import { mayBeOvertaken } from "../keys/chains.ts";
import type { Results } from "../session/results.ts";
import { Session, type SessionOptions } from "../session/session.ts";
import { type Rerun, type RerunOptions, Reruns } from "./reruns.ts";
import type { ReplayProgress, ReplayResult } from "./result.ts";
import { type Settlement, settle } from "./settle.ts";

/** Options of a {@link Replay}. */
export interface ReplaySettings extends RerunOptions, RecorderOptions, Pick<LockOptions, "onWait"> {
  /** Lets outputs replace data that may be newer. */
  readonly overwrite?: boolean | undefined;
  readonly onProgress?: ((progress: ReplayProgress) => unknown) | undefined;
}

/** Where a replay's results go, besides its queue. */
export type ReplayParts<T> = Pick<
  CommitParts<T, Rerun, QueueChange>,
  "outputs" | "ledger" | "queueLedger" | "failures" | "confirm" | "stateAfter"
>;

/** The session in which failures run again. They keep bytes for the next replay, and no failure limit applies. */
export function replaySession<T>(
  plan: Plan,
  options: Pick<SessionOptions, "job" | "warn" | "keyStore">,
): Session<T> {
  const bytes = hasDefaultBytes(plan) ? "default" : "always";
  return new Session<T>({ ...plan, failureLimit: undefined }, { ...options, bytes, replaysInOrder: true });
}

/** One replay of a queue. The caller holds its lock. */
export class Replay<T> {
  readonly counts = { fixed: 0, failedAgain: 0, outputs: 0, filtered: 0 };
  readonly #plan: Plan;
  readonly #queue: DeadLetterQueue;
  readonly #settings: ReplaySettings;
  readonly #reruns: Reruns;
  readonly #causes = new CauseTally<Failure>();

  constructor(plan: Plan, queue: DeadLetterQueue, source: () => unknown, settings: ReplaySettings) {
    this.#plan = plan;
    this.#queue = queue;
    this.#settings = settings;
    this.#reruns = new Reruns(plan, queue, source, settings);
  }

  get result(): ReplayResult {
    const { skips } = this.#reruns.selection;
    const { fixed, failedAgain } = this.counts;
    return { fixed, failedAgain, skipped: skips.total, skips: skips.list() };
  }

  /** The causes of those that failed again. */
  get causes(): readonly FailureGroup[] {
    return this.#causes.groups((failure) => failure.withoutEncodedElements());
  }

  /** Gives how many would run, and how many of them would go through each step. */
  async dryRun(): Promise<{ replayable: number; steps: { name: string; count: number }[] }> {
    await this.#reruns.selection.survey();
    const steps = this.#plan.steps.map(({ name }) => ({ name, count: 0 }));
    let replayable = 0;
    for await (const batch of this.#reruns.batches()) {
      for (const { ids, startsAt } of batch) {
        replayable += ids.length;
        for (const step of steps.slice(startsAt)) step.count += ids.length;
      }
    }
    await this.#report();
    return { replayable, steps: steps.filter(({ count }) => count > 0) };
  }

  async run(parts: ReplayParts<T>): Promise<void> {
    const { signal, stop, overwrite, job, warn } = this.#settings;
    const session = replaySession<T>(this.#plan, {
      job,
      warn,
      keyStore: this.#queue,
    });
    const committer = new Committer<T, Rerun, Settlement>(session, {
      ...parts,
      queue: this.#queue,
      isStale: ({ replaces }) => !overwrite && mayBeOvertaken(replaces),
      summarize: settle,
      committed: (settlements) => {
        for (const settlement of settlements) this.#count(settlement);
        return this.#report();
      },
    });
    const options = {
      store: (results: Results<T, Rerun>) => committer.store(results),
      stop,
      signal: anyOf(signal, committer.broken),
    };
    await this.#reruns.selection.survey();
    // Whoever was told of a wait would otherwise hear nothing of its end before the first commit.
    if (this.#settings.onWait) await this.#report();
    await session.within(signal, () =>
      session.run<Rerun>(this.#reruns, options).finally(() => committer.finish()),
    );
    await this.#report();
  }

  #count(settlement: Settlement): void {
    for (const name of ["fixed", "failedAgain", "outputs", "filtered"] as const)
      this.counts[name] += settlement[name];
    for (const failure of settlement.failures) this.#causes.add(factsOf(failure), failure);
    for (const { record, reason } of settlement.declined) {
      this.#reruns.selection.skip({ failure: record.replaces, ids: record.ids }, reason);
    }
  }

  #report(): unknown {
    const { total, skips } = this.#reruns.selection;
    const { fixed, failedAgain } = this.counts;
    return this.#settings.onProgress?.({ total, fixed, failedAgain, skipped: skips.total });
  }
}
