import { inspect } from "node:util";
import { withHowFar } from "../ending.ts";
import { escapeControls } from "./escape.ts";
import { note, printAside } from "./streams.ts";

/** Says why the command failed, in one line with no credential in it. `SPILLWAY_DEBUG` adds the stacks. */
export async function reportError(error: unknown): Promise<void> {
  const { createMasker, errorMessage, maskText } = await import("@spillway/core/adapter");
  const mask = (text: string): string => maskText(createMasker(), hideUrlCredentials(text));
  note(`spillway: ${withHowFar(mask(errorMessage(error)))}`);
  if (process.env.SPILLWAY_DEBUG) printAside(`${escapeControls(mask(stacks(error)))}\n`);
}

/** An argument may be quoted in a message, and be too malformed for masking to see a URL in it. */
function hideUrlCredentials(text: string): string {
  return process.argv
    .flatMap((argument) => /:\/*([^]+@)/.exec(argument.replace(/^(--[\w-]+=)?\w+(?=:\/)/, ""))?.[1] ?? [])
    .reduce((hidden, credentials) => hidden.replaceAll(credentials, "…@"), text);
}

/** Only stacks: an error's other fields may hold a request and its headers. */
function stacks(error: unknown): string {
  const chain = new Set<unknown>();
  for (let link = error; link !== undefined && !chain.has(link); link = (link as Error | null)?.cause)
    chain.add(link);
  return Array.from(chain, (link) => (link as Error | null)?.stack ?? inspect(link, { depth: -1 })).join(
    "\nCaused by: ",
  );
}
