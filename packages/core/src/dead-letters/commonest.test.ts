import fc from "fast-check";
import { expect, test } from "vitest";
import { Commonest } from "./commonest.ts";

test("chooses texts with the same counts as a full tally would", () => {
  const texts = fc.array(fc.nat(3000).map(String), { maxLength: 4000, size: "max" });
  fc.assert(
    fc.property(texts, fc.nat(40), (all, limit) => {
      const commonest = new Commonest();
      const counts = new Map<string, number>();
      for (const text of all) {
        commonest.add(text);
        counts.set(text, (counts.get(text) ?? 0) + 1);
      }
      const descending = (some: string[]) => some.map((text) => counts.get(text)!).sort((a, b) => b - a);
      const distinct = [...counts.keys()];
      expect(descending(distinct.filter(commonest.among(limit)))).toEqual(
        descending(distinct).slice(0, limit),
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});
