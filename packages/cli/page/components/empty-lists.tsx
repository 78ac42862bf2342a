import type { JSX } from "preact";
import type { Problem, Status } from "../../src/ui/api.ts";
import { plural } from "../format.ts";
import { NO_FILTERS } from "../place.ts";
import { Link } from "./link.tsx";
import { Empty } from "./notice.tsx";

/** The only empty list that is good news, and only if nothing waits elsewhere. */
export function NoFailures({ status: { narrowed, requeued } }: { status: Status }): JSX.Element {
  if (requeued?.waiting) {
    return (
      <Empty icon="clock" title="Waiting for a consumer">
        <p>What was requeued has not run yet. What fails again comes back here.</p>
      </Empty>
    );
  }
  return (
    <Empty icon="check" title="No failures">
      <p>
        {narrowed ? "Nothing in the queue matches the command's filters." : "The queue is empty."} New
        failures appear here as they arrive.
      </p>
    </Empty>
  );
}

export function NoMatches({ total }: { total: number }): JSX.Element {
  return (
    <Empty icon="search" title="No failures match">
      <p>
        The queue holds {plural(total, "failure")}. Search looks in the id, fingerprint, element, origin,
        step, type and message.
      </p>
      <ShowAll />
    </Empty>
  );
}

export function NoneOfCause(): JSX.Element {
  return (
    <Empty icon="search" title="Nothing here has this cause">
      <p>Its failures have left the queue or failed again with another cause, or the filters hide them.</p>
      <Link class="button" to={{ fingerprint: "" }}>
        Show all causes
      </Link>
    </Empty>
  );
}

export function CannotList({ problem }: { problem: Problem }): JSX.Element {
  return (
    <Empty icon="alert" title="These failures cannot be shown">
      <p>{problem.message}</p>
      <ShowAll />
    </Empty>
  );
}

function ShowAll(): JSX.Element {
  return (
    <Link class="button" to={NO_FILTERS}>
      Show all failures
    </Link>
  );
}
