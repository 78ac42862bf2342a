import type { Table } from "@google-cloud/bigquery";
import type { WriterClient } from "@google-cloud/bigquery-storage";
import { checkCount, checkKeys, checkRange } from "@spillway/core/internal";

/** What both sinks take. */
export interface TableSinkOptions {
  /** The official client's table. */
  readonly table: Table;
  /**
   * The Storage Write API client, which stays yours to close. Without it the sink makes one with the project and
   * credentials of the table's client, and closes that one itself.
   */
  readonly writer?: WriterClient | undefined;
  /** For passing errors, request by request. By default 12 attempts, with pauses growing from 250 ms to 30 s. */
  readonly retry?: { readonly attempts?: number; readonly delayMs?: number; readonly maxDelayMs?: number };
  /** How long a request may go unanswered before it is sent again. 60 s by default. */
  readonly timeoutMs?: number;
}

/** The keys of {@link TableSinkOptions}. */
export const SINK_KEYS: readonly string[] = ["table", "writer", "retry", "timeoutMs"];

/** The options about time, with their defaults filled in. */
export interface Patience {
  readonly attempts: number;
  readonly delayMs: number;
  readonly maxDelayMs: number;
  readonly timeoutMs: number;
}

/** Checks the options now, since a failure sink may not write until long after it is made. */
export function patienceOf({ retry = {}, timeoutMs = 60_000 }: TableSinkOptions): Patience {
  checkKeys("retry", retry, ["attempts", "delayMs", "maxDelayMs"]);
  const { attempts = 12, delayMs = 250, maxDelayMs = 30_000 } = retry;
  checkCount("retry.attempts", attempts);
  checkRange("retry.delayMs", delayMs, 0);
  checkRange("retry.maxDelayMs", maxDelayMs, 0);
  checkRange("timeoutMs", timeoutMs, 1);
  return { attempts, delayMs, maxDelayMs, timeoutMs };
}
