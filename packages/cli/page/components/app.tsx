import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Status } from "../../src/ui/api.ts";
import { number, plural } from "../format.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { type Connection, useStatus } from "../hooks/use-status.ts";
import { token } from "../server.ts";
import { Empty, Notice } from "./notice.tsx";
import { OperationCard } from "./operation-card.tsx";
import { ShortcutsDialog } from "./shortcuts-dialog.tsx";
import { Triage } from "./triage.tsx";

export function App(): JSX.Element {
  const [connection, pollNow] = useStatus();
  const [showShortcuts, setShowShortcuts] = useState(false);
  const [paused, setPaused] = useState(false);
  useKeys({ "?": () => setShowShortcuts(true) });
  const { status, lost } = connection;
  const trouble = troubleOf(connection);

  return (
    <div class="app">
      <header class="top-bar">
        <img src={`/icon.svg?token=${token}`} alt="" />
        <strong>Spillway</strong>
        <span class="queue-name" title={status?.queueName}>
          {status?.queueName}
        </span>
        {status?.narrowed && <span class="tag">Narrowed by the command's filters</span>}
        {trouble ? (
          <span class="pulse bad">{lost ? "Disconnected" : "Not updating"}</span>
        ) : (
          <button
            type="button"
            class={`quiet pulse ${paused ? "warn" : "good"}`}
            title={paused ? "Show new failures again" : "Hold the list still"}
            onClick={() => setPaused(!paused)}
          >
            {paused ? "Paused" : "Live"}
          </button>
        )}
        <button type="button" class="quiet" onClick={() => setShowShortcuts(true)}>
          Shortcuts <kbd>?</kbd>
        </button>
      </header>
      {status?.revision ? (
        <>
          {trouble && (
            <Notice tone="bad">
              <strong>{trouble.title}.</strong> {trouble.text}
            </Notice>
          )}
          <Requeued requeued={status.requeued} />
          <Triage status={status} reachable={!trouble} paused={paused} pollNow={pollNow} />
        </>
      ) : trouble ? (
        <Empty icon={lost || status?.problem ? "alert" : "clock"} title={trouble.title}>
          <p role="alert">{trouble.text}</p>
        </Empty>
      ) : (
        status && <Empty icon="clock" title="Reading the queue…" />
      )}
      <div role="status">
        {status?.operation && (
          <OperationCard
            key={status.operation.id}
            operation={status.operation}
            cutOff={lost !== undefined}
            onChanged={pollNow}
          />
        )}
      </div>
      {showShortcuts && <ShortcutsDialog onClose={() => setShowShortcuts(false)} />}
    </div>
  );
}

function troubleOf({ status, lost }: Connection): { title: string; text: string } | undefined {
  if (lost) return { title: "This may be out of date", text: lost };
  if (status?.problem)
    return { title: "The queue cannot be read", text: `${status.problem} The page keeps trying.` };
  if (!status?.silence) return undefined;
  const orLarge = status.revision === 0 ? " A large queue can take a while to index." : "";
  return {
    title: `The queue has not answered for ${plural(status.silence, "second")}`,
    text: `Check that its server is running, is not frozen or busy, and can be reached.${orLarge}`,
  };
}

/** Requeued failures have left the queue, but nothing has been made of them yet. */
function Requeued({ requeued }: Pick<Status, "requeued">): JSX.Element | null {
  if (!requeued?.waiting) return null;
  const { waiting, consumers } = requeued;
  return (
    <Notice tone="warn">
      <strong>
        {number(waiting)} {waiting === 1 ? "waits" : "wait"} for a consumer.
      </strong>{" "}
      {consumers > 0
        ? "Requeued failures run as soon as one is free."
        : "None of this group's consumers is running. Start one, and it runs what was requeued."}
    </Notice>
  );
}
