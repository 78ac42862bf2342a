import type { Failure, FailureQuery, PageOptions } from "@spillway/core";
import { queryMatcher } from "@spillway/core/adapter";
import { type FailureIndex, labelMatcher } from "@spillway/core/internal";
import type { RedisError } from "../client/redis-error.ts";
import { entryIdOf, type FactLine, FactParser, factsText, placeOf } from "./fact-lines.ts";
import { LetterReader } from "./letter-reader.ts";
import { bucketsScript, stateScript, type StoredEntry } from "./scripts/read.ts";
import { reindexScript } from "./scripts/reindex.ts";
import type { DeadLetterStore } from "./store.ts";

type Order = PageOptions["order"];

/** A page's first view needs a few lines, and a count all of them. */
const BUCKETS_AT_ONCE = { first: 4, most: 128 };
const REVISION_SECONDS = 5;

/** Finds dead letters by their facts, and makes those anew where something else has changed the stream. */
export class LetterIndex implements FailureIndex<FactLine> {
  readonly #store: DeadLetterStore;
  #indexing: Promise<boolean> | undefined;

  constructor(store: DeadLetterStore) {
    this.#store = store;
  }

  async revision(): Promise<string> {
    return (await this.#store.run("read", stateScript, [], { seconds: REVISION_SECONDS }))[0];
  }

  read(query: FailureQuery = {}): AsyncIterable<Failure> {
    return { [Symbol.asyncIterator]: () => this.#select(query) };
  }

  async *entries(order: Order, { ids }: FailureQuery): AsyncGenerator<FactLine[], void> {
    if (ids) {
      const reader = new LetterReader(this.#store);
      const lines: FactLine[] = [];
      for await (const page of reader.ofFailures(ids)) lines.push(...(await linesOf(reader, page)));
      return yield order === "oldest" ? lines : lines.reverse();
    }
    const [, newest, indexed] = await this.#store.run("read", stateScript, []);
    if (newest !== "0-0") yield* this.#lines(order, newest, !!indexed || (await this.#reindex()));
  }

  /** Also those that are added meanwhile, so that a failure which is being replaced is not missed. */
  async *entriesToTheEnd(): AsyncGenerator<FactLine[], void> {
    for (let after = ""; ; ) {
      const [, newest, indexed] = await this.#store.run("read", stateScript, []);
      if (newest === "0-0" || placeOf(newest) <= after) return;
      yield* this.#lines("oldest", newest, !!indexed || (await this.#reindex()), after);
      after = placeOf(newest);
    }
  }

  async fetch(lines: readonly FactLine[]): Promise<(Failure | undefined)[]> {
    const reader = new LetterReader(this.#store);
    const entryIds = lines.map(({ place }) => entryIdOf(place));
    const failures = new Map<string, Failure | undefined>();
    for await (const page of reader.entries(entryIds)) {
      for (const entry of page) failures.set(entry[0], await reader.failureOf(entry));
    }
    return entryIds.map((id) => failures.get(id));
  }

  async *#select(query: FailureQuery): AsyncGenerator<Failure, void> {
    const matches = queryMatcher(query);
    let room = query.limit ?? Infinity;
    if (room === 0) return;
    const reader = new LetterReader(this.#store);
    for await (const page of this.#candidates(reader, query)) {
      for (const entry of page) {
        let failure = reader.failureOf(entry);
        if (failure instanceof Promise) failure = await failure;
        if (!failure || !matches(failure)) continue;
        yield failure;
        if (--room === 0) return;
      }
    }
  }

  /** The entries present at the start that may match, oldest first. */
  async *#candidates(reader: LetterReader, query: FailureQuery): AsyncGenerator<StoredEntry[], void> {
    if (query.ids) return yield* reader.ofFailures(query.ids);
    const [, newest, indexed] = await this.#store.run("read", stateScript, []);
    if (!indexed) return yield* reader.range("oldest", "-", newest);
    const matches = labelMatcher(query);
    for await (const lines of this.#lines("oldest", newest, true)) {
      const entryIds = lines.filter((line) => matches(line, line.time)).map(({ place }) => entryIdOf(place));
      const isRange = lines.length > 0 && entryIds.length === lines.length;
      yield* isRange ? reader.range("oldest", entryIds[0]!, entryIds.at(-1)!) : reader.entries(entryIds);
    }
  }

  /** The lines from beyond the place `after` up to the entry `newest`: from `facts` for as long as that is whole, and else from the failures. */
  async *#lines(
    order: Order,
    newest: string,
    isIndexed: boolean,
    after = "",
  ): AsyncGenerator<FactLine[], void> {
    const reader = new LetterReader(this.#store);
    const parser = new FactParser();
    // Both bounds leave out the place itself. No place has a "!", which sorts just above its end.
    let before = `${placeOf(newest)}!`;
    const ask = (count: number): Promise<string[] | null> => {
      const asked = this.#store.run("read", bucketsScript, [
        order,
        order === "oldest" ? after : before,
        count,
      ]);
      // It is asked for ahead, and the caller may stop before it is awaited.
      asked.catch(() => {});
      return asked;
    };
    let count = BUCKETS_AT_ONCE.first;
    for (let buckets = isIndexed ? await ask(count) : null; buckets; ) {
      const range = [after, before] as const;
      if (order === "newest") buckets.reverse();
      let next: Promise<string[] | null> | undefined;
      if (buckets.length === count) {
        if (order === "oldest") after = lastPlace(buckets.at(-1)!);
        else before = buckets[0]!.slice(0, buckets[0]!.indexOf("\t"));
        if (after < before) next = ask((count = Math.min(4 * count, BUCKETS_AT_ONCE.most)));
      }
      const lines: FactLine[] = [];
      for (const bucket of buckets) parser.parse(bucket, ...range, lines);
      for await (const page of reader.entries(parser.damaged.splice(0).map(entryIdOf))) {
        for (const entry of page) await reader.failureOf(entry);
      }
      yield order === "oldest" ? lines : lines.reverse();
      if (!next) return;
      buckets = await next;
    }
    const low = after ? `(${entryIdOf(after)}` : "-";
    const high = before.endsWith("!") ? newest : `(${entryIdOf(before)}`;
    const pages = order === "oldest" ? reader.range(order, low, high) : reader.range(order, high, low);
    for await (const page of pages) yield await linesOf(reader, page);
  }

  /** Tells whether it could. A user who may only read, or a Redis that is full, gets answers from whole failures. */
  #reindex(): Promise<boolean> {
    return (this.#indexing ??= this.#addMissingLines()
      .then(
        () => true,
        (error: RedisError) =>
          /^(?:NOPERM|OOM|READONLY|ERR)$/.test(error.code ?? "") ? false : Promise.reject(error),
      )
      .finally(() => (this.#indexing = undefined)));
  }

  async #addMissingLines(): Promise<void> {
    const reader = new LetterReader(this.#store);
    for (let bound = await this.#store.run("index", reindexScript, []); bound !== null; ) {
      const { value: page } = await reader.range("newest", bound, "-").next();
      const args = [bound, page ? `(${page.at(-1)![0]}` : ""];
      for (const entry of page?.reverse() ?? []) args.push(entry[0], await factsTextOf(reader, entry));
      bound = await this.#store.run("index", reindexScript, args);
    }
  }
}

function lastPlace(bucket: string): string {
  const start = bucket.lastIndexOf("\n", bucket.length - 2) + 1;
  return bucket.slice(start, bucket.indexOf("\t", start));
}

async function factsTextOf(reader: LetterReader, entry: StoredEntry): Promise<string> {
  const failure = await reader.failureOf(entry);
  return failure ? factsText(failure) : "";
}

async function linesOf(reader: LetterReader, page: readonly StoredEntry[]): Promise<FactLine[]> {
  const parser = new FactParser();
  const lines: FactLine[] = [];
  for (const entry of page) {
    parser.parse(`${placeOf(entry[0])}\t${await factsTextOf(reader, entry)}\n`, "", "~", lines);
  }
  return lines;
}
