import { inspect } from "node:util";
import type { JobReplayOptions, Preview } from "@spillway/core";
import { toJsonText } from "@spillway/core/adapter";
import { toRecord } from "../records/record.ts";
import { cancellable } from "../stray-errors.ts";
import { escapeControls, oneLine } from "../terminal/escape.ts";
import { jsonText } from "../terminal/json.ts";
import { bold, note, print } from "../terminal/streams.ts";
import { counted, number, shortId } from "../terminal/words.ts";
import { nothingSelected, type Selection } from "./with-selection.ts";

/** Shows what a replay would make of each failure. */
export async function preview(
  selection: Selection,
  options: Pick<JobReplayOptions, "from" | "patch">,
  asJson: boolean | undefined,
): Promise<void> {
  const { opened, query } = selection;
  const previews = await cancellable((signal) => opened.job.preview({ ...options, query, signal }));
  await print(asJson ? `[${previews.map(toJson).join(",\n")}]\n` : previews.map(toText).join(""));
  if (previews.length === 0) return note(nothingSelected(selection));
  if (asJson) return;

  const skipped = previews.filter((each) => each.skipped !== undefined).length;
  const failing = previews.filter(({ failures }) => failures.length > 0).length;
  const fixed = previews.length - skipped - failing;
  note(
    `Tried ${counted(previews.length, "failure")}: ${number(fixed)} would be fixed, ${number(failing)} would fail again, ${number(skipped)} skipped. Nothing was stored, so the sink has not checked the outputs.`,
  );
}

function toText({ id, outputs, filtered, failures, skipped }: Preview): string {
  const lines = [
    ...outputs.map((output) => `output    ${asStored(output) ?? inspect(output, { breakLength: Infinity })}`),
    ...(filtered > 0 ? [`filtered  ${number(filtered)}`] : []),
    ...failures.map(
      (each) => `fails     ${each.pipelineStep}: ${each.exceptionType}: ${each.exceptionMessage}`,
    ),
    ...(skipped === undefined ? [] : [`skipped   ${skipped}`]),
  ];
  return `${bold(oneLine(shortId(id)))}\n${lines.map((line) => `  ${oneLine(line)}\n`).join("")}`;
}

/** Put together as text, since `JSON.stringify` refuses the bigint that an output may hold. */
function toJson({ outputs, failures, ...rest }: Preview): string {
  const texts = outputs.map((output) => asStored(output) ?? JSON.stringify(inspect(output)));
  const fields = jsonText({ ...rest, failures: failures.map((failure) => toRecord(failure, false)) });
  return `${fields.slice(0, -1)},"outputs":[${escapeControls(texts.join(","))}]}`;
}

function asStored(output: unknown): string | undefined {
  try {
    return toJsonText(output);
  } catch {
    return undefined;
  }
}
