import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RowPage } from "../../src/ui/api.ts";
import { go } from "../place.ts";

const rowLink = (index: number): HTMLElement | undefined =>
  document.querySelectorAll<HTMLElement>(".rows a")[index];

export interface RowFocus {
  /** The row that the keyboard is on, or was on last. */
  readonly currentId: string | undefined;
  setCurrentId(this: void, id: string): void;
  /** Moves to the next or previous row, on this page or the one beside it. An open detail follows. */
  step(this: void, by: number): void;
}

/** Keeps the keyboard's place among the rows. `list` changes with the filters and the page. */
export function useRowFocus(page: RowPage, openId: string, list: string): RowFocus {
  const ids = page.rows.map(({ id }) => id);
  const [lastId, setCurrentId] = useState("");
  const currentId = [lastId, openId].find((id) => ids.includes(id));
  const landing = useRef<{ readonly at: 0 | -1; readonly leaving: string | undefined }>();
  const wasOpen = useRef(openId);
  const lastIndex = useRef(0);
  useLayoutEffect(() => void (lastIndex.current = 0), [list]);
  useLayoutEffect(() => {
    if (currentId !== undefined) lastIndex.current = ids.indexOf(currentId);
  });

  const moveTo = (index: number): void => {
    const id = ids[index];
    if (id === undefined) return;
    setCurrentId(id);
    rowLink(index)?.focus();
    if (openId) go({ failure: id }, "replaceState");
  };

  useLayoutEffect(() => {
    if (!landing.current || landing.current.leaving === ids[0]) return;
    moveTo(landing.current.at === 0 ? 0 : ids.length - 1);
    landing.current = undefined;
  }, [ids[0]]);

  useLayoutEffect(() => {
    if (openId) setCurrentId(openId);
    else if (
      !document.activeElement?.matches("a, button, input, select") ||
      document.activeElement.closest(".detail")
    )
      rowLink(ids.indexOf(wasOpen.current))?.focus();
    wasOpen.current = openId;
  }, [openId]);

  return {
    currentId,
    setCurrentId,
    step(by) {
      // The row that has taken the place of one that went is the next.
      const next =
        currentId === undefined ? Math.max(0, lastIndex.current + Math.min(by, 0)) : lastIndex.current + by;
      const cursor = next < 0 ? page.newer : next >= ids.length ? page.older : null;
      if (cursor === null) return moveTo(Math.max(0, Math.min(next, ids.length - 1)));
      landing.current = { at: next < 0 ? -1 : 0, leaving: ids[0] };
      go({ cursor });
    },
  };
}
