import { note } from "../terminal/streams.ts";

const MOST_WARNINGS = 5;

/** A queue's `onDamaged`. It warns once of each record, however often it is read, and of a few only. */
export function warnOfDamage(kind: "Line" | "Entry"): (place: string | number, error: Error) => void {
  const warned = new Set<string | number>();
  return (place, error) => {
    if (warned.has(place) || warned.size > MOST_WARNINGS) return;
    warned.add(place);
    note(
      warned.size > MOST_WARNINGS
        ? "More records are damaged."
        : `${kind} ${place} of the queue is damaged, and is kept but not read. ${error.message}`,
    );
  };
}
