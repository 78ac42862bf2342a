import { backoffMs } from "@spillway/core/internal";
import { wait } from "../wait.ts";

/** Ends work that a stopping consumer no longer waits for. Its entries are still pending, so nothing is lost. */
export class Abandoned extends Error {
  override readonly name = "AbortError";
  override readonly message = "The consumer is stopping.";
}

/** The wait after a failed try. It stays short, so that a consumer is back soon after Redis is. */
export function retryDelayMs(attempt: number): number {
  return backoffMs(attempt, 50, 2000);
}

/** The wait after a sink has failed, whose own retries are already spent. */
export function sinkDelayMs(attempt: number): number {
  return backoffMs(attempt, 100, 10_000);
}

interface Persistence {
  readonly stop: AbortSignal;
  readonly report: (error: Error) => unknown;
  readonly retryIf?: (error: unknown) => boolean;
  readonly delayMs?: (attempt: number) => number;
}

/** Tries until it works, and reports each error. Once `stop` aborts, the next error gives up. */
export async function persist<T>(work: () => Promise<T>, persistence: Persistence): Promise<T> {
  const { stop, report, retryIf = () => true, delayMs = retryDelayMs } = persistence;
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof Abandoned || !retryIf(error)) throw error;
      await report(error as Error);
      if (stop.aborted) throw new Abandoned();
      await wait(delayMs(attempt), stop);
    }
  }
}
