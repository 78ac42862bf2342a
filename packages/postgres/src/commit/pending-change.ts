// A change to a queue elsewhere, as a ledger keeps it until it is made.
import type { QueueChange } from "@spillway/core";
import { type LetterList, toLetterList, fromLetterList } from "@spillway/core/internal";

interface Stored {
  readonly remove: readonly string[];
  readonly add: LetterList;
}

/** Gives `null` for no change. */
export function encodeChange({ remove, add }: QueueChange): string | null {
  if (remove.length + add.length === 0) return null;
  return JSON.stringify({ remove, add: toLetterList(add) } satisfies Stored);
}

export async function decodeChange(text: string): Promise<QueueChange> {
  const { remove, add } = JSON.parse(text) as Stored;
  return { remove, add: await fromLetterList(add) };
}
