import type { Failure, LockOptions, QueueChange, Unlock } from "@spillway/core";
import { batchesOf } from "../client/batches.ts";
import type { Argument, RedisClient } from "../client/client.ts";
import { fullKey, type QueueKeys, queueKeyList } from "../client/keys.ts";
import { answeredWithin, runPatiently } from "../client/run-patiently.ts";
import type { Script } from "../client/script.ts";
import { changeArguments, letterEncoder, type StoredLetter } from "./letters.ts";
import { takeLock } from "./lock.ts";
import { changeScript } from "./scripts/change.ts";

/** Told the id of each entry that holds no failure, and why. The entry is passed over, and kept. */
export type OnDamaged = (entryId: string, error: Error) => void;

interface RunOptions {
  /** Given after those of the queue. */
  readonly keys?: readonly string[];
  readonly evenWhenFull?: boolean;
  /** Gives up on a Redis that does not answer in so many seconds, whatever the client would do. */
  readonly seconds?: number;
}

/** The keys of one dead-letter queue: runs scripts on them, and changes them. */
export class DeadLetterStore {
  /** The stream's key as Redis knows it. */
  readonly key: string;
  readonly redis: RedisClient;
  readonly keys: QueueKeys;
  readonly onDamaged: OnDamaged;
  readonly #title: string;
  #lockToken = "";

  constructor(redis: RedisClient, keys: QueueKeys, onDamaged: OnDamaged) {
    this.key = fullKey(redis, keys.dead);
    this.redis = redis;
    this.keys = keys;
    this.onDamaged = onDamaged;
    this.#title = `the dead letters in "${this.key}"`;
  }

  /** The token with which this process took the queue's lock and has not released it, or "". */
  get lockToken(): string {
    return this.#lockToken;
  }

  /** Runs a script. `verb` says, in an error, what it was to do to the dead letters. */
  run<Reply>(
    verb: string,
    script: Script<Reply>,
    args: readonly Argument[],
    { keys = [], evenWhenFull = false, seconds }: RunOptions = {},
  ): Promise<Reply> {
    const doing = `${verb} ${this.#title}`;
    const allKeys = queueKeyList(this.keys).concat(keys);
    const call = runPatiently(doing, () => script(this.redis, allKeys, args, { evenWhenFull }));
    return seconds ? answeredWithin(seconds, doing, call) : call;
  }

  async lock(options: LockOptions = {}): Promise<Required<Unlock> & Unlock> {
    const { token, release, confirm } = await takeLock(this.redis, this.keys.lock, this.#title, options);
    this.#lockToken = token;
    const unlock = (): Promise<void> => {
      if (this.#lockToken === token) this.#lockToken = "";
      return release();
    };
    return Object.assign(unlock, { confirm });
  }

  async checkWritable(): Promise<void> {
    await this.run("add to", changeScript, ["", 0, 0], { seconds: 10, evenWhenFull: true });
  }

  async write(failures: readonly Failure[]): Promise<void> {
    for (const batch of batchesOf(failures.map(letterEncoder()), ({ size }) => size)) {
      await this.#change("add to", "", [], batch);
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    for (const batch of batchesOf(ids, (id) => id.length)) await this.#change("remove from", "", batch, []);
  }

  replace({ remove, add }: QueueChange): Promise<void> {
    return this.#change("change", this.#lockToken, remove, add.map(letterEncoder()));
  }

  /** Removals alone work on a full Redis, since they free memory. */
  async #change(
    verb: string,
    token: string,
    remove: readonly string[],
    add: readonly StoredLetter[],
  ): Promise<void> {
    const args = ([token] as Argument[]).concat(changeArguments(remove, add));
    await this.run(verb, changeScript, args, { evenWhenFull: add.length === 0 });
  }
}
