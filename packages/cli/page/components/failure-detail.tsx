import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lookup, Row, Status } from "../../src/ui/api.ts";
import { useAnswer } from "../hooks/use-answer.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { go } from "../place.ts";
import { ActionButtons, type Deed } from "./action-buttons.tsx";
import { Editor } from "./editor.tsx";
import { FailureRecord } from "./failure-record.tsx";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";
import { Empty, ProblemNotice } from "./notice.tsx";

interface Props {
  /** An id, or the start of one. */
  id: string;
  version: string;
  status: Status;
  onAct(this: void, deed: Deed, ids: readonly string[]): void;
  onEdited(this: void, row: Row): void;
}

export function FailureDetail({ id, version, status, onAct, onEdited }: Props): JSX.Element {
  const { value, problem, stale } = useAnswer<Lookup>(`failure?${new URLSearchParams({ id })}`, version);
  const failure = typeof value === "object" ? value : undefined;
  const [editedId, edit] = useState<string>();
  const editing = failure !== undefined && editedId === failure.id;
  const aside = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (failure && !stale) go({ failure: failure.id }, "replaceState");
  }, [failure?.id, stale]);
  useLayoutEffect(() => {
    // In a narrow window it covers the rows.
    if (aside.current && getComputedStyle(aside.current).position === "fixed") aside.current.focus();
  }, []);
  useKeys({ e: () => edit(failure?.id) });
  const closeEditor = (): void => {
    edit(undefined);
    aside.current?.focus();
  };

  return (
    <aside class="detail" aria-label="Failure" ref={aside} tabIndex={-1}>
      <header>
        {failure && (
          <>
            <button
              type="button"
              aria-pressed={editing}
              onClick={() => edit(editing ? undefined : failure.id)}
            >
              <Icon name="edit" />
              Edit
            </button>
            <ActionButtons
              status={status}
              // What is typed and not yet saved would not be what runs.
              unreplayable={editing || "reason" in failure.restart}
              onAct={(deed) => onAct(deed, [failure.id])}
            />
          </>
        )}
        <Link class="button quiet square" to={{ failure: "" }} aria-label="Close" title="Close">
          <Icon name="close" />
        </Link>
      </header>
      {problem && <ProblemNotice problem={problem} />}
      {value === "absent" && (
        <Empty icon="search" title="This failure was not found here">
          <p>
            {status.narrowed ? "The command's filters may leave it out, or it" : "It"} may belong to another
            queue, or have been replayed or purged. One that fails again comes back under a new id.
          </p>
        </Empty>
      )}
      {value === "ambiguous" && (
        <Empty icon="search" title="Several ids start like this">
          <p>Give more of the id.</p>
        </Empty>
      )}
      {failure && (
        <FailureRecord key={failure.id} failure={failure}>
          {editing && (
            <Editor
              id={failure.id}
              onClose={closeEditor}
              onSaved={(row) => {
                closeEditor();
                onEdited(row);
              }}
            />
          )}
        </FailureRecord>
      )}
    </aside>
  );
}
