import type { DeadLetterQueue, FailureQuery, LockOptions, QueueAnswers, Unlock } from "@spillway/core";
import { indexedAnswers } from "@spillway/core/internal";
import { checkClient, type RedisClient } from "../client/client.ts";
import { fullKey, groupKeys, queueKeys } from "../client/keys.ts";
import { streamEntryCoder } from "../stream-entry.ts";
import { erase } from "./erase.ts";
import { openJobLedger } from "./job-ledger.ts";
import { LetterIndex } from "./letter-index.ts";
import { type Requeued, type RequeueOptions, type RequeueResult, requeue, requeued } from "./requeue.ts";
import { DeadLetterStore, type OnDamaged } from "./store.ts";

/** Which dead letters: those of a consumer group, or those under a key of your choice. */
export type RedisDeadLettersOptions = {
  /** The client that it runs on. */
  readonly redis: RedisClient;
  /** Told the id of each damaged entry that a read passes over, and why. By default, a process warning. */
  readonly onDamaged?: OnDamaged | undefined;
} & (
  | {
      /** The stream that the group reads. */
      readonly stream: string;
      /** The consumer group. */
      readonly group: string;
      readonly key?: undefined;
    }
  | {
      /** The key of a queue that no group reads. */
      readonly key: string;
      readonly stream?: undefined;
      readonly group?: undefined;
    }
);

type Upkeep = "replace" | "checkWritable" | "erase" | "jobLedger";

/** A dead-letter queue in a Redis stream. */
export interface RedisDeadLetters
  extends Omit<DeadLetterQueue, keyof QueueAnswers | Upkeep>,
    QueueAnswers,
    Required<Pick<DeadLetterQueue, Upkeep>> {
  /** The stream's key, with the client's `keyPrefix`. */
  readonly key: string;
  /** Waits for any other replay, requeue, edit or purge, and gives the function that releases. Writers go on. */
  lock(options?: LockOptions): Promise<Unlock>;
  /** Hands the matching failures back to the group's consumers, in atomic batches. Needs `stream` and `group`. */
  requeue(query?: FailureQuery, options?: RequeueOptions): Promise<RequeueResult>;
  /** How many requeued entries wait, and how many consumers there are to run them. Both are 0 under a `key`. */
  requeued(): Promise<Requeued>;
  /** Does nothing: the queue has no connection of its own. */
  close(): Promise<void>;
}

/**
 * The dead letters of a consumer group, or a queue of its own under `key`. It is never trimmed.
 *
 * @example
 * const queue = redisDeadLetters({ redis, stream: "orders", group: "pricing" });
 * await queue.requeue({ step: "Price" });
 */
export function redisDeadLetters(options: RedisDeadLettersOptions): RedisDeadLetters {
  return openDeadLetters(options).queue;
}

/** A queue, and the store behind it. */
export function openDeadLetters(options: RedisDeadLettersOptions): {
  queue: RedisDeadLetters;
  store: DeadLetterStore;
} {
  const { redis, onDamaged } = options;
  checkClient(redis);
  if (options.key !== undefined && (options.stream ?? options.group) !== undefined) {
    throw new TypeError('Give either "key", or "stream" and "group".');
  }
  const ofGroup = options.key === undefined ? groupKeys(redis, options.stream, options.group) : undefined;
  const keys = ofGroup ?? queueKeys(redis, options.key!);
  const store = new DeadLetterStore(redis, keys, onDamaged ?? warnOfDamage(fullKey(redis, keys.dead)));
  const index = new LetterIndex(store);

  const queue: RedisDeadLetters = {
    name: `redis:${store.key}`,
    key: store.key,
    coders: [streamEntryCoder],
    write: (failures) => store.write(failures),
    remove: (ids) => store.remove(ids),
    replace: (change) => store.replace(change),
    read: (query) => index.read(query),
    ...indexedAnswers(index),
    lock: (lockOptions) => store.lock(lockOptions),
    checkWritable: () => store.checkWritable(),
    jobLedger: (ledgerOptions) => openJobLedger(store, ledgerOptions),
    async erase() {
      await erase(store, keys.dead, keys.rewrite);
      if (ofGroup) await erase(store, ofGroup.replay, `${ofGroup.replay}:rewrite`);
    },
    requeued: async () => (ofGroup ? requeued(store, ofGroup) : { waiting: 0, consumers: 0 }),
    async requeue(query, requeueOptions = {}) {
      if (ofGroup) return requeue({ queue, store, keys: ofGroup }, query, requeueOptions);
      throw new TypeError(
        `Cannot requeue from "${store.key}": no group reads it. Open it by "stream" and "group", or use composer.replay().`,
      );
    },
    close: async () => {},
  };
  return { queue, store };
}

/** Warns once: under a mistaken key, every entry is damaged. */
function warnOfDamage(key: string): OnDamaged {
  let warned = false;
  return (entryId, error) => {
    if (warned) return;
    warned = true;
    const message = `Entry ${entryId} of "${key}" is damaged, and is kept but not read. ${error.message} Give onDamaged to hear of any others.`;
    process.emitWarning(message, { code: "SPILLWAY_DAMAGED_ENTRY" });
  };
}
