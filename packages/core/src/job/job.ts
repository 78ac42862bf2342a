import type { LockOptions } from "../commit/ledger.ts";
import type { CollectionComposer } from "../composer/collection-composer.ts";
import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { ReplayFrom } from "../dead-letters/restart.ts";
import type { FailureGroup } from "../dead-letters/summarize.ts";
import type { RateOptions } from "../engine/rate-limiter.ts";
import type { Sink } from "../engine/sink.ts";
import type { Stats } from "../engine/stats.ts";
import type { Failure } from "../failure/failure.ts";
import type { Preview } from "../replay/preview.ts";
import type { ReplayProgress, ReplayResult } from "../replay/result.ts";
import type { FailureSinks } from "../session/sinks.ts";
import type { Input } from "../session/source-reader.ts";
import type { Threads } from "../threads/seam.ts";

/** A part of a job, or a function that gives it when it is first needed. */
export type Part<T> = T | (() => T | PromiseLike<T>);

/**
 * What a source of `Read` must also be, to feed a pipeline that takes `In`: nothing more if `In` only says more about
 * those records, as by naming a CSV file's columns. The mapped type lets an interface do that, as a type literal can.
 */
type Feeding<In, Read> = [{ [K in keyof In]: In[K] }] extends [Read] ? unknown : Part<Input<In>>;

/** The parts of a job. Its source gives `Read`, and its pipeline turns `In` into `Out`. */
export interface JobOptions<In, Out, Read = In> {
  /** Its position and its failures are kept under this name. */
  readonly name: string;
  /** By default the pipeline's own source. A job that only replays needs none. */
  readonly source?: (Part<Input<Read>> & NoInfer<Feeding<In, Read>>) | undefined;
  readonly pipeline: Part<CollectionComposer<Out, In>>;
  /** Left out, outputs are counted and dropped. */
  readonly outputs?: Part<Sink<NoInfer<Out>>> | undefined;
  readonly deadLetters: Part<DeadLetterQueue>;
  /** Further sinks, which get each failure at least once. */
  readonly failures?: Part<FailureSinks> | undefined;
  /** Called by the job's `close`, after its parts are closed. */
  readonly close?: (() => unknown) | undefined;
}

/** The counts of a job's run. `elements`, `outputs`, `filtered` and `failures` count what it has committed. */
export interface JobStats extends Stats {
  /** Records done by earlier runs. */
  readonly resumed: number;
}

/** How a job's run is going. */
export interface JobProgress extends JobStats {
  /** `paused` for an outage of a step's service, `waiting` for a store, `standby` while another consumer is active. */
  readonly state: "running" | "paused" | "waiting" | "standby";
  /** Why it is not running. */
  readonly reason: string | undefined;
  /** Whether the next run would go on from here. */
  readonly resumable: boolean;
  /** How much of the input has been read, where the source can tell. */
  readonly share: { readonly done: number; readonly total: number } | undefined;
}

/** Options of a job's `run`. */
export interface JobRunOptions {
  /** Cancels the work in flight, commits what has finished, and rejects with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Reads no more, commits what it has begun, and resolves. */
  readonly stop?: AbortSignal | undefined;
  /** Called at the start, after each commit and at each change of state. */
  readonly onProgress?: ((progress: JobProgress) => unknown) | undefined;
  /** Told what the user should hear, such as that there is nothing new. By default, nobody is. */
  readonly onNotice?: ((notice: string) => unknown) | undefined;
  /** Told how long each call of a step took and, with no step, each commit. Only then is anything timed. */
  readonly onTiming?: ((ms: number, step?: string) => void) | undefined;
  /** How `spillway run --threads` has the steps run on threads. */
  readonly threads?: Threads | undefined;
  /** Forgets the position: of everything, or of the given files. It deletes no output. */
  readonly again?: boolean | readonly string[] | undefined;
  /** Goes on from the position though the output is gone, or another job has loaded the same files. */
  readonly continue?: boolean | undefined;
}

/** Gives the element to run in place of the one that a replay starts from. A malformed record is given as its text, until an edit has mended it. */
export type Patch = { patch(element: unknown, failure: Failure): unknown }["patch"];

/** Which failures to run again, and how. */
export interface PreviewOptions {
  readonly query?: FailureQuery | undefined;
  readonly from?: ReplayFrom | undefined;
  readonly patch?: Patch | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Options of a job's `replay`. */
export interface JobReplayOptions extends PreviewOptions, LockOptions {
  readonly rate?: RateOptions | undefined;
  /** Lets replayed outputs replace rows that exist. */
  readonly overwrite?: boolean | undefined;
  /** Calls no step and changes nothing. */
  readonly dryRun?: boolean | undefined;
  /** Begins no more, commits what it has begun, and resolves. */
  readonly stop?: AbortSignal | undefined;
  readonly onProgress?: ((progress: ReplayProgress) => unknown) | undefined;
}

/** What became of the failures that a job's replay selected. */
export interface JobReplayResult extends ReplayResult {
  readonly outputs: number;
  readonly filtered: number;
  /** The causes of those that failed again. */
  readonly causes: readonly FailureGroup[];
  /** In a dry run: the steps that would run, in order, each with how many failures start at or before it. */
  readonly steps?: readonly { readonly name: string; readonly count: number }[];
}

/** The element that a replay of one failure starts from, as a person edits it. */
export interface Draft {
  /** Masked. */
  readonly text: string;
  /** `text` for a line or a malformed record. */
  readonly format: "json" | "text";
  /** How often it has been edited. */
  readonly revision: number;
}

/** Options of a job's `edit`. */
export interface EditOptions extends LockOptions {
  /** The revision of the draft that was edited. The edit is refused if someone else has changed it since. */
  readonly revision?: number | undefined;
}

/** Options of a job's `purge`. */
export interface PurgeOptions extends LockOptions {
  readonly query?: FailureQuery | undefined;
  /** Deletes no more, and resolves. */
  readonly stop?: AbortSignal | undefined;
  readonly onProgress?: ((progress: { readonly purged: number }) => unknown) | undefined;
}

/** A pipeline with its source, outputs and dead letters. It touches no other job's failures. */
export interface Job {
  readonly name: string;
  /** Set where its source is a consumer group of a message broker. */
  readonly consumer?: { readonly system: string; readonly destination: string; readonly group: string };
  /** Runs what is left of the input. */
  run(options?: JobRunOptions): Promise<JobStats>;
  /** Runs dead letters again, into the job's outputs. */
  replay(options?: JobReplayOptions): Promise<JobReplayResult>;
  /** Runs the steps on the first 20 matches, or `query.limit`, and stores nothing. */
  preview(options?: PreviewOptions): Promise<Preview[]>;
  /** The text that `edit` would replace. */
  draft(id: string): Promise<Draft>;
  /** Changes the element that a replay starts from, and gives the failure as it then is. Its id stays. */
  edit(id: string, text: string, options?: EditOptions): Promise<Failure>;
  /** Deletes dead letters, and wipes their bytes from the queue. */
  purge(options?: PurgeOptions): Promise<{ readonly purged: number }>;
  /** The job's queue, and the query that selects the job's own failures in it. */
  deadLetters(): Promise<{ readonly queue: DeadLetterQueue; readonly scope: FailureQuery }>;
  /** Closes the parts that were made, and then calls the job's own `close`. */
  close(): Promise<void>;
}
