import { fork } from "node:child_process";
import { once } from "node:events";
import type { FailureQuery } from "@spillway/core";
import type { Target } from "../target/target.ts";
import type { Problem, Report } from "./api.ts";
import { ProblemError } from "./problem.ts";
import type { TaskNews, TaskOrder, TaskSignal } from "./task-messages.ts";
import type { TaskResults } from "./tasks.ts";

// The same file whether this module runs from src or from dist.
const TASK_PROCESS = new URL("../../dist/ui/task-process.js", import.meta.url);
/** How long a task that was cancelled, or has ended, gets to store its work and close its parts. */
const GRACE_MS = 2000;

interface TaskOptions {
  /** Begins no more, and finishes what has begun. */
  readonly stop?: AbortSignal;
  /** Abandons the steps under way, and kills the process if they do not let it end. */
  readonly cancel: AbortSignal;
  readonly onReport?: (report: Partial<Report>) => void;
}

/** Gives nothing if the task was stopped or cancelled before it had a result. Rejects with a `ProblemError`. */
export type RunTask = <Name extends keyof TaskResults>(
  task: Name,
  query: FailureQuery,
  options: TaskOptions,
) => Promise<TaskResults[Name] | undefined>;

/** Runs each task in a fresh process, so that it sees the latest code and cannot hang or crash the server. */
export function taskRunner(target: Target, queueName: string): RunTask {
  return async (task, query, { stop, cancel, onReport }) => {
    if (cancel.aborted) return undefined;
    // Standard output is kept for the page's link.
    const child = fork(TASK_PROCESS, { stdio: ["ignore", 2, 2, "ipc"], serialization: "advanced" });
    const ended = new AbortController();
    const listening = { signal: ended.signal };
    // A process that cannot be told any more has ended, which is reported below.
    const tell = (message: TaskOrder | TaskSignal): void => void child.send(message, () => {});
    const kill = (): void => void child.kill("SIGKILL");
    const killSoon = (): void => void setTimeout(kill, GRACE_MS).unref();

    let result: TaskResults[typeof task] | undefined;
    let problem: Problem | undefined;
    child.on("message", (news: TaskNews | null) => {
      if (news?.kind === "spillway:report") return onReport?.(news.report);
      if (news?.kind === "spillway:problem") problem ??= news.problem;
      else if (news?.kind === "spillway:result") result = news.result as typeof result;
      else return;
      killSoon();
    });
    tell({ task, target, queueName, query });
    stop?.addEventListener("abort", () => tell("stop"), listening);
    cancel.addEventListener("abort", () => (tell("cancel"), killSoon()), listening);
    process.on("exit", kill);
    try {
      const [code, signal] = (await once(child, "close")) as [number | null, string | null];
      if (problem) throw new ProblemError(problem);
      if (result !== undefined || stop?.aborted || cancel.aborted) return result;
      throw new ProblemError({
        message: `The process that ran the job's code ended early, with ${signal ?? `exit code ${code}`}. Its terminal may say why. What it had not finished is still in the queue.`,
      });
    } finally {
      ended.abort();
      process.off("exit", kill);
    }
  };
}
