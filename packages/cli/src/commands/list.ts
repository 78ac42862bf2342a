import type { Failure } from "@spillway/core";
import type { QueueFlags } from "../arguments/options.ts";
import { toRecord } from "../records/record.ts";
import { jsonArray } from "../terminal/json.ts";
import { note, printAll } from "../terminal/streams.ts";
import { type Column, table } from "../terminal/table.ts";
import { shortId, when } from "../terminal/words.ts";
import { readSelection, withSelection } from "./with-selection.ts";

const ROWS_ON_A_TERMINAL = 100;

const columns: Column<Failure>[] = [
  { title: "ID", cell: ({ id }) => shortId(id) },
  { title: "TIME", cell: ({ timestamp }) => when(timestamp) },
  { title: "STEP", cell: ({ pipelineStep }) => pipelineStep },
  { title: "TYPE", cell: ({ exceptionType }) => exceptionType },
  { title: "MESSAGE", kind: "prose", cell: ({ exceptionMessage }) => exceptionMessage },
  { title: "ELEMENT", kind: "prose", cell: ({ inputElement }) => inputElement },
];

export function list(location: string, ids: string[], flags: QueueFlags & { bytes?: true }): Promise<void> {
  return withSelection(location, ids, flags, (selection) =>
    readSelection(selection, async (failures) => {
      if (flags.json) return printAll(jsonArray(failures, (failure) => toRecord(failure, flags.bytes)));
      if (!process.stdout.isTTY || flags.limit !== undefined) return printAll(table(columns, failures));

      const rows: Failure[] = [];
      for await (const failure of failures) if (rows.push(failure) > ROWS_ON_A_TERMINAL) break;
      await printAll(table(columns, rows.slice(0, ROWS_ON_A_TERMINAL)));
      if (rows.length > ROWS_ON_A_TERMINAL)
        note(
          `These are the oldest ${ROWS_ON_A_TERMINAL}. For others, add a filter or --limit, or pipe to less.`,
        );
    }),
  );
}
