import type { FailureQuery } from "@spillway/core";
import type { RowPage } from "./api.ts";
import type { Inquiry } from "./inquiry.ts";
import { countOf } from "./present-causes.ts";
import { toRow } from "./present-failure.ts";

const PAGE_SIZE = 50;

/** Which rows to give. Each cursor's own failure is among them, if it is still there. */
interface RowsWanted {
  /** The page's first row. */
  readonly cursor: string | undefined;
  /** Newer failures than this are only counted. */
  readonly top: string | undefined;
}

/** One page, newest first. A cursor names its first row, so arrivals do not move it. */
export async function rowPage(inquiry: Inquiry, filters: FailureQuery, wanted: RowsWanted): Promise<RowPage> {
  const { answers } = inquiry;
  const query = await inquiry.queryOf(filters);
  const start = wanted.cursor || wanted.top || undefined;
  const above = start
    ? await answers.page(query, { size: PAGE_SIZE, order: "oldest", after: start })
    : undefined;
  const page = await answers.page(query, { size: PAGE_SIZE + 1, order: "newest", after: above?.cursors[0] });
  // Failures that came between those two questions.
  const skipped = Math.max(0, page.cursors.indexOf(start ?? ""));
  const [failures, cursors] = [page.failures.slice(skipped), page.cursors.slice(skipped)];
  if (failures.length === 0 && wanted.cursor)
    return rowPage(inquiry, filters, { ...wanted, cursor: undefined });

  const isWhole = !start && Object.keys(filters).length === 0;
  const top = wanted.top || (isWhole ? cursors[0] : await newestCursor(inquiry)) || "";
  const aboveCount = above?.hasMore ? await answers.count(query, start) : (above?.cursors.length ?? 0);
  const arrivals = !wanted.top ? 0 : wanted.cursor ? await answers.count(query, top) : aboveCount;
  const offset = Math.max(0, aboveCount - arrivals);
  const rows = failures.slice(0, PAGE_SIZE).map(toRow);
  const older = cursors[PAGE_SIZE] ?? (page.hasMore ? cursors.at(-1)! : null);
  const seen = arrivals + offset + rows.length;
  return {
    rows,
    count: older === null ? seen : Math.max(seen + 1, await matchCount(inquiry, filters)),
    top,
    arrivals,
    offset,
    newer: offset === 0 ? null : offset <= PAGE_SIZE ? "" : above!.cursors.at(-1)!,
    older,
  };
}

/** Of the whole queue, so that it stays right under other filters. */
async function newestCursor(inquiry: Inquiry): Promise<string | undefined> {
  return (await inquiry.answers.page(await inquiry.queryOf({}), { size: 1, order: "newest" })).cursors[0];
}

/** From the causes, which the overview needs too. */
async function matchCount(inquiry: Inquiry, { fingerprint, ...filters }: FailureQuery): Promise<number> {
  const groups = await inquiry.causes(filters);
  return countOf(groups.filter((group) => fingerprint === undefined || group.fingerprint === fingerprint));
}
