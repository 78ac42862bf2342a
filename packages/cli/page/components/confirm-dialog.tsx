import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Action, Problem, Proposal } from "../../src/ui/api.ts";
import { VERBS } from "../../src/ui/operation-words.ts";
import { number, plural } from "../format.ts";
import { useAnswer } from "../hooks/use-answer.ts";
import { type Chosen, post } from "../server.ts";
import { Tally } from "./cause-tally.tsx";
import { Dialog } from "./dialog.tsx";
import { Notice, ProblemNotice } from "./notice.tsx";

const CONSEQUENCES: Record<Action, string> = {
  replay: "The code, as it is now, runs on each. What is fixed leaves the queue; what fails again stays.",
  requeue: "Each goes back to the group's consumers. What fails again returns here.",
  purge: "Purged failures are deleted, and can never be replayed. This cannot be undone.",
};

interface Props {
  action: Action;
  chosen: Chosen;
  /** False when there is nothing to replay with. */
  possible: boolean;
  onClose(this: void): void;
  onStarted(this: void): void;
}

export function ConfirmDialog(props: Props): JSX.Element {
  if (props.possible) return <Confirmation {...props} />;
  return (
    <Dialog title="Replay needs a pipeline and an output" onClose={props.onClose}>
      <p>
        Run the command again on your job's module, or name your composer's module and a file for its outputs:
      </p>
      <pre>{"spillway ui job.ts\nspillway ui QUEUE --pipeline pipeline.ts --output out.jsonl"}</pre>
      <footer>
        <button type="button" onClick={props.onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}

function Confirmation({ action, chosen, onClose, onStarted }: Props): JSX.Element {
  const asked = useAnswer<Proposal>(`propose/${action}?${chosen.params}`, "once", chosen.selection);
  const [refusal, setRefusal] = useState<Problem>();
  const [sending, setSending] = useState(false);
  const { value: proposal, problem = refusal } = asked;

  const confirm = ({ id }: Proposal): void => {
    if (sending) return;
    setSending(true);
    post(`confirm/${id}`).then(onStarted, (error: Problem) => {
      setRefusal(error);
      setSending(false);
    });
  };
  const doable = proposal && (action === "purge" ? proposal.count : proposal.replayable) > 0;
  const untitled = problem ? `Cannot ${action}` : "Counting…";
  return (
    <Dialog
      title={proposal ? `${VERBS[action]} ${plural(proposal.count, "failure")}?` : untitled}
      onClose={onClose}
    >
      {proposal && <Summary proposal={proposal} />}
      {problem && <ProblemNotice problem={problem} />}
      <footer>
        <button type="button" autofocus onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          class={action === "purge" ? "danger" : "primary"}
          disabled={!doable}
          onClick={() => proposal && confirm(proposal)}
        >
          {VERBS[action]}
        </button>
      </footer>
    </Dialog>
  );
}

function Summary({ proposal }: { proposal: Proposal }): JSX.Element {
  const { action, count, replayable, skips } = proposal;
  if (count === 0) return <p>These failures are no longer in the queue.</p>;
  const skipped = Math.max(
    count - replayable,
    skips.reduce((sum, skip) => sum + skip.count, 0),
  );
  return (
    <>
      <Tally tally={proposal} />
      {action !== "purge" && replayable > 0 && <Steps proposal={proposal} />}
      <p>{CONSEQUENCES[action]} Failures that arrive from now on are left alone.</p>
      {action !== "purge" && replayable > count - skipped && (
        <p>The failures that their keys hold go along, so {number(replayable)} run in all.</p>
      )}
      {action !== "purge" && skipped > 0 && (
        <Notice tone="warn">
          {plural(skipped, "failure")} cannot run, and will stay in the queue.{" "}
          {skips[0]?.reason ?? "A failure's detail says why."}
        </Notice>
      )}
    </>
  );
}

/** A step may cost money each time that it runs. Without the pipeline, only where they start is known. */
function Steps({ proposal: { steps, starts } }: { proposal: Proposal }): JSX.Element {
  return (
    <section class="steps">
      <h3>{steps.length > 0 ? "These steps run again" : "Every step runs again, from"}</h3>
      <ol>
        {steps.map(({ name, count }) => (
          <li class="tag">
            {name} <b>×{number(count)}</b>
          </li>
        ))}
        {steps.length === 0 && starts.map((name) => <li class="tag">{name}</li>)}
      </ol>
    </section>
  );
}
