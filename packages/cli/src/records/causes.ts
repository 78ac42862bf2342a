import type { FailureGroup } from "@spillway/core";
import { note } from "../terminal/streams.ts";
import { counted, number } from "../terminal/words.ts";
import { toRecord } from "./record.ts";

const MOST_CAUSES = 5;
const LONGEST_MESSAGE = 160;

export function causeJson(group: FailureGroup): object {
  return { ...group, example: toRecord(group.example, false) };
}

/** Names the largest causes on standard error, each with the different messages that it holds. */
export function noteCauses(groups: readonly FailureGroup[], verb = ""): void {
  for (const { count, fingerprint, example, messages } of groups.slice(0, MOST_CAUSES)) {
    const [first, ...others] = messages.map((text) =>
      text.length > LONGEST_MESSAGE ? `${text.slice(0, LONGEST_MESSAGE)}…` : text,
    );
    note(
      `  ${number(count)}${verb} at ${example.pipelineStep} (${fingerprint}): ${example.exceptionType}: ${first}`,
    );
    for (const message of others) note(`    also: ${message}`);
  }
  if (groups.length > MOST_CAUSES)
    note(`  \`spillway summary\` has the ${counted(groups.length - MOST_CAUSES, "other cause")}.`);
}
