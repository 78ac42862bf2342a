import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Draft, Failure } from "@spillway/core";
import { formatOfName } from "@spillway/file";
import type { PipelineFlags, QueueFlags } from "../arguments/options.ts";
import { requirePaths, STANDARD } from "../arguments/paths.ts";
import { withEditor } from "../edit/editor.ts";
import { savedText } from "../edit/saved-text.ts";
import { setFields } from "../edit/set-fields.ts";
import { pathProblem } from "../path-problem.ts";
import { describeChange } from "../records/change.ts";
import { toRecord } from "../records/record.ts";
import { announceWait } from "../terminal/announce-wait.ts";
import { printJson } from "../terminal/json.ts";
import { note } from "../terminal/streams.ts";
import { shortId } from "../terminal/words.ts";
import { oneSelected, withSelection } from "./with-selection.ts";

interface EditFlags extends QueueFlags, PipelineFlags {
  readonly set?: readonly string[];
  readonly fromFile?: string;
}

export function edit(location: string, shortened: string, flags: EditFlags): Promise<void> {
  requirePaths({ "--from-file": flags.fromFile });
  return withSelection(location, [shortened], flags, async (selection) => {
    const { job } = selection.opened;
    const failure = await oneSelected(selection);
    const draft = await job.draft(failure.id);
    const store = async (text: string): Promise<Failure | undefined> =>
      text === draft.text
        ? undefined
        : job.edit(failure.id, text, { revision: draft.revision, onWait: announceWait });

    const edited = await (flags.set
      ? store(setFields(draft.text, flags.set, holdsCells(failure, draft)))
      : flags.fromFile === undefined
        ? withEditor(draft, store)
        : store(savedText(await read(flags.fromFile), draft)));

    if (flags.json) return printJson(toRecord(edited ?? failure, false));
    if (!edited) return note("The text is the same, so nothing was changed.");
    note(`Edited ${shortId(edited.id)}. \`spillway replay\` runs it. Against the original:`);
    for (const line of describeChange(edited).split("\n")) note(`  ${line}`);
  });
}

/** Whether the element may be a row of CSV, in which every value is text. */
function holdsCells({ context }: Failure, { text, format }: Draft): boolean {
  if (
    format !== "json" ||
    context.file === undefined ||
    formatOfName(String(context.file))?.startsWith("json")
  )
    return false;
  return Object.values(JSON.parse(text) ?? {}).every((value) => typeof value === "string");
}

function read(path: string): Promise<Uint8Array> {
  if (path === STANDARD) return buffer(process.stdin);
  const problem = pathProblem(path, "stream");
  if (problem) throw new Error(`Cannot read ${path}: ${problem}`);
  return readFile(path);
}
