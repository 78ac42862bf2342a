import type { Failure } from "../failure/failure.ts";
import type { QueueAnswers } from "./answers.ts";
import { badCursor, factAnswers } from "./fact-answers.ts";
import { factsOf, shortHash } from "./failure-facts.ts";
import type { FailureQuery } from "./failure-query.ts";
import { readMatches } from "./query.ts";
import type { DeadLetterQueue } from "./queue.ts";
import { summarize } from "./summarize.ts";

/**
 * A queue's own answers, and for each that it lacks, one that reads the queue through.
 *
 * @example
 * const waiting = await answersOf(queue).count({ step: "Price" });
 */
export function answersOf(queue: DeadLetterQueue): QueueAnswers {
  const scanned = scannedAnswers(queue);
  const count = queue.count?.bind(queue) ?? scanned.count.bind(scanned);
  return {
    count: (query = {}, after) => {
      if (after === undefined || Boolean(queue.count) === Boolean(queue.page)) return count(query, after);
      // Only whoever made a cursor can read it.
      return queue.page ? countPages(queue.page.bind(queue), query, after) : scanned.count(query, after);
    },
    causes: queue.causes?.bind(queue) ?? scanned.causes.bind(scanned),
    timeline: queue.timeline?.bind(queue) ?? scanned.timeline.bind(scanned),
    page: queue.page?.bind(queue) ?? scanned.page.bind(scanned),
    heldKeys: queue.heldKeys?.bind(queue) ?? scanned.heldKeys.bind(scanned),
    revision: queue.revision?.bind(queue) ?? scanned.revision.bind(scanned),
  };
}

async function countPages(
  page: QueueAnswers["page"],
  query: FailureQuery,
  after: string | undefined,
): Promise<number> {
  for (let count = 0; ; ) {
    const { cursors, hasMore } = await page(query, { size: 1000, order: "oldest", after });
    count += cursors.length;
    if (!hasMore) return Math.min(count, query.limit ?? Infinity);
    after = cursors.at(-1);
  }
}

/** `read` tells of no place in the queue that would outlast a removal, so pages go by time, and then by id. */
interface Place {
  readonly time: number;
  readonly id: string;
}

const placeOf = ({ timestamp, id }: Failure): Place => ({ time: timestamp.getTime(), id });
const compare = (a: Place, b: Place): number => a.time - b.time || Number(a.id > b.id) - Number(a.id < b.id);

function parseCursor(cursor: string): Place {
  const [, time, id] = /^(-?\d+)_(.*)$/s.exec(cursor) ?? [];
  if (id === undefined) throw badCursor();
  return { time: Number(time), id };
}

/** Answers that read whole failures, and keep few of them. */
export function scannedAnswers(queue: Pick<DeadLetterQueue, "read">): QueueAnswers {
  return {
    ...factAnswers({
      async survey(query, visit) {
        for await (const failure of readMatches(queue, query)) visit(factsOf(failure));
      },
      async fetch(facts) {
        const failures = new Map<string, Failure>();
        const query = { ids: facts.map(({ id }) => id), limit: facts.length };
        for await (const failure of readMatches(queue, query)) failures.set(failure.id, failure);
        return failures;
      },
    }),

    causes: (query) => summarize(readMatches(queue, query)),

    async count(query, after) {
      const from = after === undefined ? undefined : parseCursor(after);
      let count = 0;
      for await (const failure of readMatches(queue, query))
        if (!from || compare(placeOf(failure), from) > 0) count++;
      return count;
    },

    async page({ limit: _limit, ...query }, { size, order, after }) {
      const from = after === undefined ? undefined : parseCursor(after);
      const sign = order === "oldest" ? 1 : -1;
      let nearest: (Place & { readonly failure: Failure })[] = [];
      const trim = (): void => {
        nearest = nearest.sort((a, b) => sign * compare(a, b)).slice(0, size + 1);
      };
      for await (const failure of readMatches(queue, query)) {
        const place = placeOf(failure);
        if (from && sign * compare(place, from) <= 0) continue;
        if (nearest.push({ ...place, failure }) > 2 * size + 100) trim();
      }
      trim();
      const shown = nearest.slice(0, size);
      return {
        failures: shown.map(({ failure }) => failure),
        cursors: shown.map(({ time, id }) => `${time}_${id}`),
        hasMore: nearest.length > size,
      };
    },

    async revision() {
      let [count, hash] = [0, 0];
      for await (const { id, timestamp, edit } of queue.read()) {
        count++;
        hash = shortHash(`${id} ${timestamp.getTime()} ${edit?.revision}\n`, hash);
      }
      return `${count}:${hash}`;
    },
  };
}
