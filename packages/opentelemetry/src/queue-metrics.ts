import { type Attributes, type BatchObservableCallback, diag, type Meter } from "@opentelemetry/api";
import { answersOf, type Job } from "@spillway/core";
import { createMasker, errorMessage, maskText } from "@spillway/core/adapter";

/** A queue that is away must not hold up the other metrics, which then matter most. */
const PATIENCE_MS = 2000;

interface Backlog {
  readonly revision: string;
  readonly count: number;
  readonly oldest: Date | undefined;
}

/** Reports a job's dead letters whenever metrics are collected, until the function that it gives is called. */
export function watchQueue(meter: Meter, job: Job, attributes: Attributes): () => void {
  const waiting = meter.createObservableGauge("spillway.dead_letters.waiting", {
    description: "Dead letters in the queue",
    unit: "{failure}",
  });
  const age = meter.createObservableGauge("spillway.dead_letters.oldest_age", {
    description: "Time since the dead letter at the front of the queue first failed",
    unit: "s",
  });
  let known: Backlog | undefined;
  let asking: Promise<Backlog | undefined> | undefined;

  async function ask(): Promise<Backlog> {
    const { queue, scope } = await job.deadLetters();
    const answers = answersOf(queue);
    const revision = await answers.revision();
    if (known?.revision === revision) return known;
    const { failures } = await answers.page(scope, { size: 1, order: "oldest" });
    return (known = { revision, count: await answers.count(scope), oldest: failures[0]?.firstFailedAt });
  }

  const collect: BatchObservableCallback = async (result) => {
    asking ??= ask()
      .catch((error: unknown) => {
        diag.warn(`Cannot count dead letters: ${maskText(createMasker(), errorMessage(error))}`);
        return undefined;
      })
      .finally(() => (asking = undefined));
    let timer: ReturnType<typeof setTimeout> | undefined;
    const backlog = await Promise.race([
      asking,
      new Promise<void>((resolve) => (timer = setTimeout(resolve, PATIENCE_MS))),
    ]);
    clearTimeout(timer);
    if (!backlog) return;
    result.observe(waiting, backlog.count, attributes);
    result.observe(
      age,
      backlog.oldest ? Math.max(Date.now() - backlog.oldest.getTime(), 0) / 1000 : 0,
      attributes,
    );
  };
  meter.addBatchObservableCallback(collect, [waiting, age]);
  return () => meter.removeBatchObservableCallback(collect, [waiting, age]);
}
