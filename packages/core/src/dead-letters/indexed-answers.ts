import type { Failure } from "../failure/failure.ts";
import { scannedAnswers } from "./answers-of.ts";
import type { PageOptions, QueueAnswers } from "./answers.ts";
import { badCursor, factAnswers } from "./fact-answers.ts";
import type { FailureFacts } from "./failure-facts.ts";
import type { FailureQuery } from "./failure-query.ts";
import { labelMatcher, needsWholeFailures, queryMatcher } from "./query.ts";
import type { DeadLetterQueue } from "./queue.ts";
import { CauseTally } from "./summarize.ts";

/** A failure in an index. Only the fields that a question needs are read, so a costly one can be a getter. */
export interface IndexEntry extends FailureFacts {
  /** Greater by `>` for a later failure, and the same after others are removed. All are numbers, or all strings. */
  readonly place: number | string;
}

/** What a queue supplies to get its answers from an index. */
export interface FailureIndex<Entry extends IndexEntry> extends Pick<DeadLetterQueue, "read"> {
  /**
   * The failures in the queue, each once, from the given end and in batches of any size. It may leave out those that
   * cannot match the query. An entry may be kept, so it must not be reused. The caller may stop early.
   */
  entries(
    order: PageOptions["order"],
    query: FailureQuery,
  ): Iterable<Iterable<Entry>> | AsyncIterable<Iterable<Entry>>;
  /** One for each of up to 500 entries, in their order: `undefined` if it has been removed since. */
  fetch(entries: readonly Entry[]): Promise<readonly (Failure | undefined)[]>;
  revision(): Promise<string>;
}

const MOST_FETCHED = 500;
/** How often causes are counted before a queue that keeps losing their examples is read instead. */
const MOST_TRIES = 3;

/** A queue's answers from its index. Queries on text or context read whole failures. */
export function indexedAnswers<Entry extends IndexEntry>(index: FailureIndex<Entry>): QueueAnswers {
  const scanned = scannedAnswers(index);

  async function survey(query: FailureQuery, visit: (entry: Entry) => void): Promise<void> {
    const matches = labelMatcher(query);
    let room = query.limit ?? Infinity;
    for await (const batch of index.entries("oldest", query)) {
      for (const entry of batch) {
        if (!matches(entry, entry.time)) continue;
        if (room-- === 0) return;
        visit(entry);
      }
    }
  }

  /** The entries beyond a cursor that match as far as the index can tell, in lists of a size that starts small. */
  async function* candidates(
    query: FailureQuery,
    { size, order, after }: PageOptions,
  ): AsyncGenerator<Entry[]> {
    const matches = labelMatcher(query);
    const from = after === undefined ? undefined : parseCursor(after);
    let wanted = Math.min(size + 1, MOST_FETCHED);
    let found: Entry[] = [];
    for await (const batch of index.entries(order, query)) {
      for (const entry of batch) {
        if (from !== undefined && (order === "oldest" ? entry.place <= from : entry.place >= from)) continue;
        if (!matches(entry, entry.time) || found.push(entry) < wanted) continue;
        yield found;
        [found, wanted] = [[], MOST_FETCHED];
      }
    }
    if (found.length > 0) yield found;
  }

  async function* matching(query: FailureQuery, options: PageOptions): AsyncGenerator<[Entry, Failure]> {
    const matches = queryMatcher(query);
    for await (const entries of candidates(query, options)) {
      for (const [at, failure] of (await index.fetch(entries)).entries()) {
        if (failure && matches(failure)) yield [entries[at]!, failure];
      }
    }
  }

  async function fetchAll(entries: readonly Entry[]): Promise<Map<string, Failure>> {
    const failures = new Map<string, Failure>();
    for (let start = 0; start < entries.length; start += MOST_FETCHED) {
      const some = entries.slice(start, start + MOST_FETCHED);
      for (const failure of await index.fetch(some)) if (failure) failures.set(failure.id, failure);
    }
    return failures;
  }

  const fromFacts = factAnswers({ survey, fetch: fetchAll });
  const answererOf = (query: FailureQuery) => (needsWholeFailures(query) ? scanned : fromFacts);

  return {
    timeline: (query, spans) => answererOf(query).timeline(query, spans),
    heldKeys: (query, limit) => answererOf(query).heldKeys(query, limit),
    revision: () => index.revision(),

    async count(query = {}, after) {
      const whole = needsWholeFailures(query);
      if (whole && after === undefined) return scanned.count(query);
      let count = 0;
      const options = { size: MOST_FETCHED, order: "oldest", after } as const;
      if (after === undefined) await survey(query, () => count++);
      else if (whole) for await (const _ of matching(query, options)) count++;
      else for await (const entries of candidates(query, options)) count += entries.length;
      return Math.min(count, query.limit ?? Infinity);
    },

    async causes(query = {}) {
      for (let tries = 0; tries < MOST_TRIES && !needsWholeFailures(query); tries++) {
        const tally = new CauseTally<Entry>();
        await survey(query, (entry) => tally.add(entry, entry));
        const samples = tally.samples();
        const failures = await fetchAll(samples);
        if (failures.size === samples.length) return tally.groups(({ id }) => failures.get(id)!);
      }
      return scanned.causes(query);
    },

    async page({ limit: _limit, ...query }, options) {
      const failures: Failure[] = [];
      const cursors: string[] = [];
      for await (const [{ place }, failure] of matching(query, options)) {
        if (failures.length === options.size) return { failures, cursors, hasMore: true };
        failures.push(failure);
        cursors.push(`${typeof place === "number" ? "n" : "s"}${place}`);
      }
      return { failures, cursors, hasMore: false };
    },
  };
}

function parseCursor(cursor: string): IndexEntry["place"] {
  if (cursor.startsWith("s")) return cursor.slice(1);
  if (/^n\d/.test(cursor) && Number.isFinite(Number(cursor.slice(1)))) return Number(cursor.slice(1));
  throw badCursor();
}
