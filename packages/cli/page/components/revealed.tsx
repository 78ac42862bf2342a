import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

// A run of one character that draws nothing or reorders its neighbours. Tabs, line ends and emoji joiners are left be,
// and so is the non-joiner inside a word of a script that is spelt with it, such as Persian.
const UNSEEN_RUN =
  /(?![\t\n\u200d]|\r\n|(?<=(?!\p{sc=Latin})[\p{L}\p{M}])\u200c\p{L})([\p{Cc}\p{Cf}\u00a0])\1*/gu;

/** A user's text, with each invisible character named: it is often the reason for the failure. */
export function Revealed({ text }: { text: string }): JSX.Element {
  return useMemo(() => {
    const parts: (string | JSX.Element)[] = [];
    let end = 0;
    for (const { 0: run, 1: char = "", index } of text.matchAll(UNSEEN_RUN)) {
      const code = char.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
      const times = run === char ? "" : `×${run.length / char.length}`;
      parts.push(text.slice(end, index), <span class="unseen">{`U+${code}${times}`}</span>);
      end = index + run.length;
    }
    return <>{[...parts, text.slice(end)]}</>;
  }, [text]);
}
