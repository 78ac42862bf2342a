import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { dayAndTime, timeRange, zone } from "../format.ts";
import { fixedTime, go, type Place } from "../place.ts";
import { Chip } from "./chip.tsx";
import { Dialog } from "./dialog.tsx";

const AGES = [
  ["15m", "Last 15 minutes"],
  ["1h", "Last hour"],
  ["24h", "Last 24 hours"],
  ["7d", "Last 7 days"],
] as const;
const CUSTOM = "custom";

/** Chooses a span of time. The URL gets its ends as moments, and they are shown in the browser's zone. */
export function TimeFilter({ place }: { place: Place }): JSX.Element {
  const [asking, setAsking] = useState(false);
  const isSet = Boolean(place.since || place.until);
  const choose = (select: HTMLSelectElement): void => {
    if (select.value === CUSTOM) setAsking(true);
    else go({ since: fixedTime(select.value), until: "" });
    select.value = "";
  };
  return (
    <>
      <select aria-label="time" value="" onChange={(event) => choose(event.currentTarget)}>
        <option value="">{isSet ? "Change time" : "Any time"}</option>
        {AGES.map(([age, label]) => (
          <option value={age}>{label}</option>
        ))}
        <option value={CUSTOM}>From and to…</option>
      </select>
      {isSet && <Chip text={spanText(place)} undo={{ since: "", until: "" }} />}
      {asking && <SpanDialog place={place} onClose={() => setAsking(false)} />}
    </>
  );
}

function spanText({ since, until }: Place): string {
  const [start, end] = [Date.parse(since), Date.parse(until)];
  if (!Number.isNaN(start + end)) return `${timeRange(start, end)} ${zone(end)}`;
  const shown = (text: string, time: number): string =>
    Number.isNaN(time) ? text : `${dayAndTime(time)} ${zone(time)}`;
  return [since && `Since ${shown(since, start)}`, until && `Before ${shown(until, end)}`]
    .filter(Boolean)
    .join(" · ");
}

function SpanDialog({ place, onClose }: { place: Place; onClose(this: void): void }): JSX.Element {
  const [from, setFrom] = useState(toLocal(place.since));
  const [to, setTo] = useState(toLocal(place.until));
  const backwards = from !== "" && to !== "" && new Date(from) >= new Date(to);
  const apply = (event: Event): void => {
    event.preventDefault();
    go({ since: toMoment(from), until: toMoment(to) });
    onClose();
  };
  return (
    <Dialog title="Choose a span of time" onClose={onClose}>
      <form class="span-form" onSubmit={apply}>
        <TimeField label="From" value={from} onChange={setFrom} />
        <TimeField label="To" value={to} onChange={setTo} />
        <p>
          {backwards
            ? "The span must start before it ends."
            : `Times are in ${zone(Date.now())}. Either may be empty.`}
        </p>
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={backwards}>
            Show
          </button>
        </footer>
      </form>
    </Dialog>
  );
}

function TimeField(props: {
  label: string;
  value: string;
  onChange(this: void, value: string): void;
}): JSX.Element {
  return (
    <label>
      {props.label}
      <input
        type="datetime-local"
        step={1}
        max="9999-12-31T23:59:59"
        value={props.value}
        onInput={(event) => props.onChange(event.currentTarget.value)}
      />
    </label>
  );
}

const toMoment = (local: string): string => local && new Date(local).toISOString();

function toLocal(moment: string): string {
  const time = new Date(moment);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON()?.slice(0, 19) ?? "";
}
