import type { Target, Unit } from "./suite.ts";

/** The contestant that targets judge, unless they name another. */
export const SPILLWAY = "Spillway";

/** A figure for which less is better. */
export function cost(value: number, unit: Unit): number {
  return unit === "elements/s" ? 1 / value : value;
}

/** `subject` is at least `times` as fast as `peer`. */
export function timesAsFast(times: number, peer: string, subject: string = SPILLWAY): Target {
  return (medianOf, unit) => {
    const measured = cost(medianOf(peer), unit) / cost(medianOf(subject), unit);
    return { subject, goal: `${times}× the speed of ${peer}`, measured, met: measured >= times };
  };
}

/** `subject` takes at most `times` the time, or memory, of `peer`. */
export function atMostTimes(times: number, peer: string, subject: string = SPILLWAY): Target {
  return (medianOf, unit) => {
    const measured = cost(medianOf(subject), unit) / cost(medianOf(peer), unit);
    return {
      subject,
      goal: `at most ${times}× the cost of ${peer}`,
      measured,
      met: measured <= times,
    };
  };
}

/** `subject` stays under `limit`, in the row's unit, once the contestant `onTopOf` is subtracted. */
export function under(
  limit: number,
  { subject = SPILLWAY, onTopOf }: { subject?: string; onTopOf?: string } = {},
): Target {
  return (medianOf, unit) => {
    const measured = medianOf(subject) - (onTopOf ? medianOf(onTopOf) : 0);
    const goal = `under ${limit} ${unit}${onTopOf ? ` on top of ${onTopOf}` : ""}`;
    return { subject, goal, measured, met: measured < limit };
  };
}
