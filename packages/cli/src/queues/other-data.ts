import type { DeadLetterQueue } from "@spillway/core";

/** With no failure among this many first records, it is not a queue. */
const MOST_FOREIGN_RECORDS = 1000;

/**
 * Why the first record is no failure, if none is. A queue reads such data as empty but for its damage, and
 * would append to it.
 */
export async function otherData(
  open: (onDamaged: (place: unknown, error: Error) => void) => DeadLetterQueue,
): Promise<Error | undefined> {
  const errors: Error[] = [];
  const probe = open((_place, error) => {
    if (errors.push(error) === MOST_FOREIGN_RECORDS) throw error;
  });
  try {
    for await (const _ of probe.read({ limit: 1 })) return undefined;
  } catch (error) {
    if (errors.length < MOST_FOREIGN_RECORDS) throw error;
  }
  return errors[0];
}
