import { useMemo, useRef, useState } from "preact/hooks";
import type { Row, RowPage } from "../../src/ui/api.ts";
import { filterParams, go, type Place } from "../place.ts";
import { type Answer, useAnswer } from "./use-answer.ts";

export interface Rows extends Answer<RowPage> {
  /** Lists the failures that have arrived, from the first page. */
  showArrivals(this: void): void;
  /** An edit moves a failure to the end of its queue. This keeps its row where it is, while the rows are held. */
  keepInPlace(this: void, edited: Row): void;
}

interface Holding {
  /** The user is working with these rows, so arrivals are only counted. */
  readonly busy: boolean;
  /** The same, and also under other filters. */
  readonly paused: boolean;
  /** Changes when an operation starts or ends, which lets arrivals in. */
  readonly changes: string;
}

/** The page of rows for a place, which holds still while the user is working with it. */
export function useRows(place: Place, version: string, { busy, paused, changes }: Holding): Rows {
  const [releases, setReleases] = useState(0);
  const shown = useRef({ top: "", filters: "", cursor: "", round: "" });
  const filters = filterParams(place);
  const { cursor } = place;
  const round = `${changes} ${releases}`;
  const holds = paused || ((busy || cursor !== "") && shown.current.filters === filters);
  const top = holds && shown.current.round === round ? shown.current.top : "";

  // The round is in the question, so that an answer from before a release is known to be stale.
  const path = `rows?${filterParams(place, { cursor, top })}#${round}`;
  const { value, problem, stale } = useAnswer<RowPage>(path, version);
  if (value && !stale) shown.current = { top: value.top, filters, cursor, round };
  const kept = useMemo(() => new Map<number, Row>(), [path]);
  const indexes = useMemo(() => new Map<string, number>(), [path]);
  const page = value && withKept(value, kept);
  // Remembered, since a row may have gone by the time that its edit is known to be saved.
  for (const [index, { id }] of page?.rows.entries() ?? []) indexes.set(id, index);
  return {
    value: page,
    ...(problem && { problem }),
    stale: !problem && (shown.current.filters !== filters || shown.current.cursor !== cursor),
    showArrivals() {
      setReleases(releases + 1);
      go({ cursor: "" });
    },
    keepInPlace(edited) {
      const index = indexes.get(edited.id);
      if (index !== undefined) kept.set(index, edited);
    },
  };
}

function withKept(page: RowPage, kept: ReadonlyMap<number, Row>): RowPage {
  const rows = [...page.rows];
  for (const [index, row] of [...kept].sort(([a], [b]) => a - b)) {
    if (!rows.some(({ id }) => id === row.id)) rows.splice(index, 0, row);
  }
  return { ...page, rows, arrivals: Math.max(0, page.arrivals - (rows.length - page.rows.length)) };
}
