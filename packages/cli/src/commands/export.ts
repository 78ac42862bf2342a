import type { Failure } from "@spillway/core";
import type { QueueFlags } from "../arguments/options.ts";
import { csvFormat } from "../records/csv.ts";
import { toRecord } from "../records/record.ts";
import { jsonText } from "../terminal/json.ts";
import { printAll } from "../terminal/streams.ts";
import { UsageError } from "../usage-error.ts";
import { readSelection, withSelection } from "./with-selection.ts";

interface ExportFlags extends QueueFlags {
  readonly format?: "jsonl" | "csv";
  readonly bytes?: true;
}

export function exportFailures(location: string, ids: string[], flags: ExportFlags): Promise<void> {
  if (flags.json && flags.format === "csv") throw new UsageError("Give either --json or --format csv.");
  return withSelection(location, ids, flags, (selection) =>
    readSelection(selection, (failures) => printAll(lines(failures, flags))),
  );
}

async function* lines(
  failures: AsyncIterable<Failure>,
  { format, bytes }: ExportFlags,
): AsyncGenerator<string, void> {
  const csv = format === "csv" ? csvFormat(bytes) : undefined;
  if (csv) yield csv.header;
  for await (const failure of failures) {
    const record = toRecord(failure, bytes);
    yield csv ? csv.row(record) : `${jsonText(record)}\n`;
  }
}
