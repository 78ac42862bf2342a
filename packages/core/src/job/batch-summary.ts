import type { QueueChange } from "../commit/ledger.ts";
import type { Position } from "../engine/source.ts";
import type { Totals } from "../engine/stats.ts";
import type { Results } from "../session/results.ts";
import type { SessionRecord } from "../session/session.ts";
import type { SpanResults } from "../threads/spread.ts";
import type { OldLetters } from "./old-letters.ts";

/** What a run keeps of a batch until it is committed. */
export interface BatchSummary extends QueueChange, Totals {
  /** Only that of a commit's last batch is asked for, and a source may have to work it out. */
  position(): Position | undefined;
}

export function summarizeBatch(results: Results<unknown, SessionRecord>, old: OldLetters): BatchSummary {
  const { records, items, failures: add, elements, dropped, isResumable } = results;
  return {
    add,
    remove: old.of(records),
    elements,
    filtered: dropped.length,
    failures: add.length,
    outputs: items.length - add.length,
    position: positionOf(isResumable ? records.at(-1) : undefined),
  };
}

/** Apart from its batch, so that it keeps only one record alive. */
function positionOf(record: SessionRecord | undefined): BatchSummary["position"] {
  return () => record?.position;
}

/** For what a thread has made. */
export function summarizeSpan(
  { records, failures: add, ...counts }: SpanResults,
  old: OldLetters,
): BatchSummary {
  return {
    ...counts,
    add,
    remove: old.of(records),
    failures: add.length,
    position: () => records.at(records.length - 1).position,
  };
}
