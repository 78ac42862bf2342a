import fc from "fast-check";
import { expect, test } from "vitest";
import { spanAt, timeAxis } from "../../src/ui/time-axis.ts";

test("any two moments fall on an axis of a few dozen spans", () => {
  const near = fc.integer({ min: 1.7e12, max: 1.7e12 + 1e6 });
  const moment = fc.oneof(
    near,
    fc.integer({ min: 1.7e12, max: 1.701e12 }),
    fc.integer({ min: -1e14, max: 1e14 }),
  );
  fc.assert(
    fc.property(moment, moment, fc.constantFrom(0, 480, -345), (a, b, zone) => {
      const [first, last] = [Math.min(a, b), Math.max(a, b)];
      const axis = timeAxis(first, last, zone);
      expect(spanAt(axis, first)).toBeGreaterThanOrEqual(0);
      expect(spanAt(axis, last)).toBe(axis.length - 1);
      expect(axis.length).toBeLessThanOrEqual(80);
      expect(axis.tick % axis.width).toBe(0);
    }),
    { seed: 1, numRuns: 500 },
  );
});
