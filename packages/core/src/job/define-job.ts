import type { FailureQuery } from "../dead-letters/failure-query.ts";
import { isOutOfRoom, purge } from "../dead-letters/purge.ts";
import { queryMatcher } from "../dead-letters/query.ts";
import type { Unlock } from "../dead-letters/queue.ts";
import { underLock, type WaitOptions } from "../dead-letters/under-lock.ts";
import { checkFlag, checkKeys } from "../engine/check-option.ts";
import type { Failure } from "../failure/failure.ts";
import { preview } from "../replay/preview.ts";
import { Replay } from "../replay/replay.ts";
import { WITHOUT_THREADS } from "../threads/notices.ts";
import type { ThreadHost } from "../threads/seam.ts";
import { Server } from "../threads/serve.ts";
import { findFailure, openEditor, revisionOf } from "./editing.ts";
import type {
  EditOptions,
  Job,
  JobOptions,
  JobReplayOptions,
  JobReplayResult,
  JobRunOptions,
  JobStats,
} from "./job.ts";
import { type PartOptions, Parts } from "./parts.ts";
import { checkRunOptions, runJob } from "./run.ts";
import { type Stores, withStores } from "./stores.ts";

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
  return typeof value === "object" && value !== null && JOB in value;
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
  readonly scope?: Pick<FailureQuery, "job"> | undefined;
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
  const source = (): unknown => parts.source();
  const calls = new Set<Promise<unknown>>();
  let closed: Promise<void> | undefined;

  /** Makes `close` wait for a call. */
  function tracked<T>(call: () => Promise<T>): Promise<T> {
    if (closed) return Promise.reject(new Error(`The job "${name}" is closed.`));
    const called = call().finally(() => calls.delete(called));
    calls.add(called);
    return called;
  }

  /** Changes the queue under the job's lock and its own, once the last commit is finished. */
  function changing(
    wait: WaitOptions,
    work: (stores: Stores, confirm: Unlock["confirm"]) => Promise<void>,
  ): Promise<void> {
    return withStores(parts, wait, (stores) =>
      underLock(stores.sinks.queue, wait, (confirm) => work(stores, confirm)),
    );
  }

  async function replay(options: JobReplayOptions): Promise<JobReplayResult> {
    const keys = ["query", "from", "rate", "overwrite", "dryRun", "signal", "stop"];
    checkKeys("replay", options, keys, ["patch", "onProgress", "onWait"]);
    const { dryRun, rate } = options;
    checkFlag("dryRun", dryRun);
    checkFlag("overwrite", options.overwrite);
    const queue = await parts.queue();
    const settings = {
      ...options,
      job: name,
      query: within(scope, options.query),
      rate: dryRun ? undefined : rate,
    };
    const pass = new Replay(await parts.plan(), queue, source, settings);
    const found = dryRun ? await pass.dryRun() : undefined;
    if (!dryRun) {
      await parts.checkWritable();
      await changing(options, async (stores, confirm) => {
        await pass.run({ ...stores.sinks, confirm, stateAfter: (changes) => stores.stateAfter(changes) });
        if (stores.state.unreported) await stores.commit({});
      });
    }
    const { outputs, filtered } = pass.counts;
    return { ...pass.result, outputs, filtered, causes: pass.causes, ...found };
  }

  async function edit(id: string, text: string, options: EditOptions): Promise<Failure> {
    checkKeys("edit", options, ["revision", "signal"], ["onWait"]);
    if (typeof text !== "string")
      throw new TypeError("edit takes the element's text: a string, as draft(id) gives it.");
    const queue = await parts.queue();
    if (!queue.replace)
      throw new TypeError("This queue cannot store an edit: it needs replace({ remove, add }).");
    // Read before the lock, so that of two edits at once the second is told of the first.
    const revision = options.revision ?? revisionOf(await findFailure(queue, scope, id));
    let edited: Failure | undefined;
    await changing(options, async (_stores, confirm) => {
      const failure = await findFailure(queue, scope, id);
      if (revisionOf(failure) !== revision) {
        throw new Error(
          `Someone else has edited the failure "${id}" meanwhile. Look at it again, and edit that version.`,
        );
      }
      edited = (await openEditor(parts, failure)).edit(text);
      await confirm?.();
      await queue.replace!({ remove: [id], add: [edited] });
    });
    return edited!;
  }

  const job: Job = {
    name,
    run: (options = {}) =>
      tracked(async () => {
        checkRunOptions(options);
        if (options.threads && variation.run) options.onNotice?.(WITHOUT_THREADS.consumer);
        return run(parts, options);
      }),
    replay: (options = {}) => tracked(() => replay(options)),
    preview: (options = {}) =>
      tracked(async () => {
        checkKeys("preview", options, ["query", "from", "signal"], ["patch"]);
        const query = within(scope, options.query);
        return preview(await parts.plan(), await parts.queue(), source, { ...options, query, job: name });
      }),
    draft: (id) =>
      tracked(async () => {
        const failure = await findFailure(await parts.queue(), scope, id);
        const { text, format } = await openEditor(parts, failure);
        return { text, format, revision: revisionOf(failure) };
      }),
    edit: (id, text, options = {}) => tracked(() => edit(id, text, options)),
    purge: (options = {}) =>
      tracked(async () => {
        checkKeys("purge", options, ["query", "signal", "stop"], ["onProgress", "onWait"]);
        const selection = { ...options, query: within(scope, options.query) };
        let purged = 0;
        const onPurged = (count: number): unknown => {
          purged += count;
          return options.onProgress?.({ purged });
        };
        const queue = await parts.queue();
        const purgeMatches = (confirm: Unlock["confirm"]) => purge(queue, selection, confirm, onPurged);
        const purgeAll = () => changing(options, (_, confirm) => purgeMatches(confirm));
        await purgeAll().catch(async (error: unknown) => {
          if (!isOutOfRoom(error)) throw error;
          // The last commit cannot be finished until there is room, so its failures are purged second.
          await underLock(queue, options, purgeMatches);
          await purgeAll();
        });
        return { purged };
      }),
    deadLetters: async () => ({ queue: await parts.queue(), scope }),
    close: () => (closed ??= Promise.allSettled(calls).then(() => parts.close())),
  };
  const more = variation.extend?.({
    scoped: (query) => within(scope, query),
    change: (wait, work) => tracked(() => changing(wait, work)),
  });
  return Object.assign(job, more, { [JOB]: true, [SERVE]: (host: ThreadHost) => new Server(parts, host) });
}

/** The part of a query that lies in a job's scope. */
function within(scope: Pick<FailureQuery, "job">, query: FailureQuery = {}): FailureQuery {
  queryMatcher(query);
  if (scope.job === undefined) return query;
  const asked = query.job === undefined ? undefined : [query.job].flat();
  return { ...query, job: [scope.job].flat().filter((name) => !asked || asked.includes(name)) };
}
