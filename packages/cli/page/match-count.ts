import type { Overview } from "../src/ui/api.ts";

/** How many failures match the filters, whatever their cause. */
export function matchCount({ causes, others }: Overview): number {
  return causes.reduce((sum, { count }) => sum + count, others.count);
}
