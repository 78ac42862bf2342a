/** A number with its thousands set apart. `Intl` would take longer to load than most commands to run. */
export function number(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** An age for a person at a terminal, and the time in UTC for a file, which is read later. */
export function when(time: Date): string {
  const seconds = (Date.now() - time.getTime()) / 1000;
  if (!process.stdout.isTTY || seconds < -60) return time.toISOString().replace(/\.\d+/, "");
  if (seconds < 60) return "just now";
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)}m ago`;
  return seconds < 2 * 86400 ? `${Math.floor(seconds / 3600)}h ago` : `${Math.floor(seconds / 86400)}d ago`;
}

/** A length of time, to the precision that an estimate deserves. */
export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 90 * 60 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Twelve random digits tell a million failures apart. Other ids may differ only at their end. */
export function shortId(id: string): string {
  return /^[\da-f]{32}$/.test(id) ? id.slice(0, 12) : id;
}
