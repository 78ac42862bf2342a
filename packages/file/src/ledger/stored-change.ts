import { Failure, type QueueChange } from "@spillway/core";
import { changeLines } from "../dead-letters/format.ts";
import { joinLines } from "../lines/join-lines.ts";
import { LF } from "../lines/line-cursor.ts";

/** A pending change as a ledger keeps it: a line of the ids to remove, and then a line for each failure to add. */
export function encodeChange({ remove, add }: QueueChange): Buffer[] | undefined {
  if (remove.length + add.length === 0) return undefined;
  return [...joinLines([JSON.stringify(remove)]), ...joinLines(changeLines({ remove: [], add }))];
}

export function decodeChange(pieces: readonly Uint8Array[]): QueueChange {
  const bytes = Buffer.concat(pieces);
  const values: unknown[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(LF, start);
    values.push(JSON.parse(bytes.toString("utf8", start, end)));
  }
  const [remove, ...records] = values;
  return { remove: remove as string[], add: records.map((record) => Failure.fromJSON(record)) };
}
