import type { Ledger, LedgerOptions, LockOptions, QueueChange } from "../commit/ledger.ts";
import type { Sink } from "../engine/sink.ts";
import type { RecordFormats } from "../engine/source.ts";
import type { Failure } from "../failure/failure.ts";
import type { QueueAnswers } from "./answers.ts";
import type { FailureQuery } from "./failure-query.ts";

/** Releases a queue's lock. */
export interface Unlock {
  (): Promise<void>;
  /** Only for a lock that can be lost, such as a lease: renews it, and rejects if it is no longer held. */
  readonly confirm?: () => Promise<void>;
}

/** A store of failures that can give them back. Only `write`, `read` and `remove` are required. */
export interface DeadLetterQueue extends Sink<Failure>, RecordFormats, Partial<QueueAnswers> {
  /** The failures present when iteration starts, oldest first. Writing and removing meanwhile is safe. */
  read(query?: FailureQuery): AsyncIterable<Failure>;
  /** Unknown ids are ignored. */
  remove(ids: readonly string[]): Promise<void>;
  /** Makes a change in one step: after a crash, all of it has been made or none. */
  replace?(change: QueueChange): Promise<void>;
  /** Waits until no other replay, requeue, edit or purge holds the queue, and gives the function that releases it. */
  lock?(options?: LockOptions): Promise<Unlock>;
  /** Wipes what removed failures have left behind in the store. Called at the end of a purge, under the lock. */
  erase?(): Promise<void>;
  /** Keeps the position of a job whose outputs cannot. Its commits hold no outputs. */
  jobLedger?(options: LedgerOptions): Promise<Ledger<never>>;
}
