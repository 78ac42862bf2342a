import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { StartedThread, Threads } from "@spillway/core";
import type { RunFlags } from "../run/flags.ts";

/** What a thread needs to load the same job as the command. */
export interface ThreadData {
  readonly module: string;
  readonly flags: RunFlags;
}

/** The threads that `--threads` asks for, if any. */
export function threadsFor(data: ThreadData): Threads | undefined {
  const { threads } = data.flags;
  if (threads === undefined) return undefined;
  return { count: threads === "auto" ? availableParallelism() : threads, start: () => start(data) };
}

function start(workerData: ThreadData): StartedThread {
  const worker = new Worker(new URL("thread-main.js", import.meta.url), {
    workerData,
    argv: process.argv.slice(2),
  });
  let cause: unknown;
  worker.on("error", (error: NodeJS.ErrnoException | undefined) => {
    cause = error?.code === "ERR_WORKER_OUT_OF_MEMORY" ? new RangeError("it ran out of memory") : error;
  });
  return {
    post: (message) => worker.postMessage(message),
    listen: (listener) => void worker.on("message", listener),
    ended: new Promise((resolve) =>
      worker.on("exit", (code) => resolve(cause ?? new Error(`process.exit(${code}) was called`))),
    ),
    terminate: () => void worker.terminate(),
  };
}
