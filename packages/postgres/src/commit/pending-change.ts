// A change to a queue elsewhere, as a ledger keeps it until it is made.
import { Failure, type QueueChange } from "@spillway/core";
import { OriginReader } from "@spillway/core/internal";
import { toLetters } from "../queue/letters.ts";

interface Stored {
  readonly remove: readonly string[];
  /** Each failure's record, and the key of its origin if that is shared. */
  readonly add: readonly (readonly [string, string | null])[];
  readonly origins: Readonly<Record<string, string>>;
}

/** Gives `null` for no change. */
export function encodeChange({ remove, add }: QueueChange): string | null {
  if (remove.length + add.length === 0) return null;
  const { letters, origins } = toLetters(add);
  const stored: Stored = {
    remove,
    add: letters.map(({ json, origin }) => [json, origin?.key ?? null]),
    origins: Object.fromEntries(origins),
  };
  return JSON.stringify(stored);
}

export async function decodeChange(text: string): Promise<QueueChange> {
  const { remove, add, origins } = JSON.parse(text) as Stored;
  const reader = new OriginReader(async (key) => origins[key]);
  const failures: Failure[] = [];
  for (const [json, key] of add) {
    const failure = Failure.fromJSON(JSON.parse(json));
    failures.push(key === null ? failure : await reader.restore(failure, key));
  }
  return { remove, add: failures };
}
