import type { Failure } from "../failure/failure.ts";
import type { QueueAnswers, TimeBucket } from "./answers.ts";
import { Commonest } from "./commonest.ts";
import type { FailureFacts } from "./failure-facts.ts";
import type { FailureQuery } from "./failure-query.ts";

/** Where facts come from: an index, or whole failures. */
interface FactSource<Facts extends FailureFacts> {
  /** Visits each failure that a query selects, oldest first. */
  survey(query: FailureQuery, visit: (facts: Facts) => void): Promise<void>;
  /** By id. Those that have been removed since are left out. */
  fetch(facts: readonly Facts[]): Promise<ReadonlyMap<string, Failure>>;
}

/** The answers that are the same wherever facts come from. */
export function factAnswers<Facts extends FailureFacts>(
  source: FactSource<Facts>,
): Pick<QueueAnswers, "timeline" | "heldKeys"> {
  return {
    async timeline(query, { start, width }) {
      const causes = new Map<string, Map<number, number>>();
      await source.survey(query, ({ fingerprint, time }) => {
        let counts = causes.get(fingerprint);
        if (!counts) causes.set(fingerprint, (counts = new Map()));
        const span = Math.floor((time - start) / width);
        counts.set(span, (counts.get(span) ?? 0) + 1);
      });
      const buckets: TimeBucket[] = [];
      for (const [fingerprint, counts] of causes) {
        for (const [span, count] of counts) buckets.push({ start: start + span * width, fingerprint, count });
      }
      return buckets.sort((a, b) => a.start - b.start);
    },

    async heldKeys(query, limit) {
      const commonest = new Commonest();
      await source.survey(query, ({ keyHash }) => keyHash !== null && commonest.add(keyHash));
      if (commonest.isEmpty) return [];
      const isWanted = commonest.among(limit);

      const keys = new Map<string, { count: number; first: Facts }>();
      await source.survey(query, (facts) => {
        if (facts.keyHash === null || !isWanted(facts.keyHash)) return;
        let key = keys.get(facts.keyHash);
        if (!key) keys.set(facts.keyHash, (key = { count: 0, first: facts }));
        key.count++;
        if ((facts.keyPlace ?? Infinity) < (key.first.keyPlace ?? Infinity)) key.first = facts;
      });
      const largest = [...keys].sort(([, a], [, b]) => b.count - a.count).slice(0, limit);
      if (largest.length === 0) return [];
      const firsts = await source.fetch(largest.map(([, { first }]) => first));
      // A key whose first failure has just gone is being replayed or purged.
      return largest.flatMap(([keyHash, { count, first: facts }]) => {
        const first = firsts.get(facts.id);
        return first ? [{ keyHash, count, first }] : [];
      });
    },
  };
}

/** The error for a cursor that no page gave. */
export function badCursor(): TypeError {
  return new TypeError(
    "This cursor did not come from a page of this queue. Start again from the first page.",
  );
}
