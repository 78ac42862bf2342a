import { checkCount } from "@spillway/core/internal";

/** The option of every operator that can fall behind its source. */
export interface BacklogOptions {
  /** How many elements may wait or be in flight before the stream errors: 1,000,000 by default. */
  readonly maxBacklog?: number | undefined;
}

export function checkedBacklog(operator: string, maxBacklog = 1_000_000): number {
  checkCount(`${operator}: maxBacklog`, maxBacklog);
  return maxBacklog;
}

export function backlogExceeded(operator: string, maxBacklog: number): RangeError {
  return new RangeError(
    `${operator} has a backlog of over ${maxBacklog} elements: its source is faster than it, and an observable ` +
      "cannot be slowed. Speed it up, or raise its maxBacklog.",
  );
}
