import { UsageError } from "../usage-error.ts";

const PARTS = [
  "pipeline",
  "input",
  "format",
  "delimiter",
  "encoding",
  "columns",
  "headerLine",
  "at",
  "output",
  "outputFormat",
  "deadLetters",
  "stream",
  "group",
  "key",
] as const;

/** A job names its own parts. A flag that seemed to replace one would send records where nobody expects them. */
export function refusePartFlags(
  module: string,
  flags: Partial<Record<(typeof PARTS)[number], unknown>>,
): void {
  const given = PARTS.filter((part) => flags[part] !== undefined);
  if (given.length === 0) return;
  const names = given.map(flagName);
  throw new UsageError(`${module} is a job, which names its own parts. Leave out ${names.join(", ")}.`);
}

/** An option as it is typed: `--dead-letters` for `deadLetters`. */
export function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
