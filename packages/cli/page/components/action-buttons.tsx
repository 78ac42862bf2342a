import type { JSX } from "preact";
import type { Action, Status } from "../../src/ui/api.ts";
import { VERBS } from "../../src/ui/operation-words.ts";
import { Icon } from "./icon.tsx";

export type Deed = Action | "try";

interface Props {
  status: Status;
  /** What the buttons act on, after their verb. */
  object?: string;
  /** Whether none of them could run. */
  unreplayable: boolean;
  onAct(this: void, deed: Deed): void;
}

export function ActionButtons({
  status: { resend, canTry },
  object = "",
  unreplayable,
  onAct,
}: Props): JSX.Element {
  const deeds: Deed[] = [...(canTry ? (["try"] as const) : []), resend ?? "replay", "purge"];
  return (
    <div class="actions">
      {deeds.map((deed) => (
        <button
          type="button"
          class={deed === resend ? "primary" : ""}
          title={deed === "try" ? "Run the steps, and store nothing" : ""}
          disabled={unreplayable && deed !== "purge"}
          onClick={() => onAct(deed)}
        >
          <Icon name={deed} />
          {deed === "try" ? "Try" : `${VERBS[deed]} ${object}`}
        </button>
      ))}
    </div>
  );
}
