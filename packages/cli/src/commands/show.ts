import type { QueueFlags } from "../arguments/options.ts";
import { details } from "../records/details.ts";
import { toRecord } from "../records/record.ts";
import { printJson } from "../terminal/json.ts";
import { print } from "../terminal/streams.ts";
import { oneSelected, withSelection } from "./with-selection.ts";

export function show(location: string, id: string, flags: QueueFlags & { bytes?: true }): Promise<void> {
  return withSelection(location, [id], flags, async (selection) => {
    const failure = await oneSelected(selection);
    await (flags.json ? printJson(toRecord(failure, flags.bytes)) : print(details(failure, flags.bytes)));
  });
}
