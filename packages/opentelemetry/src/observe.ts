import { type MeterProvider, metrics } from "@opentelemetry/api";
import type { Job, JobRunOptions, JobStats } from "@spillway/core";
import { watchQueue } from "./queue-metrics.ts";
import { RunMetrics } from "./run-metrics.ts";

/** Options of {@link observe}. */
export interface ObserveOptions {
  /** By default, the one that is registered globally when the job first runs. */
  readonly meterProvider?: MeterProvider | undefined;
}

/**
 * The same job, reporting metrics through `@opentelemetry/api` from its first run until it is closed.
 *
 * @example
 * export default observe(defineJob({ name: "orders", source, pipeline, outputs, deadLetters }));
 */
export function observe<J extends Job>(job: J, options: ObserveOptions = {}): J {
  if (typeof job?.deadLetters !== "function")
    throw new TypeError("observe takes a job, from defineJob or consumerJob.");
  let watching: { readonly runs: RunMetrics; readonly stopQueue: () => void } | undefined;

  function watch(): RunMetrics {
    if (watching) return watching.runs;
    const meter = (options.meterProvider ?? metrics).getMeter("@spillway/opentelemetry");
    const attributes = { "spillway.job": job.name };
    watching = {
      runs: new RunMetrics(meter, job, attributes),
      stopQueue: watchQueue(meter, job, attributes),
    };
    return watching.runs;
  }

  return {
    ...job,
    async run(runOptions: JobRunOptions = {}): Promise<JobStats> {
      const run = watch().begin();
      try {
        const stats = await job.run({
          ...runOptions,
          onProgress(progress) {
            run.progress(progress);
            return runOptions.onProgress?.(progress);
          },
          onTiming(ms, step) {
            run.timing(ms, step);
            runOptions.onTiming?.(ms, step);
          },
        });
        run.count(stats);
        return stats;
      } finally {
        run.end();
      }
    },
    close(): Promise<void> {
      watching?.stopQueue();
      return job.close();
    },
  };
}
