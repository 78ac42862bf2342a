import { guarded } from "../engine/deferred.ts";
import type { StepStats, Totals } from "../engine/stats.ts";
import type { JobProgress, JobRunOptions, JobStats } from "./job.ts";

/** What only the run itself can tell, and is asked for at each report. */
interface Outlook extends Pick<JobProgress, "resumed" | "resumable" | "share"> {
  readonly steps: readonly StepStats[];
}

/** Counts what a run has committed, and tells its caller how it is going. */
export class Progress {
  readonly committed: Totals = { elements: 0, outputs: 0, filtered: 0, failures: 0 };
  readonly #options: JobRunOptions;
  readonly #outlook: () => Outlook;
  #storeOutage: string | undefined;
  #pause: string | undefined;

  constructor(options: JobRunOptions, outlook: () => Outlook) {
    this.#options = options;
    this.#outlook = outlook;
  }

  get stats(): JobStats {
    const { steps, resumed } = this.#outlook();
    return { ...this.committed, steps, resumed };
  }

  /** Gives what `onProgress` does, for the caller to wait on. */
  report(): unknown {
    const reason = this.#storeOutage ?? this.#pause;
    const state = this.#storeOutage !== undefined ? "waiting" : reason !== undefined ? "paused" : "running";
    return this.#options.onProgress?.({ ...this.committed, ...this.#outlook(), state, reason });
  }

  noteCommit(batches: readonly Totals[]): unknown {
    for (const batch of batches) {
      for (const name of ["elements", "outputs", "filtered", "failures"] as const)
        this.committed[name] += batch[name];
    }
    return this.report();
  }

  readonly noteStoreOutage = (reason: string | undefined): void => {
    this.#storeOutage = reason;
    guarded(() => this.report(), undefined);
  };

  readonly notePause = (reason: string | undefined): void => {
    this.#pause = reason;
    guarded(() => this.report(), undefined);
  };

  readonly notify = (notice: string): void => {
    guarded(() => this.#options.onNotice?.(notice), undefined);
  };
}
