// The URL is the page's state: filters, the chosen cause, the page of rows and the open failure.
import { parseTime } from "../src/arguments/parse-time.ts";
import { token } from "./server.ts";

const FILTERS = [
  "text",
  "pipeline",
  "step",
  "type",
  "key",
  "context",
  "since",
  "until",
  "fingerprint",
] as const;
const NAMES = [...FILTERS, "sort", "cursor", "failure"] as const;

/** An empty value is an absent one. */
export type Place = Readonly<Record<(typeof NAMES)[number], string>>;

export const NO_FILTERS: Partial<Place> = Object.fromEntries(FILTERS.map((name) => [name, ""]));

export function currentPlace(): Place {
  const params = new URLSearchParams(location.search);
  return Object.fromEntries(NAMES.map((name) => [name, params.get(name) ?? ""])) as Place;
}

/** The URL of this place with some changes. New filters start again from the newest failure. */
export function hrefWith(changes: Partial<Place>): string {
  const refiltered = FILTERS.some((name) => name in changes);
  return `?${toParams({ token, ...currentPlace(), ...(refiltered && { cursor: "" }), ...changes })}`;
}

export function go(changes: Partial<Place>, how: "pushState" | "replaceState" = "pushState"): void {
  const href = hrefWith(changes);
  if (href === location.search) return;
  history[how](null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** An age, or a time as the command takes it, as the moment that it means now. Other text is left for the server to refuse. */
export function fixedTime(text: string): string {
  try {
    return parseTime(text).toISOString();
  } catch {
    return text;
  }
}

/** So that the link, once copied, means the same span at any time and in any zone. */
export function fixTimesInLink(): void {
  const { since, until, cursor } = currentPlace();
  go({ since: fixedTime(since), until: fixedTime(until), cursor }, "replaceState");
}

/** Whether anything but the choice of a cause narrows the failures. */
export function isFiltered(place: Place): boolean {
  return FILTERS.some((name) => name !== "fingerprint" && place[name]);
}

/** The filters of a place, as a request's parameters, with any others. */
export function filterParams(place: Place, others: Record<string, string> = {}): string {
  return toParams({ ...Object.fromEntries(FILTERS.map((name) => [name, place[name]])), ...others });
}

function toParams(values: Record<string, string>): string {
  return String(new URLSearchParams(Object.entries(values).filter(([, value]) => value)));
}
