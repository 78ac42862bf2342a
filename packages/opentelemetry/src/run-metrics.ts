import type { Attributes, Counter, Gauge, Histogram, Meter, UpDownCounter } from "@opentelemetry/api";
import type { Job, JobProgress, JobStats } from "@spillway/core";

/** In seconds: from a step that only computes to one that times out. */
const DURATION_BUCKETS = [0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 60];
const STATES = ["running", "paused", "waiting", "standby"] as const;

const JOB_COUNTS = {
  elements: "Source elements committed",
  outputs: "Outputs committed",
  filtered: "Elements that a step dropped",
  failures: "Failures committed, at any step",
} as const;
const STEP_COUNTS = {
  inputs: "Elements that reached a step",
  outputs: "Elements that a step gave",
  failures: "Elements that failed at a step",
  retries: "Calls of a step beyond the first attempt",
} as const;

/** What one run reports. */
export interface RunReporter {
  progress(progress: JobProgress & { readonly lag?: number | null }): void;
  count(stats: JobStats): void;
  timing(ms: number, step: string | undefined): void;
  end(): void;
}

/** The instruments of one job's runs. Their only attributes are the names of the job, its steps and its states. */
export class RunMetrics {
  readonly #attributes: Attributes;
  readonly #jobCounts: [keyof typeof JOB_COUNTS, Counter][];
  readonly #stepCounts: [keyof typeof STEP_COUNTS, Counter][];
  readonly #stepDuration: Histogram;
  readonly #commitDuration: Histogram;
  readonly #state: UpDownCounter;
  readonly #lag: Gauge;
  readonly #consumed: { readonly counter: Counter; readonly attributes: Attributes } | undefined;
  readonly #stepAttributes = new Map<string, Attributes>();

  constructor(meter: Meter, { consumer }: Job, attributes: Attributes) {
    const counters = <Name extends string>(
      prefix: string,
      descriptions: Record<Name, string>,
    ): [Name, Counter][] =>
      (Object.keys(descriptions) as Name[]).map((name) => [
        name,
        meter.createCounter(`${prefix}.${name}`, {
          description: descriptions[name],
          unit: name === "retries" ? "{call}" : "{element}",
        }),
      ]);
    const duration = (name: string, description: string): Histogram =>
      meter.createHistogram(name, {
        description,
        unit: "s",
        advice: { explicitBucketBoundaries: DURATION_BUCKETS },
      });
    this.#attributes = attributes;
    this.#jobCounts = counters("spillway", JOB_COUNTS);
    this.#stepCounts = counters("spillway.step", STEP_COUNTS);
    this.#stepDuration = duration("spillway.step.duration", "One call of a step");
    this.#commitDuration = duration("spillway.commit.duration", "One commit");
    this.#state = meter.createUpDownCounter("spillway.state", {
      description: "Runs in each state",
      unit: "{run}",
    });
    this.#lag = meter.createGauge("spillway.lag", {
      description: "Messages that the group has not read",
      unit: "{message}",
    });
    this.#consumed = consumer && {
      counter: meter.createCounter("messaging.client.consumed.messages", { unit: "{message}" }),
      attributes: {
        "messaging.system": consumer.system,
        "messaging.operation.name": "process",
        "messaging.destination.name": consumer.destination,
        "messaging.consumer.group.name": consumer.group,
      },
    };
  }

  begin(): RunReporter {
    let counted: JobStats | undefined;
    let state: JobProgress["state"] | undefined;
    const enter = (next: typeof state): void => {
      if (next === state) return;
      // All of them, so that an alert finds a zero and not a missing series.
      for (const each of STATES) {
        this.#state.add(Number(each === next) - Number(each === state), {
          ...this.#attributes,
          "spillway.state": each,
        });
      }
      state = next;
    };
    const count = (stats: JobStats): void => {
      this.#add(stats, counted);
      counted = stats;
    };
    return {
      count,
      progress: (progress) => {
        count(progress);
        enter(progress.state);
        if (typeof progress.lag === "number") this.#lag.record(progress.lag, this.#attributes);
      },
      timing: (ms, step) => {
        if (step === undefined) this.#commitDuration.record(ms / 1000, this.#attributes);
        else this.#stepDuration.record(ms / 1000, this.#ofStep(step));
      },
      end: () => enter(undefined),
    };
  }

  #add(now: JobStats, before: JobStats | undefined): void {
    for (const [name, counter] of this.#jobCounts)
      counter.add(now[name] - (before?.[name] ?? 0), this.#attributes);
    this.#consumed?.counter.add(now.elements - (before?.elements ?? 0), this.#consumed.attributes);
    for (const [at, step] of now.steps.entries()) {
      for (const [name, counter] of this.#stepCounts) {
        counter.add(step[name] - (before?.steps[at]?.[name] ?? 0), this.#ofStep(step.name));
      }
    }
  }

  #ofStep(step: string): Attributes {
    let attributes = this.#stepAttributes.get(step);
    if (!attributes)
      this.#stepAttributes.set(step, (attributes = { ...this.#attributes, "spillway.step": step }));
    return attributes;
  }
}
