import { types } from "node:util";
import { parentPort, workerData } from "node:worker_threads";
import { isJob, type Job } from "@spillway/core";
import { serveJob } from "@spillway/core/internal";
import { loadJobOrPipeline, type Pipeline } from "../modules/load-module.ts";
import { NEVER_SETTLES } from "../stray-errors.ts";
import { flushStreams } from "../terminal/streams.ts";
import type { ThreadData } from "./start-threads.ts";

const port = parentPort!;
const { module, flags } = workerData as ThreadData;

/** The parts of a flag job that run steps and encode. The main thread has its input and its queue. */
async function flagJob(pipeline: Pipeline): Promise<Job> {
  const [{ coreOf }, { read, readOptions }, { openOutput }, { STANDARD }] = await Promise.all([
    import("../modules/core-of.ts"),
    import("../run/read-options.ts"),
    import("../target/output.ts"),
    import("../arguments/paths.ts"),
  ]);
  const notify = (notice: string): void => server.notify(notice);
  return (await coreOf(pipeline, module)).createJob({
    name: module,
    source: flags.input && read(flags.input, readOptions(flags)),
    pipeline,
    outputs: () => openOutput(flags.output ?? STANDARD, flags.outputFormat, notify),
    deadLetters: () => Promise.reject(new Error("A thread has no queue.")),
  });
}

const loaded = await loadJobOrPipeline(module, "module");
const job = isJob(loaded) ? loaded : await flagJob(loaded);
const stuck = new AbortController();
process.on("beforeExit", () => stuck.abort(new Error(NEVER_SETTLES)));

const server = serveJob(job, {
  post: (message) => port.postMessage(message),
  listen: (listener) => void port.on("message", listener),
  signal: stuck.signal,
  expect: (isWaiting) => (isWaiting ? port.ref() : port.unref()),
  isProxy: types.isProxy,
  flush: flushStreams,
});
