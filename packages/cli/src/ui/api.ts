// What the server and the page say to each other. No type here has room for an element's bytes.
import type { Draft, FailureContext, SkipCount } from "@spillway/core";

export type Action = "replay" | "requeue" | "purge";

/** Cheap to give, so the page polls it. */
export interface Status extends QueueState {
  readonly queueName: string;
  /** How failures can be sent back, if at all. */
  readonly resend: "replay" | "requeue" | null;
  /** Whether there is a pipeline to try failures on. */
  readonly canTry: boolean;
  /** Whether the command's own filters hide part of the queue. */
  readonly narrowed: boolean;
  /** The latest, until it is dismissed. */
  readonly operation: Operation | null;
}

/** What was last heard from the queue. */
export interface QueueState {
  /** Rises when the failures change. 0 until the queue has answered once. */
  readonly revision: number;
  /** Why the latest question failed. */
  readonly problem: string | null;
  /** For how many seconds an answer has been overdue, or 0. */
  readonly silence: number;
  /** On a Redis group's queue: requeued failures that no consumer has finished. */
  readonly requeued: { readonly waiting: number; readonly consumers: number } | null;
}

/** An error, masked. */
export interface Problem {
  readonly message: string;
  readonly trace?: string;
}

/** The causes and the chart for one set of filters. The choice of a cause does not narrow them. */
export interface Overview {
  /** How many failures there are without filters. */
  readonly total: number;
  readonly choices: Readonly<Record<"pipeline" | "step" | "type", readonly string[]>>;
  readonly axis: TimeAxis;
  /** The first few in the order asked for, and the chosen one. */
  readonly causes: readonly Cause[];
  /** The causes that are not listed, together. */
  readonly others: { readonly causes: number; readonly count: number; readonly counts: readonly number[] };
}

/** Equal spans of time. All times are in milliseconds. */
export interface TimeAxis {
  readonly start: number;
  readonly width: number;
  readonly length: number;
  /** The time between labels: a round multiple of the width. */
  readonly tick: number;
}

/** What went wrong, in short. */
export interface ErrorLabel {
  readonly fingerprint: string;
  readonly step: string;
  readonly type: string;
  readonly message: string;
}

/** A cause, with what tells it from those listed beside it. */
export interface CauseLabel extends ErrorLabel {
  readonly count: number;
  /** The innermost error of its example, if that has a `cause`. */
  readonly root: string | null;
  /** Some of its messages besides the first. */
  readonly otherMessages: readonly string[];
}

interface Cause extends CauseLabel {
  /** It keeps this while it is in the queue. Only a few causes have one. */
  readonly colour: number | null;
  readonly replayable: number;
  readonly first: number;
  readonly last: number;
  /** One for each span of the axis. */
  readonly counts: readonly number[];
}

/** Some of the failures that match, newest first. */
export interface RowPage {
  readonly rows: readonly Row[];
  /** All that match, arrivals included. */
  readonly count: number;
  /** The cursor of the newest failure that may be listed. Asking with it again holds the rows still. */
  readonly top: string;
  /** How many that match have come since `top`. */
  readonly arrivals: number;
  readonly offset: number;
  /** Cursors of the pages on either side. The first page's is empty. */
  readonly newer: string | null;
  readonly older: string | null;
}

export interface Row extends ErrorLabel {
  readonly id: string;
  readonly time: number;
  readonly element: string;
  readonly edited: boolean;
}

/** A key with failures, and the one that its others wait behind. */
export interface KeyRow {
  readonly key: string;
  readonly hash: string;
  readonly count: number;
  readonly first: Row;
}

/** A failure with its text in full. */
export interface Detail extends Row {
  readonly job: string | null;
  readonly pipeline: string | null;
  readonly origin: string | null;
  readonly trace: string;
  readonly attempts: number;
  readonly firstTime: number;
  readonly context: FailureContext;
  readonly key: KeyRow | null;
  /** The latest edit, with the text before the first. */
  readonly edit: { readonly time: number; readonly before: string; readonly after: string } | null;
  /** Where a replay would start, or why none can. */
  readonly restart: { readonly from: "origin" | "step"; readonly step: string } | { readonly reason: string };
}

/** What an id, or the start of one, leads to. */
export type Lookup = Detail | "absent" | "ambiguous";

/** What became of an edit. */
export type Saving =
  | { readonly state: "saved"; readonly row: Row }
  | { readonly state: "refused"; readonly message: string }
  | { readonly state: "waiting"; readonly holder: string }
  | { readonly state: "overtaken"; readonly theirs: Draft };

/** What a replay would make of one failure. */
export interface Trial {
  readonly id: string;
  readonly element: string;
  /** The first few. */
  readonly outputs: readonly string[];
  readonly outputCount: number;
  readonly filtered: number;
  /** The first few. */
  readonly errors: readonly ErrorLabel[];
  readonly errorCount: number;
  readonly skipped: string | null;
}

/** The largest few of some causes. */
export interface CauseTally {
  readonly causes: readonly CauseLabel[];
  readonly others: { readonly causes: number; readonly count: number };
}

/** What a dry run tells of a replay. */
export interface Rehearsal {
  readonly replayable: number;
  /** In order, each with the most failures that can reach it. */
  readonly steps: readonly { readonly name: string; readonly count: number }[];
  readonly skips: readonly SkipCount[];
}

/** A fixed set of failures, awaiting the user's confirmation. */
export interface Proposal extends CauseTally, Rehearsal {
  readonly id: string;
  readonly action: Action;
  readonly count: number;
  /** The steps at which its causes start again. */
  readonly starts: readonly string[];
}

export type Counts = Readonly<
  Partial<Record<"fixed" | "failedAgain" | "requeued" | "purged" | "skipped", number>>
>;

/** How far an operation has come. */
export interface Report {
  readonly total: number;
  readonly counts: Counts;
  /** Who holds the lock that it waits for. */
  readonly holder: string | null;
  readonly skips: readonly SkipCount[];
  /** Of those that failed again. */
  readonly newCauses: CauseTally | null;
}

/** A confirmed proposal, under way or ended. It has the proposal's id. */
export interface Operation extends Report {
  readonly id: string;
  readonly action: Action;
  readonly state: "running" | "stopping" | "done" | "stopped" | "failed";
  readonly problem: Problem | null;
}
