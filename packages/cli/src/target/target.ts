import type { DeadLetterQueue, FailureQuery, Job, JobReplayOptions, SkipCount } from "@spillway/core";

/** What a command works on, as plain data, so that another process can open the same. */
export interface Target {
  /** A job's module, a queue's path or a Redis URL, which may hold a password. */
  readonly location: string;
  /** On Redis: the consumers' stream, with `group`. */
  readonly stream?: string | undefined;
  readonly group?: string | undefined;
  /** On Redis: the dead-letter stream's own key, in place of `stream` and `group`. */
  readonly key?: string | undefined;
  /** With a queue: the module of the composer that replays, and the file for its outputs. */
  readonly pipeline?: string | undefined;
  readonly output?: string | undefined;
  readonly outputFormat?: "jsonl" | "csv" | undefined;
}

/** How far a requeue has come. In a dry run, `requeued` counts those that would go. */
interface RequeueCounts {
  readonly requeued: number;
  readonly skipped: number;
}

/** Hands failures back to a Redis group's consumers. */
export type Requeue = (
  options: Pick<
    JobReplayOptions,
    "query" | "from" | "rate" | "overwrite" | "dryRun" | "signal" | "stop" | "onWait"
  > & {
    readonly onProgress?: (counts: RequeueCounts) => void;
  },
) => Promise<
  RequeueCounts & {
    readonly skips: readonly SkipCount[];
    /** How many of the group's consumers are running. */
    readonly consumers: number;
  }
>;

/** A target that has been opened. */
export interface OpenTarget {
  /** Safe to show: it holds no password. */
  readonly name: string;
  readonly job: Job;
  readonly queue: DeadLetterQueue;
  /** Selects the job's own failures in the queue. */
  readonly scope: FailureQuery;
  /** Whether the job has a pipeline. Without one it can only edit and purge. */
  readonly canReplay: boolean;
  /** Only for the failures of a Redis consumer group. */
  readonly requeue: Requeue | undefined;
  /** Throws if the queue's file is no longer where it was. */
  check(): void;
  close(): Promise<void>;
}
