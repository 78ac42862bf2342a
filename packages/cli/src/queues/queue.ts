import type { DeadLetterQueue } from "@spillway/core";
import type { Requeue } from "../target/target.ts";

/** A dead-letter queue that a command has opened from its path or URL. */
export interface OpenQueue {
  /** The path, or the server and key. Safe to show: it holds no password. */
  readonly name: string;
  readonly deadLetters: DeadLetterQueue;
  /** Only for a Redis consumer group's queue. */
  readonly requeue?: Requeue;
  /** Only for a file: throws if it is no longer there. */
  readonly check?: () => void;
  /** Only for a server: ends the connection, once the queue is closed. */
  readonly disconnect?: () => void;
}

/** How to find and open a queue. */
export interface OpenQueueOptions {
  /** On Redis: the consumers' stream, with `group`. */
  readonly stream?: string | undefined;
  readonly group?: string | undefined;
  /** On Redis: the dead-letter stream's own key, in place of `stream` and `group`. */
  readonly key?: string | undefined;
  /** Accepts a queue that does not exist yet. Otherwise that is taken for a typing mistake. */
  readonly create?: boolean;
}
