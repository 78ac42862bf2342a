import type { RedactionOptions } from "@spillway/core";
import { createMasker } from "@spillway/core/adapter";
import { checkKeys, recordFailure } from "@spillway/core/internal";
import { markAsReported } from "./mark-as-reported.ts";
import { outboxOf } from "./outbox.ts";
import { checkSdk, type SentrySdk } from "./sdk.ts";
import { toEvent } from "./to-event.ts";

/** Options of {@link captureRun}. */
export interface CaptureRunOptions {
  /** The `pipeline` tag of the event. */
  readonly name?: string;
  /** What the pipeline gives to `withRedaction`, so that the error is masked in the same way. */
  readonly redaction?: RedactionOptions | false;
}

/**
 * Calls `run`, and reports an error that ends it, masked, as a fatal event. An `AbortError` is a wanted stop, and
 * is not reported. Either way it waits for Sentry to take all pending reports, then returns or rethrows.
 *
 * @param sdk The namespace of the SDK that the application has set up: `import * as Sentry from "@sentry/node"`.
 * @example
 * await captureRun(Sentry, () => job.run(), { name: "orders" });
 */
export async function captureRun<T>(
  sdk: SentrySdk,
  run: () => T | PromiseLike<T>,
  options: CaptureRunOptions = {},
): Promise<T> {
  checkSdk("captureRun", sdk);
  checkKeys("captureRun", options, ["name", "redaction"]);
  const { name, redaction } = options;
  const masker = createMasker(redaction);
  try {
    return await run();
  } catch (error) {
    const failure = recordFailure({
      step: "(run)",
      error,
      pipeline: name ?? null,
      masker,
      attempts: 1,
      context: [],
      input: { value: "" },
      originStep: null,
      originId: null,
      fannedOut: false,
    });
    if (failure.exceptionType !== "AbortError") {
      outboxOf(sdk)?.add({
        urgent: true,
        build: (parseStack) => toEvent({ failure }, { level: "fatal", includeElements: false, parseStack }),
      });
      markAsReported(sdk, error);
    }
    throw error;
  } finally {
    await outboxOf(sdk)?.flush();
  }
}
