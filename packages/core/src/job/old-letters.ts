import type { FailureQuery } from "../dead-letters/failure-query.ts";
import { readMatches } from "../dead-letters/query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Failure } from "../failure/failure.ts";
import type { JobState } from "./state.ts";

/** The dead letters of a job's earlier runs, as a run that repeats their records sees them. */
export class OldLetters {
  readonly #job: string;
  readonly #queue: DeadLetterQueue;
  readonly #byRecord = new Map<string | undefined, string[]>();

  constructor(job: string, queue: DeadLetterQueue) {
    this.#job = job;
    this.#queue = queue;
  }

  async load(): Promise<void> {
    for await (const { id, recordId } of readMatches(this.#queue, { job: this.#job })) {
      if (recordId !== null && !this.#byRecord.get(recordId)?.push(id)) this.#byRecord.set(recordId, [id]);
    }
  }

  /** The ids of those that go when these records commit anew. None before `load`. */
  of(records: Iterable<{ readonly id?: string | undefined }>): string[] {
    const known = this.#byRecord;
    return known.size === 0 ? [] : [...records].flatMap(({ id }) => known.get(id?.toString()) ?? []);
  }

  /** The job's dead letters that hold their keys: not those of records which it is about to run again. */
  async *holdingKeys(
    { again, againSince = 0 }: JobState,
    query?: FailureQuery,
  ): AsyncGenerator<Failure, void> {
    const isRepeated = ({ timestamp, context }: Failure): boolean =>
      again !== undefined &&
      timestamp.getTime() < againSince &&
      (again === true || again.some((file) => nameOf(file) === nameOf(String(context.file))));
    for await (const failure of this.#queue.read({ ...query, job: this.#job })) {
      if (!isRepeated(failure)) yield failure;
    }
  }
}

const nameOf = (path: string): string | undefined => path.split(/[/\\]/).at(-1);
