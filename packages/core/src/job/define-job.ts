import { isObject } from "../coders/plain-data.ts";
import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { WaitOptions } from "../dead-letters/under-lock.ts";
import { checkKeys } from "../engine/check-option.ts";
import { WITHOUT_THREADS } from "../threads/notices.ts";
import type { ThreadHost } from "../threads/seam.ts";
import { Server } from "../threads/serve.ts";
import { draftOf, editFailure } from "./editing.ts";
import type { Job, JobOptions, JobRunOptions, JobStats } from "./job.ts";
import { type PartOptions, Parts } from "./parts.ts";
import { purgeJob } from "./purging.ts";
import { previewJob, replayJob } from "./replaying.ts";
import { checkRunOptions, runJob } from "./run-job.ts";
import { type Scope, within } from "./scope.ts";
import { withQueue } from "./stores.ts";

/** Marks a job, also one from another copy of this package. */
const JOB = Symbol.for("spillway.job");
/** Holds what serves a job in a thread, which must be of the copy that made its pipeline. */
const SERVE = Symbol.for("spillway.job.serve");

/** In a thread: runs the steps of its copy of a job on the records that the main thread sends. */
export function serveJob(job: Job, host: ThreadHost): Pick<Server, "notify"> {
  return (Reflect.get(job, SERVE) as (host: ThreadHost) => Server)(host);
}

/**
 * Whether a value is a job.
 *
 * @example
 * if (isJob(module.default)) await module.default.run();
 */
export function isJob(value: unknown): value is Job {
  return isObject(value) && JOB in value;
}

/**
 * Names a pipeline's parts, so that it can be run again after any crash with nothing lost or doubled, and its dead
 * letters can be edited, previewed and replayed. A module whose default export is a job works with the command.
 *
 * @example
 * export default defineJob({
 *   name: "orders",
 *   source: readRecords("incoming/*.csv"),
 *   pipeline: CollectionComposer.create<Row>().map("Price", price),
 *   outputs: jsonLinesSink("priced.jsonl"),
 *   deadLetters: fileDeadLetters("dead.jsonl"),
 * });
 */
export function defineJob<In, Out, Read = In>(options: JobOptions<In, Out, Read>): Job {
  checkKeys(
    "defineJob",
    options,
    ["name", "source", "pipeline", "outputs", "deadLetters", "failures"],
    ["close"],
  );
  if (options.pipeline === undefined)
    throw new TypeError("defineJob needs a pipeline, from CollectionComposer.create().");
  return createJob(options as PartOptions);
}

/** How a job of this repository's own differs from one that a user defines. */
export interface JobVariation {
  /** Selects the failures that it may touch. By default its own, and those of no job. */
  readonly scope?: Scope | undefined;
  /** Runs it, for a source with a commit of its own. */
  readonly run?: ((parts: Parts, options: JobRunOptions) => Promise<JobStats>) | undefined;
  /** Gives further methods, which act on its queue. */
  readonly extend?: ((access: QueueAccess) => object) | undefined;
}

/** What a job's further methods are made of. */
export interface QueueAccess {
  /** The part of a query that the job may touch. */
  scoped(query: FailureQuery | undefined): FailureQuery;
  /** Does work under the job's lock and its queue's, once the last commit is finished. */
  change(wait: WaitOptions, work: () => Promise<void>): Promise<void>;
}

/** A job. Without a pipeline it stands for its queue, which it can edit and purge. */
export function createJob(options: PartOptions, variation: JobVariation = {}): Job {
  const { name } = options;
  if (typeof name !== "string" || name.trim() === "") {
    throw new TypeError("A job needs a name, which its position and its failures are kept under.");
  }
  if (options.deadLetters === undefined)
    throw new TypeError("A job needs deadLetters, such as fileDeadLetters(path).");
  const { scope = { job: [name, null] }, run = runJob } = variation;
  const parts = new Parts(options);
  const calls = new Set<Promise<unknown>>();
  let closed: Promise<void> | undefined;

  /** Makes `close` wait for a call. */
  function tracked<T>(call: () => Promise<T>): Promise<T> {
    if (closed) return Promise.reject(new Error(`The job "${name}" is closed.`));
    const called = call().finally(() => calls.delete(called));
    calls.add(called);
    return called;
  }

  const job: Job = {
    name,
    run: (options = {}) =>
      tracked(async () => {
        checkRunOptions(options);
        if (options.threads && variation.run) options.onNotice?.(WITHOUT_THREADS.consumer);
        return run(parts, options);
      }),
    replay: (options = {}) => tracked(() => replayJob(parts, scope, options)),
    preview: (options = {}) => tracked(() => previewJob(parts, scope, options)),
    draft: (id) => tracked(() => draftOf(parts, scope, id)),
    edit: (id, text, options = {}) => tracked(() => editFailure(parts, scope, id, text, options)),
    purge: (options = {}) => tracked(() => purgeJob(parts, scope, options)),
    deadLetters: async () => ({ queue: await parts.queue(), scope }),
    close: () => (closed ??= Promise.allSettled(calls).then(() => parts.close())),
  };
  const more = variation.extend?.({
    scoped: (query) => within(scope, query),
    change: (wait, work) => tracked(() => withQueue(parts, wait, work)),
  });
  return Object.assign(job, more, { [JOB]: true, [SERVE]: (host: ThreadHost) => new Server(parts, host) });
}
