import type { Failure } from "@spillway/core";
import { restartOf } from "@spillway/core/internal";
import { escapeControls, oneLine } from "../terminal/escape.ts";
import { bold } from "../terminal/streams.ts";
import { counted } from "../terminal/words.ts";
import { describeChange } from "./change.ts";

/** All of one failure, for a person to read. */
export function details(failure: Failure, withBytes: boolean | undefined): string {
  const restart = restartOf(failure);
  const { edit } = failure;
  const fields = {
    Id: failure.id,
    Time: failure.timestamp.toISOString(),
    Job: failure.job,
    Pipeline: failure.pipeline,
    Step: failure.pipelineStep,
    Type: failure.exceptionType,
    Fingerprint: failure.fingerprint,
    Attempts: String(failure.attempts),
    "First failed": failure.firstFailedAt < failure.timestamp ? failure.firstFailedAt.toISOString() : null,
    Key: failure.key,
    Edited: edit && `${counted(edit.revision, "time")}, last at ${edit.at}`,
    Context:
      Object.entries(failure.context)
        .map(([key, value]) => `${key}=${value}`)
        .join(", ") || null,
    Replay:
      "reason" in restart
        ? `Not possible. ${restart.reason}`
        : `From its ${restart.from === "origin" ? "origin" : "input"}, at step "${restart.step}"`,
  };
  const sections = {
    Message: failure.exceptionMessage,
    Element: failure.inputElement,
    Origin: failure.originElement,
    "Before the edit": edit && edit.originalText,
    Change: edit && describeChange(failure),
    Trace: failure.stackTrace,
    ...(withBytes && {
      "Element's bytes": base64(failure.inputElementBytes, failure.inputElementCoder),
      "Origin's bytes": base64(failure.originElementBytes, failure.originElementCoder),
    }),
  };
  return [
    ...present(fields).map(([label, text]) => `${bold(label.padEnd(13))}${oneLine(text)}\n`),
    // Indented, so that no text can pass for a heading.
    ...present(sections).map(
      ([label, text]) =>
        `\n${bold(label)}\n${escapeControls(text.replaceAll("\r\n", "\n")).replace(/^/gm, "  ")}\n`,
    ),
  ].join("");
}

function present(texts: Record<string, string | null>): [label: string, text: string][] {
  return Object.entries(texts).filter((entry): entry is [string, string] => entry[1] !== null);
}

function base64(bytes: Uint8Array | null, coder: string | null): string | null {
  return bytes && `${coder}, in base64:\n${Buffer.from(bytes).toString("base64")}`;
}
