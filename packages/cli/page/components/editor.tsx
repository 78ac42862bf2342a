import type { Draft } from "@spillway/core";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Problem, Row, Saving } from "../../src/ui/api.ts";
import { useAnswer } from "../hooks/use-answer.ts";
import { indented } from "../indent-json.ts";
import { post } from "../server.ts";
import { Change } from "./change.tsx";
import { Notice, ProblemNotice } from "./notice.tsx";

const RETRY_MS = 500;

interface Props {
  id: string;
  onClose(this: void): void;
  onSaved(this: void, row: Row): void;
}

/** Edits the element that a replay of one failure starts from. */
export function Editor(props: Props): JSX.Element {
  const { value: draft, problem } = useAnswer<Draft>(
    `draft?${new URLSearchParams({ id: props.id })}`,
    "once",
  );
  return (
    <section class="editor" aria-label="Edit">
      {draft ? (
        <DraftForm {...props} draft={draft} />
      ) : problem ? (
        <ProblemNotice problem={problem} />
      ) : (
        <p>Opening…</p>
      )}
    </section>
  );
}

function DraftForm({ id, draft, onClose, onSaved }: Props & { draft: Draft }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const opening = toShown(draft);
  const [text, setText] = useState(opening);
  const [saving, setSaving] = useState<Saving | { readonly state: "sent" }>();
  // A save that follows the news of another's edit replaces that knowingly.
  const [theirs, setTheirs] = useState<Draft>();
  useLayoutEffect(() => area.current?.focus(), []);

  const busy = saving?.state === "sent" || saving?.state === "waiting";
  const send = (): void => {
    const edit = { id, text: toStored(text, draft), revision: (theirs ?? draft).revision };
    post<Saving>("edit", edit).then(setSaving, ({ message }: Problem) =>
      setSaving({ state: "refused", message }),
    );
  };
  const save = (): void => {
    if (busy) return;
    setSaving({ state: "sent" });
    send();
  };
  useEffect(() => {
    if (saving?.state === "saved") onSaved(saving.row);
    if (saving?.state === "overtaken") setTheirs(saving.theirs);
    if (saving?.state === "refused") pointAt(area.current, saving.message);
    const timer = saving?.state === "waiting" ? setTimeout(send, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [saving]);

  return (
    <>
      <h3>{draft.format === "json" ? "Edit its JSON" : "Edit its text"}</h3>
      <textarea
        ref={area}
        aria-label="Element to replay"
        aria-invalid={saving?.state === "refused"}
        spellcheck={false}
        autocomplete="off"
        rows={Math.min(text.split("\n").length + 1, 18)}
        readOnly={busy}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
          // Esc never throws typing away.
          if (event.key === "Escape" && text === opening) onClose();
        }}
      />
      {saving?.state === "refused" && <ProblemNotice problem={saving} />}
      {saving?.state === "waiting" && (
        <Notice tone="warn">Waiting for {saving.holder}, which holds the lock.</Notice>
      )}
      {theirs && (
        <Notice tone="bad">
          <strong>Someone else has edited this failure meanwhile.</strong> Yours is not saved. Their change:
          <Change before={draft.text} after={theirs.text} />
        </Notice>
      )}
      {text.includes("[REDACTED]") && <p>A [REDACTED] that you leave in its place keeps its real value.</p>}
      <footer>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" disabled={busy || text === opening} onClick={save}>
          {theirs ? "Replace theirs" : "Save"}
        </button>
      </footer>
    </>
  );
}

/** A text area holds every line end as `\n`. */
function toShown({ text, format }: Draft): string {
  return format === "json" ? indented(text) : text.replace(/\r\n?/g, "\n");
}

function toStored(text: string, draft: Draft): string {
  const lineEnd = draft.format === "text" ? /\r\n?|\n/.exec(draft.text)?.[0] : undefined;
  return lineEnd ? text.replaceAll("\n", lineEnd) : text;
}

/** Selects the character that a message names, if it names one. */
function pointAt(area: HTMLTextAreaElement | null, message: string): void {
  const [, line, column] = /\bline (\d+), column (\d+)/.exec(message)?.map(Number) ?? [];
  area?.focus();
  if (!area || !line || !column) return;
  const at = area.value.split("\n", line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  area.setSelectionRange(at, at + 1);
}
