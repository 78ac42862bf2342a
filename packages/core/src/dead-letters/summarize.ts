import type { Failure } from "../failure/failure.ts";
import { type FailureFacts, factsOf } from "./failure-facts.ts";

/** How many of its messages a group gives. */
const MOST_MESSAGES = 3;

/** The failures that share one cause. */
export interface FailureGroup {
  readonly fingerprint: string;
  readonly count: number;
  /** How many of them hold the bytes that a replay starts from. */
  readonly replayable: number;
  /** When the earliest happened. */
  readonly first: Date;
  /** When the latest happened. */
  readonly last: Date;
  /** Up to three different messages, the example's first. With only one, they all have that message. */
  readonly messages: readonly string[];
  /** The first one read. */
  readonly example: Failure;
}

/**
 * Groups failures by fingerprint, largest group first. Holds three failures at most for each group, however many it
 * reads.
 *
 * @example
 * for (const { count, messages } of await summarize(queue.read())) console.log(count, messages[0]);
 */
export async function summarize(
  failures: Iterable<Failure> | AsyncIterable<Failure>,
): Promise<FailureGroup[]> {
  const tally = new CauseTally<Failure>();
  for await (const failure of failures) tally.add(factsOf(failure), failure);
  return tally.groups((failure) => failure);
}

interface Cause<Sample> {
  count: number;
  replayable: number;
  first: number;
  last: number;
  readonly messageHashes: number[];
  /** One for each message. */
  readonly samples: Sample[];
}

/** Counts by cause. A sample is a failure, or what is needed to fetch it. */
export class CauseTally<Sample> {
  readonly #causes = new Map<string, Cause<Sample>>();

  add({ fingerprint, time, replayable, messageHash }: FailureFacts, sample: Sample): void {
    let cause = this.#causes.get(fingerprint);
    if (!cause) {
      cause = { count: 0, replayable: 0, first: time, last: time, messageHashes: [], samples: [] };
      this.#causes.set(fingerprint, cause);
    }
    cause.count++;
    if (replayable) cause.replayable++;
    if (time < cause.first) cause.first = time;
    if (time > cause.last) cause.last = time;
    if (cause.samples.length < MOST_MESSAGES && !cause.messageHashes.includes(messageHash)) {
      cause.messageHashes.push(messageHash);
      cause.samples.push(sample);
    }
  }

  samples(): Sample[] {
    return [...this.#causes.values()].flatMap(({ samples }) => samples);
  }

  groups(failureOf: (sample: Sample) => Failure): FailureGroup[] {
    return Array.from(this.#causes, ([fingerprint, { count, replayable, first, last, samples }]) => {
      const failures = samples.map(failureOf);
      return {
        fingerprint,
        count,
        replayable,
        first: new Date(first),
        last: new Date(last),
        messages: failures.map(({ exceptionMessage }) => exceptionMessage),
        example: failures[0]!,
      };
    }).sort((a, b) => b.count - a.count);
  }
}
