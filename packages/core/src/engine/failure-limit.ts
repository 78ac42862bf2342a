import { checkCount, checkKeys, checkRange } from "./check-option.ts";
import { FailureLimitError } from "./errors.ts";
import { Fifo } from "./fifo.ts";
import type { Totals } from "./stats.ts";

/** The most failures that a run may have: a share of its results, or a number. */
export type FailureLimit =
  | {
      /** From 0 to 1: failures among outputs, filtered elements and failures. */
      readonly ratio: number;
      /** The ratio counts only once this many source elements have finished: 100 by default. */
      readonly minElements?: number | undefined;
    }
  | { readonly count: number };

export function checkFailureLimit(limit: FailureLimit): void {
  const byCount = typeof limit === "object" && "count" in limit;
  checkKeys("withFailureLimit", limit, byCount ? ["count"] : ["ratio", "minElements"]);
  if (byCount) return checkCount("withFailureLimit: count", limit.count, 0);
  checkRange("withFailureLimit: ratio", limit.ratio, 0, 1);
  checkCount("withFailureLimit: minElements", limit.minElements ?? 0, 0);
}

/** The default of `minElements`. */
export const FIRST_ELEMENTS = 100;
const LATEST_ELEMENTS = 1000;

/** The counts at one moment. */
interface Mark {
  readonly elements: number;
  readonly results: number;
  readonly failures: number;
}

/** Holds a run to its failure limit: from its start or, if it has no end, over its latest elements. */
export class FailureLimiter {
  readonly #limit: FailureLimit;
  readonly #span: number | undefined;
  #marks = new Fifo<Mark>();
  #start: Mark = { elements: 0, results: 0, failures: 0 };
  #excused = 0;

  constructor(limit: FailureLimit, isEndless: boolean) {
    this.#limit = limit;
    const own = "count" in limit ? 10 * limit.count : (limit.minElements ?? 0);
    this.#span = isEndless ? Math.max(LATEST_ELEMENTS, own) : undefined;
  }

  /** Call it before each source element is counted. */
  mark(totals: Totals): void {
    if (this.#span === undefined) return;
    this.#marks.push(this.#markOf(totals));
    if (this.#marks.size <= this.#span) return;
    this.#marks.shift();
    this.#start = this.#marks.first!;
  }

  /** Leaves the latest failure out. */
  excuse(): void {
    this.#excused++;
  }

  /** The error to end the run with, if it is past the limit. One with no end then counts afresh. */
  check(totals: Totals): FailureLimitError | undefined {
    const limit = this.#limit;
    const now = this.#markOf(totals);
    const failures = now.failures - this.#start.failures;
    const results = now.results - this.#start.results;
    const exceeded =
      "count" in limit
        ? failures > limit.count
        : failures / results > limit.ratio &&
          now.elements - this.#start.elements >= (limit.minElements ?? FIRST_ELEMENTS);
    if (!exceeded) return undefined;
    if (this.#span !== undefined) [this.#start, this.#marks] = [now, new Fifo()];
    const allowed = "count" in limit ? limit.count : `a ratio of ${limit.ratio}`;
    return new FailureLimitError(
      `${failures} of ${results} elements failed, past the failure limit of ${allowed}. See the failures for the cause.`,
    );
  }

  #markOf({ elements, outputs, filtered, failures }: Totals): Mark {
    const counted = failures - this.#excused;
    return { elements, results: outputs + filtered + counted, failures: counted };
  }
}
