import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { indentJson } from "../indent-json.ts";
import { Icon } from "./icon.tsx";
import { Revealed } from "./revealed.tsx";

/** Characters shown at a time. Laying out the longest elements at once would freeze the tab. */
const PORTION = 12_000;
const COPIED_MS = 1500;

/** A titled text, laid out if it is JSON. Copying gives it as it was stored. */
export function TextBlock({ title, text }: { title: string; text: string }): JSX.Element {
  return (
    <section class="text-block" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <CopyButton what={title.toLowerCase()} text={text} />
      </header>
      <LaidOut text={text} />
    </section>
  );
}

/** A text, indented and coloured if it is JSON. */
export function LaidOut({ text }: { text: string }): JSX.Element {
  const [room, setRoom] = useState(PORTION);
  const { content, hasMore } = useMemo(() => portionOf(text, room), [text, room]);
  return (
    <pre class="laid-out">
      {content}
      {hasMore && (
        <button type="button" onClick={() => setRoom(room + PORTION)}>
          Show more
        </button>
      )}
    </pre>
  );
}

function portionOf(text: string, room: number): { content: JSX.Element[]; hasMore: boolean } {
  const content: JSX.Element[] = [];
  for (const token of indentJson(text) ?? [{ kind: undefined, text }]) {
    content.push(
      <span class={token.kind}>
        <Revealed text={token.text.slice(0, room)} />
      </span>,
    );
    if ((room -= token.text.length) < 0) break;
  }
  return { content, hasMore: room < 0 };
}

function CopyButton({ what, text }: { what: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <button
      type="button"
      class="quiet"
      aria-label={`Copy ${what}`}
      onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
    >
      <Icon name={copied ? "check" : "copy"} />
      {copied ? "Copied" : "Copy"}
    </button>
  );
}
