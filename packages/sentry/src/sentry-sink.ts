import type { Failure, Sink } from "@spillway/core";
import { checkCount, checkKeys, checkRange } from "@spillway/core/internal";
import { type Outbox, outboxOf } from "./outbox.ts";
import { backgroundTimer } from "./runtime.ts";
import { type Sample, Sampler } from "./sampler.ts";
import { checkSdk, type SentrySdk } from "./sdk.ts";
import { toEvent } from "./to-event.ts";

/** Options of {@link sentrySink}. */
export interface SentrySinkOptions {
  /** Also sends the masked text of the element and its origin. Off by default, since they are user data. */
  readonly includeElements?: boolean;
  /** How many failures of one cause are sent in a window before the rest are counted. 10 by default. */
  readonly samplesPerCause?: number;
  /** The length of that window. Five minutes by default. */
  readonly windowMs?: number;
}

/**
 * A reporter that sends a sample of each cause of failure to Sentry, with the count of the rest.
 * It stores nothing, so use it beside a dead-letter queue. `write` returns at once; `close` waits for delivery.
 *
 * @param sdk The namespace of the SDK that the application has set up: `import * as Sentry from "@sentry/node"`.
 * @example
 * await composer.run({ failures: [fileDeadLetters("dead.jsonl"), sentrySink(Sentry)] });
 */
export function sentrySink(
  sdk: SentrySdk,
  options: SentrySinkOptions = {},
): Sink<Failure> & { close(): Promise<void> } {
  checkSdk("sentrySink", sdk);
  checkKeys("sentrySink", options, ["includeElements", "samplesPerCause", "windowMs"]);
  const { includeElements = false, samplesPerCause = 10, windowMs = 300_000 } = options;
  checkCount("sentrySink: samplesPerCause", samplesPerCause);
  checkRange("sentrySink: windowMs", windowMs, 1);

  let sampler: Sampler | undefined;
  let outbox: Outbox | undefined;
  let warned = false;

  function send({ failure, ...sample }: Sample): void {
    // A report may wait for a long time, and must not keep megabytes of bytes alive.
    const light = { ...sample, failure: failure.withoutEncodedElements() };
    outbox?.add({
      urgent: sample.first !== false,
      build: (parseStack) => toEvent(light, { level: "error", includeElements, parseStack }),
    });
  }

  function release(): void {
    sampler?.release().forEach(send);
  }

  function startWindow(): Sampler {
    backgroundTimer(() => {
      release();
      outbox?.forget(release);
      sampler = undefined;
    }, windowMs);
    return new Sampler(samplesPerCause);
  }

  return {
    name: "sentry",
    stores: false,
    async write(failures) {
      outbox = outboxOf(sdk);
      if (!outbox) {
        if (warned || sdk.getClient()) return;
        warned = true;
        console.warn(
          "Spillway: failures are not reaching Sentry. Call Sentry.init() in this process or worker.",
        );
        return;
      }
      sampler ??= startWindow();
      for (const failure of failures) {
        const sample = sampler.take(failure);
        if (sample) send(sample);
      }
      outbox.flushLater(release);
    },
    async close() {
      await outbox?.flush();
    },
  };
}
