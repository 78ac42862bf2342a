import { diffWordsWithSpace } from "diff";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { indented } from "../indent-json.ts";
import { Revealed } from "./revealed.tsx";

/** Past this many changed words, comparing would hold up the tab. */
const MOST_EDITS = 500;
/** What is shown of an unchanged stretch, after a change and before one: the rest of its line, and one more. */
const AFTER_CHANGE = /^.{0,120}(?:\n.{0,120})?/;
const BEFORE_CHANGE = /(?:.{0,120}\n)?.{0,120}$/;

/** Two texts as one, with what was taken out and what was put in marked. */
export function Change({ before, after }: { before: string; after: string }): JSX.Element {
  const parts = useMemo(() => {
    const [old, now] = [indented(before), indented(after)];
    return (
      diffWordsWithSpace(old, now, { maxEditLength: MOST_EDITS }) ?? [
        { value: old, added: false, removed: true },
        { value: now, added: true, removed: false },
      ]
    );
  }, [before, after]);

  return (
    <pre class="change">
      {parts.map(({ value, added, removed }, at) => {
        const Mark = added ? "ins" : removed ? "del" : "span";
        return (
          <Mark>
            <Revealed text={Mark === "span" ? abridged(value, at > 0, at < parts.length - 1) : value} />
          </Mark>
        );
      })}
    </pre>
  );
}

function abridged(same: string, followsChange: boolean, precedesChange: boolean): string {
  const head = followsChange ? AFTER_CHANGE.exec(same)![0] : "";
  const tail = precedesChange ? BEFORE_CHANGE.exec(same.slice(-300))![0] : "";
  return same.length < head.length + tail.length + 20 ? same : [head, "⋯", tail].filter(Boolean).join("\n");
}
