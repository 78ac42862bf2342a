// Shared by the page and the terminal, so it imports nothing that runs.
import type { Action, Counts, Operation } from "./api.ts";

export const VERBS: Record<Action, string> = { replay: "Replay", requeue: "Requeue", purge: "Purge" };

export const STATES: Record<Operation["state"], string> = {
  running: "in progress",
  stopping: "stopping",
  done: "finished",
  stopped: "stopped",
  failed: "failed",
};

const OUTCOMES: readonly [keyof Counts, label: string, tone: string][] = [
  ["fixed", "fixed", "good"],
  ["requeued", "requeued", "good"],
  ["purged", "purged", ""],
  ["failedAgain", "failed again", "bad"],
  ["skipped", "skipped", "warn"],
];

export function isUnderWay(operation: Operation | null | undefined): boolean {
  return operation?.state === "running" || operation?.state === "stopping";
}

export function settledCount({ counts }: Operation): number {
  return OUTCOMES.reduce((sum, [name]) => sum + (counts[name] ?? 0), 0);
}

/** What became of an operation's failures. No count is 0. */
export function outcomesOf(operation: Operation): { count: number; label: string; tone: string }[] {
  const ended = operation.state === "done" ? "had already left the queue" : "not reached";
  return [
    ...OUTCOMES.map(([name, label, tone]) => ({ count: operation.counts[name] ?? 0, label, tone })),
    {
      count: operation.total - settledCount(operation),
      label: isUnderWay(operation) ? "to go" : ended,
      tone: "",
    },
  ].filter(({ count }) => count > 0);
}
