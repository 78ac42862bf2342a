import { useLayoutEffect, useState } from "preact/hooks";
import { post } from "../server.ts";

type Selection = ReadonlySet<string>;

/** The ticked ids. New filters clear them, and a failure that leaves the queue takes its tick along. */
export function useSelection(filters: string, version: string): [Selection, (selection: Selection) => void] {
  const [selection, select] = useState<Selection>(new Set());
  useLayoutEffect(() => select(new Set()), [filters]);
  useLayoutEffect(() => {
    if (!version || selection.size === 0) return;
    const untickGone = (ids: string[]): void => {
      const present = new Set(ids);
      select((now) => new Set([...now].filter((id) => present.has(id) || !selection.has(id))));
    };
    // The status tells of a queue that cannot be asked.
    post<string[]>("present", [...selection]).then(untickGone, () => {});
  }, [version]);
  return [selection, select];
}
