import type { ComponentChildren, JSX } from "preact";
import type { Overview } from "../../src/ui/api.ts";
import { matchCount } from "../match-count.ts";
import { ago, number, plural } from "../format.ts";
import { isFiltered, type Place } from "../place.ts";
import { Revealed } from "./revealed.tsx";

interface Props {
  overview: Overview;
  place: Place;
  children: ComponentChildren;
}

export function ListHeading(props: Props): JSX.Element {
  const { causes, others, total } = props.overview;
  const cause = causes.find(({ fingerprint }) => fingerprint === props.place.fingerprint);
  const filtered = isFiltered(props.place);
  return (
    <header class="list-heading">
      {cause ? (
        <div>
          <h1 class="clip">
            <Revealed text={`${cause.type} in ${cause.step}`} />
          </h1>
          <p class="clip">
            First {ago(cause.first)} · last {ago(cause.last)} ·{" "}
            {cause.replayable === cause.count ? "all" : cause.replayable ? number(cause.replayable) : "none"}{" "}
            can replay
          </p>
        </div>
      ) : (
        <div>
          <h1 class="clip">{filtered ? "Matching failures" : "All failures"}</h1>
          <p class="clip">
            {filtered && `${number(matchCount(props.overview))} of `}
            {plural(total, "failure")} · {plural(causes.length + others.causes, "cause")}
          </p>
        </div>
      )}
      {props.children}
    </header>
  );
}
