import { diffWordsWithSpace } from "diff";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { indented } from "../indent-json.ts";
import { Revealed } from "./revealed.tsx";

/** Past this many changed words, comparing would hold up the tab. */
const MOST_EDITS = 500;
/** Of a long stretch that is the same, this much is shown at each end. */
const CONTEXT = 120;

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
      {parts.map(({ value, added, removed }) => {
        const Mark = added ? "ins" : removed ? "del" : "span";
        const cut = Mark === "span" && value.length > 3 * CONTEXT;
        return (
          <Mark>
            <Revealed text={cut ? `${value.slice(0, CONTEXT)}\n⋯\n${value.slice(-CONTEXT)}` : value} />
          </Mark>
        );
      })}
    </pre>
  );
}
