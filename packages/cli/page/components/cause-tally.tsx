import type { JSX } from "preact";
import type { CauseLabel, CauseTally } from "../../src/ui/api.ts";
import { number, plural } from "../format.ts";
import { NO_FILTERS } from "../place.ts";
import { Link } from "./link.tsx";
import { Revealed } from "./revealed.tsx";

/** Counts by cause, each with all that tells it from the others. */
export function Tally({
  tally: { causes, others },
  linked,
}: {
  tally: CauseTally;
  linked?: boolean;
}): JSX.Element {
  return (
    <ul class="tally">
      {causes.map((cause) => (
        <li>
          <b>{number(cause.count)}</b>
          {linked ? (
            <Link to={{ ...NO_FILTERS, fingerprint: cause.fingerprint, failure: "" }}>
              <Described cause={cause} />
            </Link>
          ) : (
            <div>
              <Described cause={cause} />
            </div>
          )}
        </li>
      ))}
      {others.causes > 0 && (
        <li>
          <b>{number(others.count)}</b>
          <span>with {plural(others.causes, "other cause")}</span>
        </li>
      )}
    </ul>
  );
}

function Described({
  cause: { step, type, message, root, otherMessages },
}: {
  cause: CauseLabel;
}): JSX.Element {
  const asides = [...(root ? [`Caused by ${root}`] : []), ...otherMessages.map((other) => `Also: ${other}`)];
  return (
    <>
      <span class="tag">{step}</span> <Revealed text={`${type}: ${message}`} />
      {asides.map((aside) => (
        <small>
          <Revealed text={aside} />
        </small>
      ))}
    </>
  );
}
