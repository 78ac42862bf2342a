import { writeFileSync } from "node:fs";
import type { Source, SourceRecord } from "@spillway/core";
import { collect, scratchPath } from "./helpers.ts";

export function saved(content: string | Uint8Array, name?: string) {
  const path = scratchPath(name);
  writeFileSync(path, content);
  return path;
}

/** A record without its getters, to be compared. */
export function plain(record: SourceRecord<unknown>) {
  const { context } = record;
  return "error" in record
    ? { error: record.error, bytes: record.bytes, context }
    : { value: record.value, context };
}

export const recordsOf = async (source: Source<unknown>, options?: Parameters<typeof source.batches>[0]) =>
  (await collect(source.batches(options))).flat();

/** A record's value or, for a malformed one, its line and message. */
export const outcome = (record: SourceRecord<unknown>) =>
  "error" in record
    ? `line ${Number(record.context?.line)}: ${(record.error as Error).message}`
    : record.value;

export const outcomesOf = async (source: Source<unknown>) => (await recordsOf(source)).map(outcome);
