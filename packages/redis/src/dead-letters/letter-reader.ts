import { Failure, type PageOptions } from "@spillway/core";
import { batchesOf, FIRST_READ_COUNT, nextReadCount } from "../client/batches.ts";
import { placeOf } from "./fact-lines.ts";
import { StoredOrigins } from "./letters.ts";
import { entryIdsScript, fetchScript, originScript, pageScript, type StoredEntry } from "./scripts/read.ts";
import type { DeadLetterStore } from "./store.ts";

/** Reads entries of a dead-letter stream in pages of a bounded size, and makes failures of them. */
export class LetterReader {
  readonly #store: DeadLetterStore;
  readonly #origins: StoredOrigins;
  #count = FIRST_READ_COUNT;

  constructor(store: DeadLetterStore) {
    this.#store = store;
    this.#origins = new StoredOrigins((key) => store.run("read", originScript, [key]));
  }

  /** The entries between two bounds, which are given in the order asked for. */
  async *range(order: PageOptions["order"], from: string, to: string): AsyncGenerator<StoredEntry[], void> {
    for (;;) {
      const count = this.#count;
      const page = this.#sized(await this.#store.run("read", pageScript, [order, from, to, count]));
      if (page.length > 0) yield page;
      if (page.length < count) return;
      from = `(${page.at(-1)![0]}`;
    }
  }

  /** Those of the given entries that exist. */
  async *entries(entryIds: readonly string[]): AsyncGenerator<StoredEntry[], void> {
    for (let at = 0; at < entryIds.length; ) {
      yield this.#sized(await this.#store.run("read", fetchScript, entryIds.slice(at, (at += this.#count))));
    }
  }

  /** The entries of the given failures, oldest first. */
  async *ofFailures(failureIds: readonly string[]): AsyncGenerator<StoredEntry[], void> {
    const found: { readonly id: string; readonly place: string }[] = [];
    for (const batch of batchesOf(new Set(failureIds), (id) => id.length)) {
      for (const id of await this.#store.run("read", entryIdsScript, batch)) {
        if (id !== null) found.push({ id, place: placeOf(id) });
      }
    }
    yield* this.entries(found.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ id }) => id));
  }

  /** Gives nothing for a damaged entry, and reports it. */
  failureOf([entryId, [, , , json = "", , originKey]]: StoredEntry): Failure | Promise<Failure> | undefined {
    let failure: Failure;
    try {
      failure = Failure.fromJSON(JSON.parse(json));
    } catch (error) {
      // A SyntaxError quotes the text, which may be anything.
      const problem =
        error instanceof SyntaxError ? new TypeError("Not a Failure record.") : (error as Error);
      this.#store.onDamaged(entryId, problem);
      return undefined;
    }
    return originKey ? this.#origins.restore(failure, originKey) : failure;
  }

  #sized(page: StoredEntry[]): StoredEntry[] {
    const bytes = page.reduce((sum, [, fields]) => sum + (fields[3]?.length ?? 0), 0);
    if (page.length > 0) this.#count = nextReadCount(page.length, bytes);
    return page;
  }
}
