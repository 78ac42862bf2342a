const numbers = new Intl.NumberFormat();
const dateFormat = (options: Intl.DateTimeFormatOptions): ((time: number) => string) => {
  const formatter = new Intl.DateTimeFormat(undefined, { hourCycle: "h23", ...options });
  return (time) => formatter.format(time);
};

export const number = (value: number): string => numbers.format(value);

/** "1 failure", "1,200 failures". */
export const plural = (count: number, noun: string): string =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const dayOfThisYear = dateFormat({ month: "short", day: "numeric" });
const dayWithYear = dateFormat({ dateStyle: "medium" });

/** "Mar 1", with the year unless it is this one. */
export const day = (time: number): string =>
  new Date(time).getFullYear() === new Date().getFullYear() ? dayOfThisYear(time) : dayWithYear(time);
export const minute = dateFormat({ timeStyle: "short" });
export const second = dateFormat({ timeStyle: "medium" });
export const moment = dateFormat({ dateStyle: "medium", timeStyle: "long" });

/** The browser's zone at a time, such as "GMT+9". */
export function zone(time: number): string {
  const parts = new Intl.DateTimeFormat(undefined, { timeZoneName: "short" }).formatToParts(time);
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? "";
}

/** "Mar 1, 09:30", with seconds only where they matter. */
export const dayAndTime = (time: number): string =>
  `${day(time)}, ${(time % 60_000 ? second : minute)(time)}`;

/** "Mar 1, 09:30 – 09:45", with seconds only where they matter. */
export function timeRange(start: number, end: number): string {
  const clock = start % 60_000 || end % 60_000 ? second : minute;
  return `${day(start)}, ${clock(start)} – ${day(end) === day(start) ? "" : `${day(end)}, `}${clock(end)}`;
}

export function ago(time: number): string {
  const minutes = Math.trunc((Date.now() - time) / 60_000);
  if (minutes < 0) return `${day(time)}, ${minute(time)}`;
  if (minutes === 0) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60
    ? `${Math.floor(minutes / 60)} h ago`
    : `${number(Math.floor(minutes / 1440))} days ago`;
}

/** The class that sets `--cause`. Only a few causes have a colour of their own. */
export const colourOf = (colour?: number | null): string => `colour-${colour ?? "other"}`;
