import { Committer } from "../commit/committer.ts";
import { checkKeys } from "../engine/check-option.ts";
import { FailureLimitError } from "../engine/errors.ts";
import type { Plan } from "../engine/plan.ts";
import type { Sink } from "../engine/sink.ts";
import type { Stats } from "../engine/stats.ts";
import type { Failure } from "../failure/failure.ts";
import type { PumpOptions } from "./pump.ts";
import type { Results } from "./results.ts";
import { Session } from "./session.ts";
import { checkSink, checkWritable, type FailureSinks, failureSinkList, isQueue } from "./sinks.ts";
import { type Input, SourceReader } from "./source-reader.ts";

/** An output or a failure. */
export type Outcome<T> =
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly failure: Failure };

/** The option that every ending takes. */
export interface AbortOptions {
  /** Cancels the work in flight, stores what has finished, and rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

/** Everything that a run gave. */
export interface Result<T> {
  readonly outputs: T[];
  readonly failures: Failure[];
  readonly stats: Stats;
}

/** Where results are stored. */
export interface Destinations<T> {
  /** Left out, outputs are counted and dropped. */
  readonly outputs?: Sink<T> | undefined;
  /** At least one must store failures rather than report them. */
  readonly failures: FailureSinks;
}

/** Options of `run`. */
export interface RunOptions<T> extends Destinations<T>, AbortOptions {
  /** Ends the run gently: it reads no more, finishes and stores what it has read, and resolves. */
  readonly stop?: AbortSignal | undefined;
  /** Called after each batch is stored. A promise that it gives is waited for. */
  readonly onProgress?: ((stats: Stats) => unknown) | undefined;
}

/** A pipeline that a host, such as a Kafka or SQS consumer, hands batches to. */
export interface OpenPipeline<In> {
  /** Resolves, with the counts so far, once all results are stored. Calls that overlap run one after another. */
  process(batch: Input<In>, options?: AbortOptions): Promise<Stats>;
  /** Waits for the calls under way, and runs `teardown`. It closes no sink. */
  close(): Promise<void>;
}

/** Small, because the loop that reads outcomes may break, and work done ahead of it is then wasted. */
const OUTCOMES_AHEAD = 64;

/** `isWanted` accepts an error that only means that the caller has had enough. */
async function runOnce<T>(
  session: Session<T>,
  input: Input<unknown>,
  options: PumpOptions<T> & { readonly sinks?: readonly (Sink<never> | undefined)[] },
  isWanted?: (error: unknown) => boolean,
): Promise<Stats> {
  const reader = new SourceReader(input);
  try {
    const checking = checkWritable(options.sinks ?? []);
    if (checking) await checking;
    await session.within(options.signal, () =>
      session.run(reader, options).catch((error: unknown) => {
        if (!isWanted?.(error)) throw error;
      }),
    );
  } catch (error) {
    await reader.close(error);
    throw error;
  }
  return session.stats;
}

/** A session for these sinks, and what makes the options of one pass into them. */
function sessionFor<T>(plan: Plan, sinks: Destinations<T>, endless: boolean) {
  const { outputs } = sinks;
  if (outputs !== undefined) checkSink("outputs", outputs);
  const failures = failureSinkList(sinks.failures, true);
  const keyStore = failures.find(isQueue);
  const session = new Session<T>(plan, { bytes: keyStore ? "default" : "asked", keyStore, endless });
  const newPass = (committed?: () => unknown): PumpOptions<T> => {
    const committer = new Committer(session, { outputs, failures, committed });
    return { store: (results) => committer.store(results), salvage: (results) => committer.salvage(results) };
  };
  return { session, newPass, all: [outputs, ...failures] };
}

export async function getResult<T>(
  plan: Plan,
  input: Input<unknown>,
  options: AbortOptions,
): Promise<Result<T>> {
  checkKeys("getResult", options, ["signal"]);
  const outputs: T[] = [];
  const failures: Failure[] = [];
  const stats = await runOnce(new Session<T>(plan), input, {
    signal: options.signal,
    store() {},
    take(result) {
      if (result.failure) failures.push(result.failure);
      else outputs.push(result.value as T);
    },
  }).catch((error: unknown) => {
    if (error instanceof FailureLimitError && error.failures.length === 0) error.failures = failures;
    throw error;
  });
  return { outputs, failures, stats };
}

export async function run<T>(plan: Plan, input: Input<unknown>, options: RunOptions<T>): Promise<Stats> {
  checkKeys("run", options, ["outputs", "failures", "signal", "stop"], ["onProgress"]);
  const { signal, stop, onProgress } = options;
  const { session, newPass, all } = sessionFor(plan, options, false);
  const pass = newPass(() => onProgress?.(session.stats));
  return runOnce(session, input, { ...pass, sinks: all, signal, stop, finishesBatch: () => true });
}

export async function* outcomes<T>(
  plan: Plan,
  input: Input<unknown>,
  options: AbortOptions,
): AsyncGenerator<Outcome<T>, void> {
  checkKeys("outcomes", options, ["signal"]);
  const { signal } = options;
  const leaving = new AbortController();
  const onAbort = (): void => leaving.abort(signal?.reason);
  if (signal?.aborted) onAbort();
  signal?.addEventListener("abort", onAbort);

  let offer: { results: Results<T>; taken: () => void } | undefined;
  let wake = (): void => {};
  let hasLeft = false;
  let isOver = false;
  const running = runOnce(
    new Session<T>(plan),
    input,
    {
      signal: leaving.signal,
      batchSize: OUTCOMES_AHEAD,
      store: (results) =>
        hasLeft ||
        new Promise<void>((taken) => {
          offer = { results, taken };
          wake();
        }),
    },
    (error) => hasLeft && error === leaving.signal.reason,
  );
  void Promise.allSettled([running]).then(() => {
    isOver = true;
    wake();
  });

  try {
    while (offer || !isOver) {
      if (!offer) await new Promise<void>((resolve) => (wake = resolve));
      for (const { failure, value } of offer?.results.items ?? []) {
        yield failure ? { ok: false, failure } : { ok: true, value };
      }
      offer?.taken();
      offer = undefined;
    }
    await running;
  } finally {
    signal?.removeEventListener("abort", onAbort);
    if (!isOver) {
      hasLeft = true;
      leaving.abort();
      offer?.taken();
      await running;
    }
  }
}

export async function open<In, T>(plan: Plan, sinks: Destinations<T>): Promise<OpenPipeline<In>> {
  checkKeys("open", sinks, ["outputs", "failures"]);
  const { session, newPass, all } = sessionFor(plan, sinks, true);
  await checkWritable(all);
  await session.open();
  let closed: Promise<void> | undefined;
  return {
    async process(batch, options = {}) {
      checkKeys("process", options, ["signal"]);
      if (closed) throw new Error("This pipeline is closed. Call open() again.");
      await session.run(new SourceReader(batch), { ...newPass(), signal: options.signal });
      return session.stats;
    },
    close: () => (closed ??= session.close()),
  };
}
