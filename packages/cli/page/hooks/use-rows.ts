import { useRef, useState } from "preact/hooks";
import type { RowPage } from "../../src/ui/api.ts";
import { filterParams, go, type Place } from "../place.ts";
import { type Answer, useAnswer } from "./use-answer.ts";

export interface Rows extends Answer<RowPage> {
  /** Lists the failures that have arrived, from the first page. */
  showArrivals(this: void): void;
}

interface Holding {
  /** The user is working with these rows, so arrivals are only counted. */
  readonly busy: boolean;
  /** The same, and also under other filters. */
  readonly paused: boolean;
  /** Changes when the user has changed the queue, which lets arrivals in. */
  readonly changes: string;
}

/** The page of rows for a place, which holds still while the user is working with it. */
export function useRows(place: Place, version: string, { busy, paused, changes }: Holding): Rows {
  const [releases, setReleases] = useState(0);
  const shown = useRef({ top: "", filters: "", round: "" });
  const filters = filterParams(place);
  const round = `${changes} ${releases}`;
  const holds = paused || ((busy || place.cursor !== "") && shown.current.filters === filters);
  const top = holds && shown.current.round === round ? shown.current.top : "";

  // The round is in the question, so that an answer from before a release is known to be stale.
  const path = `rows?${filterParams(place, { cursor: place.cursor, top })}#${round}`;
  const rows = useAnswer<RowPage>(path, version);
  const listed = useRef("");
  const list = `${filters} ${place.cursor}`;
  if (rows.value && !rows.stale) {
    shown.current = { top: rows.value.top, filters, round };
    listed.current = list;
  }
  return {
    ...rows,
    stale: listed.current !== list && !rows.problem,
    showArrivals() {
      setReleases(releases + 1);
      go({ cursor: "" });
    },
  };
}
