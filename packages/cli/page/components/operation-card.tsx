import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Operation } from "../../src/ui/api.ts";
import { isUnderWay, outcomesOf, STATES, settledCount, VERBS } from "../../src/ui/operation-words.ts";
import { number, plural } from "../format.ts";
import { post } from "../server.ts";
import { Tally } from "./cause-tally.tsx";
import { Icon } from "./icon.tsx";
import { Notice, ProblemNotice } from "./notice.tsx";

const REASONS_SHOWN = 3;

interface Props {
  operation: Operation;
  /** Whether the server has gone since it told of this. */
  cutOff: boolean;
  onChanged(this: void): void;
}

/** An operation's progress, and then its result. */
export function OperationCard({ operation, cutOff, onChanged }: Props): JSX.Element | null {
  const [hidden, setHidden] = useState(false);
  const { id, action, state, holder, skips, newCauses, problem } = operation;
  const isCutOff = cutOff && isUnderWay(operation);
  const running = isUnderWay(operation) && !cutOff;
  const tell = (path: string, body?: string): void => void post(path, body).then(onChanged, onChanged);
  if (hidden && cutOff) return null;

  return (
    <section class="operation" aria-busy={running}>
      <header>
        <h2>
          {VERBS[action]} {isCutOff ? "cut off" : holder ? "waiting" : STATES[state]}
        </h2>
        {!running ? (
          <button
            type="button"
            class="quiet square"
            aria-label="Dismiss"
            onClick={() => (cutOff ? setHidden(true) : tell(`dismiss/${id}`))}
          >
            <Icon name="close" />
          </button>
        ) : state === "stopping" || holder ? (
          <button type="button" onClick={() => tell("stop", "now")}>
            {holder ? "Cancel" : "Stop now"}
          </button>
        ) : (
          <button type="button" onClick={() => tell("stop")}>
            Stop
          </button>
        )}
      </header>
      {running && <progress aria-label="Progress" max={operation.total} value={settledCount(operation)} />}
      <ul class="outcomes">
        {outcomesOf(operation).map(({ count, label, tone }) => (
          <li class={tone}>
            <b>{number(count)}</b> {isCutOff && label === "to go" ? "unknown" : label}
          </li>
        ))}
      </ul>
      {running && holder && <p>It waits for {holder}, which holds the lock.</p>}
      {running && !holder && state === "stopping" && (
        <p>
          It waits for the work under way, retries included. Stop now abandons that, and those failures stay.
        </p>
      )}
      {isCutOff && (
        <Notice tone="warn">
          The command ended before this did. What it had not finished is still in the queue: start it again to
          go on.
        </Notice>
      )}
      {!!newCauses?.causes.length && <Tally linked tally={newCauses} />}
      {skips.slice(0, REASONS_SHOWN).map(({ count, reason }) => (
        <p>
          <b>{number(count)} skipped.</b> {reason}
        </p>
      ))}
      {skips.length > REASONS_SHOWN && <p>And {plural(skips.length - REASONS_SHOWN, "more reason")}.</p>}
      {problem && <ProblemNotice problem={problem} />}
    </section>
  );
}
