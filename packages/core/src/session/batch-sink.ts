import { checkCount, checkFunction, checkKeys } from "../engine/check-option.ts";
import { checkRetry, type RetryOptions, retrying } from "../engine/retry.ts";
import type { Refusal, Sink } from "../engine/sink.ts";

/** Options of {@link batchSink}. */
export interface BatchSinkOptions {
  /** The most items in one write: 500 by default. */
  readonly size?: number | undefined;
  /** For errors that `refuseIf` does not accept. */
  readonly retry?: RetryOptions | undefined;
  /** Accepts an error that some item is to blame for, such as a broken constraint. Any other rejects the run. */
  readonly refuseIf?: ((error: unknown) => boolean) | undefined;
}

/**
 * A sink for a write that stores all of its items or none, such as a SQL insert. An error that `refuseIf` accepts
 * halves the batch down to the bad items, which become failures while the others are stored.
 *
 * @example
 * batchSink("orders", (rows) => db.insert(rows), { refuseIf: (error) => error instanceof ConstraintError });
 */
export function batchSink<T>(
  name: string,
  write: (items: T[]) => unknown,
  options: BatchSinkOptions = {},
): Sink<T> {
  checkFunction("batchSink: write", write);
  checkKeys("batchSink", options, ["size", "retry"], ["refuseIf"]);
  const { size = 500, retry = { attempts: 1 }, refuseIf } = options;
  checkCount("batchSink: size", size);
  checkRetry("batchSink: retry", retry);
  const passing: RetryOptions = {
    ...retry,
    retryIf: (error) => !refuseIf?.(error) && (!retry.retryIf || retry.retryIf(error)),
  };

  return {
    name,
    async write(batch) {
      const refusals: Refusal[] = [];
      const writeRange = async (start: number, end: number): Promise<void> => {
        try {
          await retrying(() => write(batch.slice(start, end)), passing);
        } catch (error) {
          if (!refuseIf?.(error)) throw error;
          if (end - start === 1) return void refusals.push({ index: start, error });
          const middle = (start + end) >>> 1;
          await writeRange(start, middle);
          await writeRange(middle, end);
        }
      };
      for (let start = 0; start < batch.length; start += size) {
        await writeRange(start, Math.min(start + size, batch.length));
      }
      return refusals;
    },
  };
}
