import type { ComponentChildren, JSX } from "preact";
import type { Overview } from "../../src/ui/api.ts";
import { moveFocus, onArrows } from "../focus.ts";
import { ago, colourOf, number, plural } from "../format.ts";
import { useKeys } from "../hooks/use-keys.ts";
import { matchCount } from "../match-count.ts";
import { go, type Place } from "../place.ts";
import { Link } from "./link.tsx";
import { Revealed } from "./revealed.tsx";

const MOST_SPARK_BARS = 20;

const choose = (by: number): void => moveFocus(".cause", by)?.click();

interface Props {
  overview: Overview;
  place: Place;
  onShowMore(this: void): void;
  /** Shown above the causes. */
  children: ComponentChildren;
}

export function CauseList({ overview, place, onShowMore, children }: Props): JSX.Element {
  const { causes, others } = overview;
  const chosen = place.fingerprint;
  useKeys({ "]": () => choose(1), "[": () => choose(-1) });
  const tabStop = causes.some(({ fingerprint }) => fingerprint === chosen) ? chosen : "";
  const linkTo = (fingerprint: string) => ({
    to: { fingerprint, failure: "" },
    "aria-current": fingerprint === chosen,
    tabIndex: fingerprint === tabStop ? 0 : -1,
  });

  return (
    <div class="causes">
      {children}
      {causes.length > 1 && (
        <select
          class="sort"
          aria-label="Sort by"
          value={place.sort}
          onChange={(event) => go({ sort: event.currentTarget.value })}
        >
          <option value="">Largest first</option>
          <option value="newest">Newest first</option>
          <option value="smallest">Smallest first</option>
        </select>
      )}
      <nav aria-label="Causes" onKeyDown={onArrows(["ArrowUp", "ArrowDown"], choose)}>
        <Link class="cause" {...linkTo("")}>
          <strong>All causes</strong>
          <b class="count">{number(matchCount(overview))}</b>
        </Link>
        {causes.map((cause) => (
          <Link
            key={cause.fingerprint}
            class={`cause ${colourOf(cause.colour)}`}
            {...linkTo(cause.fingerprint)}
          >
            <strong class="clip dotted">
              <Revealed text={cause.type} />
            </strong>
            <b class="count">{number(cause.count)}</b>
            <span class="message">
              <Revealed text={cause.message} />
            </span>
            {cause.root && (
              <span class="root clip">
                <Revealed text={cause.root} />
              </span>
            )}
            <span class="facts">
              <span class="tag clip">{cause.step}</span>
              {cause.replayable === 0 ? (
                <span class="tag warn">{cause.step === "(source)" ? "mend to replay" : "cannot replay"}</span>
              ) : (
                ago(cause.last)
              )}
            </span>
            <Sparkline counts={cause.counts} />
          </Link>
        ))}
      </nav>
      {others.causes > 0 && (
        <footer>
          <p>
            And {plural(others.causes, "more cause")}, with {plural(others.count, "failure")}.
          </p>
          <button type="button" onClick={onShowMore}>
            Show more
          </button>
        </footer>
      )}
    </div>
  );
}

function Sparkline(props: { counts: readonly number[] }): JSX.Element {
  const spansPerBar = Math.ceil(props.counts.length / MOST_SPARK_BARS);
  const counts = Array.from({ length: Math.ceil(props.counts.length / spansPerBar) }, (_, bar) =>
    props.counts.slice(bar * spansPerBar, (bar + 1) * spansPerBar).reduce((sum, count) => sum + count),
  );
  const peak = Math.max(...counts);
  const bars = counts.map(
    (count, at) => `M${at} 1h.75v${-Math.max(count / peak, count ? 0.15 : 0.04)}h-.75z`,
  );
  return (
    <svg class="sparkline" viewBox={`0 0 ${counts.length} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={bars.join("")} />
    </svg>
  );
}
