// The process of one task. It loads the user's code as that is now, and ends with all that the code has opened.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { openTarget, using } from "../target/open-target.ts";
import { reportError } from "../terminal/report-error.ts";
import { flushStreams, watchStreams } from "../terminal/streams.ts";
import { toProblem } from "./problem.ts";
import type { TaskNews, TaskOrder, TaskSignal } from "./task-messages.ts";
import { TASKS } from "./tasks.ts";

const stop = new AbortController();
const cancel = new AbortController();

function send(news: TaskNews): Promise<unknown> {
  return new Promise((sent) => process.send!(news, sent));
}

async function perform({ task, target, query }: TaskOrder): Promise<void> {
  const opened = await openTarget(target);
  await using(opened, async () => {
    opened.check();
    const result = await TASKS[task](opened, {
      query,
      stop: stop.signal,
      signal: cancel.signal,
      onWait: (holder) => void send({ kind: "spillway:report", report: { holder } }),
      onProgress: ({ total, fixed = 0, failedAgain = 0, requeued = 0, purged = 0, skipped = 0 }) => {
        const counts = { fixed, failedAgain, requeued, purged, skipped };
        void send({ kind: "spillway:report", report: { counts, holder: null, ...(total && { total }) } });
      },
    });
    await send({ kind: "spillway:result", result });
  });
}

async function fail(error: unknown, { queueName }: TaskOrder): Promise<void> {
  const asked = [stop, cancel].some(({ signal }) => signal.aborted && error === signal.reason);
  if (!asked) await send({ kind: "spillway:problem", problem: toProblem(error, queueName) });
  if (!asked && process.env.SPILLWAY_DEBUG) await reportError(error).then(flushStreams);
  process.exit(asked ? 0 : 1);
}

watchStreams();
// A terminal sends Ctrl-C to the server and to this process. The server says what follows.
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => {});
process.on("disconnect", () => process.exit(1));
new Worker(new URL("./orphan-watch.js", import.meta.url), { workerData: process.ppid }).unref();
process.on("message", (signal: TaskOrder | TaskSignal) => {
  if (signal === "stop") stop.abort();
  if (signal === "cancel") cancel.abort();
});

const [order] = (await once(process, "message")) as [TaskOrder];
process.on("uncaughtException", (error) => void fail(error, order));
await perform(order).catch((error: unknown) => fail(error, order));
process.exit(0);
