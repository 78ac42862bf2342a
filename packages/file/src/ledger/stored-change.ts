import type { Failure, QueueChange } from "@spillway/core";
import { OriginReader } from "@spillway/core/internal";
import { changeLines, describeLine, failureOn, originOn } from "../dead-letters/format.ts";
import { joinLines, LF } from "../lines/join-lines.ts";

/** A pending change as a ledger keeps it: in the lines that a dead-letter file would have. */
export function encodeChange(change: QueueChange): Buffer[] | undefined {
  return change.remove.length + change.add.length === 0 ? undefined : [...joinLines(changeLines(change))];
}

export async function decodeChange(stored: Buffer): Promise<QueueChange> {
  const removals: (readonly string[])[] = [];
  const add: Failure[] = [];
  const origins = new Map<string, string>();
  const reader = new OriginReader(async (key) => origins.get(key));
  for (let start = 0, end = 0; start < stored.length; start = end) {
    end = stored.indexOf(LF, start) + 1;
    const bytes = stored.subarray(start, end);
    const line = describeLine(bytes);
    if (line?.kind === "removal") removals.push(line.ids);
    else if (line?.kind === "origin") origins.set(line.key, originOn(bytes));
    else {
      const { failure, origin } = failureOn(bytes);
      add.push(origin === null ? failure : await reader.restore(failure, origin));
    }
  }
  return { remove: removals.flat(), add };
}
