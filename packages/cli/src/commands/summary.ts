import { answersOf, type FailureGroup, type HeldKey } from "@spillway/core";
import type { QueueFlags } from "../arguments/options.ts";
import { causeJson } from "../records/causes.ts";
import { toRecord } from "../records/record.ts";
import { jsonArray } from "../terminal/json.ts";
import { Progress } from "../terminal/progress.ts";
import { note, print, printAll } from "../terminal/streams.ts";
import { type Column, table } from "../terminal/table.ts";
import { counted, number, shortId, when } from "../terminal/words.ts";
import { checkMaxFailures, type MaxFailuresFlag } from "./max-failures.ts";
import { nothingSelected, type Selection, withSelection } from "./with-selection.ts";

const KEYS_UNDER_CAUSES = 10;
const MOST_KEYS = 1000;

interface SummaryFlags extends QueueFlags, MaxFailuresFlag {
  readonly keys?: true;
}

/** A cause, or one more of its messages. */
interface Row {
  readonly group?: FailureGroup;
  readonly message: string;
}

function ofCause(title: string, cell: (group: FailureGroup) => string): Column<Row> {
  return { title, cell: ({ group }) => (group ? cell(group) : "") };
}

const causeColumns: Column<Row>[] = [
  { ...ofCause("COUNT", ({ count }) => number(count)), kind: "number" },
  { ...ofCause("REPLAYABLE", ({ replayable }) => number(replayable)), kind: "number" },
  ofCause("STEP", ({ example }) => example.pipelineStep),
  ofCause("TYPE", ({ example }) => example.exceptionType),
  ofCause("FIRST", ({ first }) => when(first)),
  ofCause("LAST", ({ last }) => when(last)),
  ofCause("FINGERPRINT", ({ fingerprint }) => fingerprint),
  { title: "MESSAGE", kind: "prose", cell: ({ message }) => message },
];

const keyColumns: Column<HeldKey>[] = [
  { title: "HELD KEY", cell: ({ first }) => first.key ?? "" },
  { title: "WAITING", kind: "number", cell: ({ count }) => number(count - 1) },
  { title: "BEHIND", cell: ({ first }) => shortId(first.id) },
  { title: "SINCE", cell: ({ first }) => when(first.firstFailedAt) },
  { title: "STEP", cell: ({ first }) => first.pipelineStep },
  { title: "MESSAGE", kind: "prose", cell: ({ first }) => first.exceptionMessage },
];

export function summary(location: string, ids: string[], flags: SummaryFlags): Promise<void> {
  return withSelection(location, ids, flags, async (selection) => {
    const groups = await Progress.during("Reading", (progress) => {
      progress.show(() => ({ text: "counting by cause" }));
      return answersOf(selection.opened.queue).causes(selection.query);
    });
    const sum = (field: "count" | "replayable"): number =>
      groups.reduce((total, group) => total + group[field], 0);

    if (flags.keys) await printKeys(selection, flags);
    else if (flags.json) await printAll(jsonArray(groups, causeJson));
    else {
      await printAll(table(causeColumns, groups.flatMap(toRows)));
      if (groups.some(({ example }) => example.keyHash !== null)) await printKeys(selection, flags);
    }
    if (groups.length === 0) note(nothingSelected(selection));
    else if (!flags.json) {
      const causes = counted(groups.length, "cause");
      note(`${counted(sum("count"), "failure")}, ${causes}, ${number(sum("replayable"))} replayable.`);
    }
    await checkMaxFailures(flags, selection.opened, sum("count"));
  });
}

function toRows(group: FailureGroup): Row[] {
  const others = group.messages.slice(1).map((message) => ({ message: `also: ${message}` }));
  return [{ group, message: group.example.exceptionMessage }, ...others];
}

/** Of the whole job, since a filter could hide the failure that a key waits behind. */
async function printKeys(
  { opened: { queue, scope } }: Selection,
  { keys: alone, json }: SummaryFlags,
): Promise<void> {
  const most = alone ? MOST_KEYS : KEYS_UNDER_CAUSES;
  const found = await answersOf(queue).heldKeys(scope, most + 1);
  const keys = found.slice(0, most);
  if (json) {
    await printAll(
      jsonArray(keys, (held) => ({ key: held.first.key, ...held, first: toRecord(held.first, false) })),
    );
  } else if (keys.length > 0) {
    if (!alone) await print("\n");
    await printAll(table(keyColumns, keys));
  } else if (alone) note("No key is held.");
  if (found.length > most)
    note(`These are the ${number(most)} keys with the most waiting.${alone ? "" : " --keys shows more."}`);
}
