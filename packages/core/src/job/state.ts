import type { Position } from "../engine/source.ts";

const VERSION = 1;

/** What a job remembers between runs. Its ledger stores it as JSON. */
export interface JobState {
  readonly position?: Position | undefined;
  /** How many records lie before the position. */
  readonly records?: number | undefined;
  /** The name of a plain sink of outputs, which tells the jobs that share it from the others in a queue. */
  readonly output?: string | undefined;
  /** What a run has begun to read again, until that is finished. */
  readonly again?: true | readonly string[] | undefined;
  /** When that began, in milliseconds since 1970. */
  readonly againSince?: number | undefined;
  /** Set where the output was found gone or empty, until a run has been told what to do about it. */
  readonly outputsWereLost?: true | undefined;
  /** The ids of failures that the further sinks may not have had yet. */
  readonly unreported?: readonly string[] | undefined;
}

export function stateText(state: JobState): string {
  return JSON.stringify({ version: VERSION, ...state });
}

export function parseState(text: string | undefined, job: string): JobState {
  if (!text) return {};
  const { version, ...state } = JSON.parse(text) as JobState & { readonly version: unknown };
  if (version === VERSION) return state;
  throw new Error(
    `The position of the job "${job}" has version ${String(version)}, and this Spillway reads only version ${VERSION}. Upgrade @spillway/core.`,
  );
}
