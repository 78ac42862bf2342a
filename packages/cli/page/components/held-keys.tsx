import type { JSX } from "preact";
import type { KeyRow } from "../../src/ui/api.ts";
import { number, plural } from "../format.ts";
import { NO_FILTERS } from "../place.ts";
import { Link } from "./link.tsx";
import { Revealed } from "./revealed.tsx";

/** As many as the server gives. */
const MOST_KEYS = 50;

/** The keys that have failures. Each links to its failures, with the one that holds it open. */
export function HeldKeys({ keys, chosen }: { keys: readonly KeyRow[]; chosen: string }): JSX.Element | null {
  if (keys.length === 0) return null;
  return (
    <details class="held-keys">
      <summary>
        {keys.length < MOST_KEYS ? plural(keys.length, "held key") : `${MOST_KEYS} or more held keys`}
      </summary>
      {keys.map(({ key, hash, count, first }) => (
        <Link key={hash} to={{ ...NO_FILTERS, key: hash, failure: first.id }} aria-current={hash === chosen}>
          <code class="clip">
            <Revealed text={key} />
          </code>
          <b>{number(count)}</b>
          <span class="clip">
            <Revealed text={`by ${first.type} in ${first.step}: ${first.message}`} />
          </span>
        </Link>
      ))}
    </details>
  );
}
