import { Failure, type FailureQuery } from "@spillway/core";
import { queryMatcher } from "@spillway/core/adapter";
import { OriginReader } from "@spillway/core/internal";
import { batchesOf, FIRST_READ_COUNT, nextReadCount } from "../client/batches.ts";
import type { Argument, RedisClient } from "../client/client.ts";
import { fullKey, type QueueKeys } from "../client/keys.ts";
import { runPatiently } from "../client/run-patiently.ts";
import type { Script } from "../client/script.ts";
import { letterArguments, letterEncoder } from "./letters.ts";
import {
  fetchScript,
  lookUpScript,
  pageScript,
  removeScript,
  type StoredEntry,
  writeScript,
} from "./scripts.ts";

/** Told the id of each entry that holds no failure, and why. The entry is passed over, and kept. */
export type OnDamaged = (entryId: string, error: Error) => void;

/** A failure, and where it lies in the dead-letter stream. */
interface DeadLetter {
  readonly entryId: string;
  readonly failure: Failure;
  readonly size: number;
}

/** The failures in one dead-letter stream. */
export class DeadLetterStore {
  /** The stream's key as Redis knows it. */
  readonly key: string;
  readonly #redis: RedisClient;
  readonly #keys: QueueKeys;
  readonly #onDamaged: OnDamaged;

  constructor(redis: RedisClient, keys: QueueKeys, onDamaged: OnDamaged) {
    this.key = fullKey(redis, keys.dead);
    this.#redis = redis;
    this.#keys = keys;
    this.#onDamaged = onDamaged;
  }

  /** Runs a script. `verb` says, in an error, what it was to do to the dead letters. */
  run<Reply>(verb: string, script: Script<Reply>, keys: string[], args: readonly Argument[]): Promise<Reply> {
    return runPatiently(`${verb} the dead letters in "${this.key}"`, () => script(this.#redis, keys, args));
  }

  async write(failures: readonly Failure[]): Promise<void> {
    const { dead, index, origins } = this.#keys;
    const encoder = letterEncoder();
    const letters = failures.map((failure) => encoder.encode(failure));
    for (const batch of batchesOf(letters, ({ size }) => size)) {
      await this.run("add to", writeScript, [dead, index, origins], letterArguments(batch));
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    const { dead, index, origins } = this.#keys;
    for (const batch of batchesOf(ids, (id) => id.length)) {
      await this.run("remove from", removeScript, [dead, index, origins], batch);
    }
  }

  /** The dead letters present at the start that match a query, oldest first. */
  async *select(query: FailureQuery = {}): AsyncGenerator<DeadLetter, void> {
    const matches = queryMatcher(query);
    let room = query.limit ?? Infinity;
    if (room === 0) return;
    const origins = new OriginReader(
      async (key) => (await this.run("read", lookUpScript, [this.#keys.origins], [key]))[0] ?? null,
    );
    for await (const page of query.ids ? this.#pagesOf(query.ids) : this.#allPages()) {
      for (const [entryId, [, , , json = "", , originKey]] of page) {
        let failure = this.#parse(entryId, json);
        if (failure && originKey) failure = await origins.restore(failure, originKey);
        if (!failure || !matches(failure)) continue;
        yield { entryId, failure, size: json.length };
        if (--room === 0) return;
      }
    }
  }

  async *#allPages(): AsyncGenerator<StoredEntry[], void> {
    let [first, last, count] = ["-", "", FIRST_READ_COUNT];
    for (;;) {
      let page: StoredEntry[];
      [last, page] = await this.run("read", pageScript, [this.#keys.dead], [first, last, count]);
      yield page;
      if (page.length < count) return;
      first = `(${page.at(-1)![0]}`;
      count = countAfter(page);
    }
  }

  async *#pagesOf(failureIds: readonly string[]): AsyncGenerator<StoredEntry[], void> {
    const entryIds: string[] = [];
    for (const batch of batchesOf(new Set(failureIds), (id) => id.length)) {
      const found = await this.run("read", lookUpScript, [this.#keys.index], batch);
      entryIds.push(...found.filter((id) => id !== null));
    }
    entryIds.sort(new Intl.Collator("en", { numeric: true }).compare);
    for (let at = 0, count = FIRST_READ_COUNT; at < entryIds.length; ) {
      const page = await this.run("read", fetchScript, [this.#keys.dead], entryIds.slice(at, (at += count)));
      yield page;
      if (page.length > 0) count = countAfter(page);
    }
  }

  #parse(entryId: string, json: string): Failure | undefined {
    try {
      return Failure.fromJSON(JSON.parse(json));
    } catch (error) {
      // A SyntaxError quotes the text, which may be anything.
      this.#onDamaged(
        entryId,
        error instanceof SyntaxError ? new TypeError("Not a Failure record.") : (error as Error),
      );
      return undefined;
    }
  }
}

function countAfter(page: readonly StoredEntry[]): number {
  const bytes = page.reduce((sum, [, fields]) => sum + (fields[3]?.length ?? 0), 0);
  return nextReadCount(page.length, bytes);
}
