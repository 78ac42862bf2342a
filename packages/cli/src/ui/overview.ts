import type { FailureGroup, FailureQuery } from "@spillway/core";
import type { Overview, TimeAxis } from "./api.ts";
import type { CauseColours } from "./cause-colours.ts";
import type { Inquiry } from "./inquiry.ts";
import { countOf, toCauseLabels } from "./present-causes.ts";
import { spanAt, timeAxis } from "./time-axis.ts";

const FEWEST_CAUSES = 100;

const ORDERS = new Map<string | undefined, (a: FailureGroup, b: FailureGroup) => number>([
  ["newest", (a, b) => b.first.getTime() - a.first.getTime()],
  ["smallest", (a, b) => a.count - b.count],
]);

/** How the page shows causes. */
export interface Layout {
  /** `newest`, which is by when a cause began, or `smallest`. Otherwise the largest come first. */
  readonly sort: string | undefined;
  /** How many to list. */
  readonly causes: number;
  /** The browser's `getTimezoneOffset()`. */
  readonly zone: number;
}

export async function buildOverview(
  inquiry: Inquiry,
  colours: CauseColours,
  { fingerprint: chosen, ...filters }: FailureQuery,
  layout: Layout,
): Promise<Overview> {
  const [all, groups] = await Promise.all([inquiry.causes({}), inquiry.causes(filters)]);
  const colourOf = colours.share(all);
  const listed = groups
    .toSorted(ORDERS.get(layout.sort) ?? (() => 0))
    .filter((group, rank) => rank < Math.max(layout.causes, FEWEST_CAUSES) || group.fingerprint === chosen);

  const axis = axisOf(groups, filters, layout.zone);
  const buckets = await inquiry.remember(["timeline", filters, axis], async () =>
    groups.length > 0 ? inquiry.answers.timeline(await inquiry.queryOf(filters), axis) : [],
  );
  const noCounts = (): number[] => Array.from({ length: axis.length }, () => 0);
  const countsOf = new Map(listed.map((group) => [group.fingerprint, noCounts()]));
  const otherCounts = noCounts();
  for (const { fingerprint, start, count } of buckets) {
    const at = spanAt(axis, start);
    // Failures may have come since the axis was chosen.
    if (at >= 0 && at < axis.length) (countsOf.get(fingerprint) ?? otherCounts)[at]! += count;
  }

  const labels = toCauseLabels(listed);
  return {
    total: countOf(all),
    choices: {
      pipeline: choices(all, "pipeline"),
      step: choices(all, "pipelineStep"),
      type: choices(all, "exceptionType"),
    },
    axis,
    causes: listed.map(({ fingerprint, replayable, first, last }, at) => ({
      ...labels[at]!,
      colour: colourOf(fingerprint),
      replayable,
      first: first.getTime(),
      last: last.getTime(),
      counts: countsOf.get(fingerprint)!,
    })),
    others: {
      causes: groups.length - listed.length,
      count: countOf(groups) - countOf(listed),
      counts: otherCounts,
    },
  };
}

/** Covers the range that was asked for, or else the failures. A range with no end runs up to now. */
function axisOf(groups: readonly FailureGroup[], { since, until }: FailureQuery, zone: number): TimeAxis {
  const newest = groups.reduce((time, { last }) => Math.max(time, last.getTime()), -Infinity);
  const oldest = groups.reduce((time, { first }) => Math.min(time, first.getTime()), Infinity);
  const openEnd = since || groups.length === 0 ? Math.max(newest, Date.now()) : newest;
  const last = until ? until.getTime() - 1 : openEnd;
  return timeAxis(Math.min(since?.getTime() ?? oldest, last), last, zone);
}

function choices(
  groups: readonly FailureGroup[],
  field: "pipeline" | "pipelineStep" | "exceptionType",
): string[] {
  return [...new Set(groups.flatMap(({ example }) => example[field] || []))].sort();
}
