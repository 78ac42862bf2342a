import type { JSX } from "preact";
import type { KeyRow, Overview } from "../../src/ui/api.ts";
import { parseContextFilter } from "../../src/ui/context-filter.ts";
import { go, isFiltered, NO_FILTERS, type Place } from "../place.ts";
import { Chip } from "./chip.tsx";
import { Link } from "./link.tsx";
import { SearchBox } from "./search-box.tsx";
import { TimeFilter } from "./time-filter.tsx";

interface Props {
  place: Place;
  choices: Overview["choices"] | undefined;
  keys: readonly KeyRow[];
}

export function FilterBar({ place, choices, keys }: Props): JSX.Element {
  const { pipeline = [], step = [], type = [] } = choices ?? {};
  const key = keys.find(({ hash }) => hash === place.key)?.key;
  return (
    <search class="filter-bar">
      <SearchBox text={place.text} />
      {(pipeline.length > 1 || place.pipeline) && <Choice name="pipeline" place={place} values={pipeline} />}
      <Choice name="step" place={place} values={step} />
      <Choice name="type" place={place} values={type} />
      <TimeFilter place={place} />
      {place.key && <Chip text={key === undefined ? "One key" : `Key ${key}`} undo={{ key: "" }} />}
      {place.context && (
        <Chip text={parseContextFilter(place.context)?.join("=") ?? place.context} undo={{ context: "" }} />
      )}
      {isFiltered(place) && (
        <Link class="button quiet" to={NO_FILTERS}>
          Clear filters
        </Link>
      )}
    </search>
  );
}

function Choice(props: {
  name: keyof Overview["choices"];
  place: Place;
  values: readonly string[];
}): JSX.Element {
  const { name, values } = props;
  const value = props.place[name];
  return (
    <select
      aria-label={name}
      class={value && "set"}
      value={value}
      onChange={(event) => go({ [name]: event.currentTarget.value })}
    >
      <option value="">Any {name}</option>
      {(!value || values.includes(value) ? values : [value, ...values]).map((choice) => (
        <option value={choice}>{choice}</option>
      ))}
    </select>
  );
}
