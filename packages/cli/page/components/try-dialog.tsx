import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Trial } from "../../src/ui/api.ts";
import { number, plural } from "../format.ts";
import { useAnswer } from "../hooks/use-answer.ts";
import type { Chosen } from "../server.ts";
import { Dialog } from "./dialog.tsx";
import { ProblemNotice } from "./notice.tsx";
import { Revealed } from "./revealed.tsx";
import { LaidOut } from "./text-block.tsx";

interface Props {
  chosen: Chosen;
  /** Closing also ends a try that is still running. */
  onClose(this: void): void;
  onReplay(this: void): void;
}

/** What a replay would make of the first few failures, side by side. */
export function TryDialog({ chosen, onClose, onReplay }: Props): JSX.Element {
  const [round, setRound] = useState(0);
  const { value, problem, stale } = useAnswer<Trial[]>(
    `try?${chosen.params}#${round}`,
    "once",
    chosen.selection,
  );
  const trials = stale ? undefined : value;
  const untitled = stale ? "Trying…" : "Cannot try";
  return (
    <Dialog wide title={trials ? `Tried ${plural(trials.length, "failure")}` : untitled} onClose={onClose}>
      {stale && <p>The steps are running, with the code as it is now. Closing this ends them.</p>}
      {!stale && problem && <ProblemNotice problem={problem} />}
      {trials && <Trials trials={trials} />}
      <footer>
        <button type="button" autofocus onClick={onClose}>
          Close
        </button>
        <button type="button" disabled={stale} onClick={() => setRound(round + 1)}>
          Try again
        </button>
        <button type="button" class="primary" disabled={!trials?.length} onClick={onReplay}>
          Replay…
        </button>
      </footer>
    </Dialog>
  );
}

function Trials({ trials }: { trials: readonly Trial[] }): JSX.Element {
  if (trials.length === 0) return <p>These failures are no longer in the queue.</p>;
  const skipped = trials.filter((trial) => trial.skipped !== null).length;
  const failed = trials.filter((trial) => trial.errorCount > 0).length;
  const outcomes = [
    [trials.length - failed - skipped, "would be fixed", "good"],
    [failed, "would fail again", "bad"],
    [skipped, "cannot run", "warn"],
  ] as const;
  return (
    <>
      <ul class="outcomes">
        {outcomes.map(
          ([count, label, tone]) =>
            count > 0 && (
              <li class={tone}>
                <b>{number(count)}</b> {label}
              </li>
            ),
        )}
      </ul>
      <div class="trials">
        <table>
          <thead>
            <tr>
              <th>Element</th>
              <th>Outputs</th>
              <th>New errors</th>
            </tr>
          </thead>
          <tbody>
            {trials.map((trial) => (
              <TrialRow key={trial.id} trial={trial} />
            ))}
          </tbody>
        </table>
      </div>
      <p>
        The steps really ran, on the oldest 20 at most. Nothing was stored, so the outputs' sink has not
        checked them.
      </p>
    </>
  );
}

function TrialRow({ trial }: { trial: Trial }): JSX.Element {
  const { element, outputs, outputCount, filtered, errors, errorCount, skipped } = trial;
  return (
    <tr>
      <td>
        <pre>
          <Revealed text={element} />
        </pre>
      </td>
      <td>
        {outputs.map((output) => (
          <LaidOut text={output} />
        ))}
        {outputCount > outputs.length && <p>And {number(outputCount - outputs.length)} more</p>}
        {filtered > 0 && <p>{number(filtered)} filtered out</p>}
      </td>
      <td>
        {errors.map(({ step, type, message }) => (
          <div class="new-error">
            <span class="tag">{step}</span>{" "}
            <strong>
              <Revealed text={type} />
            </strong>{" "}
            <Revealed text={message} />
          </div>
        ))}
        {errorCount > errors.length && <p>And {number(errorCount - errors.length)} more</p>}
        {skipped !== null && <p>Cannot run. {skipped}</p>}
      </td>
    </tr>
  );
}
