import type { FailureQuery, Job, JobProgress, JobRunOptions, JobStats, ResumableSink } from "@spillway/core";
import { anyOf, checkFunction, createJob, type QueueAccess } from "@spillway/core/internal";
import { runConsumer } from "./consumer/consume.ts";
import {
  type ConsumeOptions,
  type ConsumeProgress,
  type ConsumeStats,
  settingsOf,
} from "./consumer/options.ts";
import { openJobLedger } from "./dead-letters/job-ledger.ts";
import { openDeadLetters } from "./dead-letters/redis-dead-letters.ts";
import { type Requeued, type RequeueOptions, type RequeueResult, requeue } from "./dead-letters/requeue.ts";
import { redisStreamSink } from "./redis-stream-sink.ts";

/** Options of `consumerJob`: those of `consume`, and two more. */
export interface ConsumerJobOptions<Out> extends ConsumeOptions<Out> {
  /** Its failures are kept under this name. By default, the group's. */
  readonly name?: string | undefined;
  /** Called by the job's `close`, after its sinks are closed. Disconnect the client here. */
  readonly close?: (() => unknown) | undefined;
}

/** Options of a consumer job's `run`. */
export interface ConsumerJobRunOptions extends Omit<JobRunOptions, "onProgress"> {
  /** Called at each change of state, and every second unless the consumer holds entries and none has moved. */
  readonly onProgress?: ((progress: JobProgress & ConsumeProgress) => unknown) | undefined;
}

/** A job whose source is a consumer group, and whose queue is that group's. */
export interface ConsumerJob extends Job {
  /** Whether being stopped is the only way in which its run ends well: true unless `stopWhenDrained` is set. */
  readonly isEndless: boolean;
  /** Consumes until `stop` aborts, or until the group is drained if `stopWhenDrained` is set. */
  run(options?: ConsumerJobRunOptions): Promise<JobStats & ConsumeStats>;
  /** Hands dead letters back to the group's consumers, where `replay` runs them in this process. */
  requeue(
    options?: RequeueOptions & { readonly query?: FailureQuery | undefined },
  ): Promise<RequeueResult & Requeued>;
}

/**
 * Makes a job of a consumer, which the command and the page can run, edit, preview, replay and requeue.
 *
 * @example
 * export default consumerJob({
 *   redis,
 *   stream: "orders",
 *   group: "pricing",
 *   composer,
 *   outputs: { stream: "{orders}:priced" },
 *   close: () => redis.disconnect(),
 * });
 */
export function consumerJob<Out>({
  name: givenName,
  close,
  ...options
}: ConsumerJobOptions<Out>): ConsumerJob {
  const settings = settingsOf(options, "consumerJob");
  if (close !== undefined) checkFunction("close", close);
  const { redis, stream, group, keys, outputStream } = settings;
  const name = givenName ?? group;
  const { queue, store } = openDeadLetters({ redis, stream, group });
  const streamSink: ResumableSink<Out> | undefined = outputStream && {
    ...redisStreamSink({ redis, ...outputStream }),
    ledger: (ledgerOptions) => openJobLedger(store, ledgerOptions, outputStream),
  };

  async function run({
    signal,
    stop,
    again,
    onProgress,
    onNotice,
    onTiming,
  }: ConsumerJobRunOptions): Promise<JobStats> {
    if (again) {
      throw new TypeError(
        `The job "${name}" reads a stream, whose position belongs to the group "${group}". To run every entry again, give it a new group.`,
      );
    }
    const stats = await runConsumer(options.composer, {
      ...settings,
      job: name,
      signal: anyOf(stop, settings.signal),
      cancel: signal,
      isQuietWhenStuck: true,
      onTiming,
      onError: settings.onError ?? (onNotice && (({ message }) => onNotice(message))),
      onProgress:
        (onProgress ?? settings.onProgress) &&
        (async (progress) => {
          const own: unknown = settings.onProgress?.(progress);
          await Promise.all([
            own,
            onProgress?.({ ...progress, resumed: 0, resumable: true, share: undefined }),
          ]);
        }),
    });
    return { ...stats, resumed: 0 };
  }

  const extend = (access: QueueAccess): Pick<ConsumerJob, "consumer" | "isEndless" | "requeue"> => ({
    consumer: { system: "redis", destination: stream, group },
    isEndless: !options.stopWhenDrained,
    async requeue({ query, ...rest } = {}) {
      const result = await requeue({ queue, store, keys, access }, access.scoped(query), rest);
      return { ...result, ...(await queue.requeued()) };
    },
  });

  const outputs = streamSink ?? settings.outputSink;
  return createJob(
    { name, pipeline: options.composer, outputs, deadLetters: queue, failures: settings.failureSinks, close },
    { run: (_, runOptions) => run(runOptions), extend },
  ) as ConsumerJob;
}
