import { answersOf } from "@spillway/core";
import { exitWith, TOO_MANY_FAILURES } from "../ending.ts";
import type { OpenTarget } from "../target/target.ts";
import { note } from "../terminal/streams.ts";
import { counted, number } from "../terminal/words.ts";

export interface MaxFailuresFlag {
  readonly maxFailures?: number;
}

/** Sets the exit code if more dead letters are left than `--max-failures` allows. By default all of the job's count. */
export async function checkMaxFailures(
  { maxFailures }: MaxFailuresFlag,
  { queue, scope }: OpenTarget,
  known?: number,
): Promise<void> {
  if (maxFailures === undefined) return;
  const left = known ?? (await answersOf(queue).count(scope));
  if (left <= maxFailures) return;
  note(`${counted(left, "dead letter")} left, which is more than --max-failures ${number(maxFailures)}.`);
  exitWith(TOO_MANY_FAILURES);
}
