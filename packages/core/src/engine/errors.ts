import { errorMessage } from "../failure/error-snapshot.ts";
import type { Failure } from "../failure/failure.ts";
import { createMasker, maskText } from "../masking/masking.ts";

/** The error of an attempt that outlasted `timeoutMs`. */
export class TimeoutError extends Error {
  override readonly name = "TimeoutError";
}

/** Rejects a run whose step has waited for its service as long as its breaker allows. */
export class OutageError extends Error {
  override readonly name = "OutageError";
}

/** Rejects a run that went past `withFailureLimit`. */
export class FailureLimitError extends Error {
  override readonly name = "FailureLimitError";
  /** The failures so far, from `getResult`. Every other ending has already stored or given them. */
  failures: readonly Failure[] = [];
}

/** Rejects a run whose failure sink threw or refused. `cause` is the sink's error. */
export class FailureSinkError extends Error {
  override readonly name = "FailureSinkError";
  /** The failures that were not stored. This may be their only copy. */
  readonly failures: readonly Failure[];

  readonly #sink: string;

  /** `sink` begins the message, as in `The sink "orders"`. */
  constructor(sink: string, failures: readonly Failure[], cause: unknown) {
    const why = maskText(createMasker(), errorMessage(cause));
    super(`${sink} did not store its failures, which are in this error's "failures": ${why}`, { cause });
    this.failures = failures;
    this.#sink = sink;
  }

  /** The same error, with more failures that were not stored. */
  including(more: readonly Failure[]): FailureSinkError {
    return new FailureSinkError(this.#sink, this.failures.concat(more), this.cause);
  }
}
