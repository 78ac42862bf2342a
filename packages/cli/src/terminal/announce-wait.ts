import { note } from "./streams.ts";

/** A job's `onWait`. A command that waits in silence looks as if it hung. */
export function announceWait(holder: string): void {
  note(
    `Waiting for another replay or purge, an edit or a run to end: ${holder} holds the lock. Ctrl-C gives up.`,
  );
}
