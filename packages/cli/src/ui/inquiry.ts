import {
  answersOf,
  type DeadLetterQueue,
  type Failure,
  type FailureGroup,
  type FailureQuery,
  type QueueAnswers,
} from "@spillway/core";
import type { KeyRow, Lookup } from "./api.ts";
import { bothQueries } from "./both-queries.ts";
import { toDetail, toKeyRow } from "./present-failure.ts";
import { meaningsOf } from "./search.ts";

const MOST_REMEMBERED = 12;
const MOST_KEYS = 50;

/** Asks a queue about the failures that the command selected, and remembers costly answers until it changes. */
export class Inquiry {
  readonly queue: DeadLetterQueue;
  readonly answers: QueueAnswers;
  readonly #scope: FailureQuery;
  readonly #watch: { readonly revision: number };
  readonly #remembered = new Map<string, Promise<unknown>>();
  #rememberedAt = 0;

  constructor(queue: DeadLetterQueue, scope: FailureQuery, watch: { readonly revision: number }) {
    this.queue = queue;
    this.answers = answersOf(queue);
    this.#scope = scope;
    this.#watch = watch;
  }

  /** The queue's query for the page's filters. A search is taken in the first meaning that finds anything. */
  async queryOf({ text, ...filters }: FailureQuery): Promise<FailureQuery> {
    const query = await bothQueries(this.queue, await this.#whole(), filters);
    if (text === undefined) return query;
    const meaning = await this.remember(["search", text], async () => {
      const meanings = meaningsOf(text, await this.causes({}));
      for (const each of meanings.slice(0, -1)) if ((await this.#first(each, 1)).length > 0) return each;
      return meanings.at(-1)!;
    });
    return bothQueries(this.queue, query, meaning);
  }

  causes(filters: FailureQuery): Promise<FailureGroup[]> {
    return this.remember(["causes", filters], async () => this.answers.causes(await this.queryOf(filters)));
  }

  heldKeys(): Promise<KeyRow[]> {
    return this.remember(["keys"], async () =>
      (await this.answers.heldKeys(await this.#whole(), MOST_KEYS)).map(toKeyRow),
    );
  }

  /** The failure with an id, or the only one whose id starts so. */
  async lookUp(id: string): Promise<Lookup> {
    const whole = await this.#first({ ids: [id] }, 1);
    const [failure, rival] = whole.length > 0 || !id ? whole : await this.#first({ idPrefix: id }, 2);
    if (!failure || rival) return failure ? "ambiguous" : "absent";
    const keyHashes = failure.keyHash === null ? undefined : [failure.keyHash];
    const [key] = keyHashes ? await this.answers.heldKeys(await this.queryOf({ keyHashes }), 1) : [];
    return toDetail(failure, key);
  }

  /** Those of some ids that are still here. */
  async present(ids: readonly string[]): Promise<string[]> {
    const present: string[] = [];
    const query = { ...(await this.queryOf({ ids })), limit: ids.length };
    for await (const { id } of this.queue.read(query)) present.push(id);
    return present;
  }

  remember<T>(question: readonly unknown[], ask: () => Promise<T>): Promise<T> {
    if (this.#rememberedAt !== this.#watch.revision) this.#remembered.clear();
    this.#rememberedAt = this.#watch.revision;
    const key = JSON.stringify(question);
    const answer = (this.#remembered.get(key) as Promise<T> | undefined) ?? ask();
    // Set anew, so that what is dropped is what was wanted longest ago.
    this.#remembered.delete(key);
    this.#remembered.set(key, answer);
    for (const old of [...this.#remembered.keys()].slice(0, -MOST_REMEMBERED)) this.#remembered.delete(old);
    answer.catch(() => this.#remembered.delete(key));
    return answer;
  }

  #whole(): Promise<FailureQuery> {
    return this.remember(["scope"], () => bothQueries(this.queue, this.#scope, {}));
  }

  async #first(query: FailureQuery, size: number): Promise<readonly Failure[]> {
    const within = await bothQueries(this.queue, await this.#whole(), query);
    return (await this.answers.page(within, { size, order: "newest" })).failures;
  }
}
