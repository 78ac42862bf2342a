import type { Source } from "@spillway/core";
import { type FileInput, type ReadRecordsOptions, readRecords } from "@spillway/file";
import type { InputFlags } from "../arguments/options.ts";
import { flagName } from "../arguments/part-flags.ts";
import { UsageError } from "../usage-error.ts";

/** An option of another format would be ignored, and so is refused. */
export function readOptions(flags: InputFlags): ReadRecordsOptions {
  const { format = "lines", encoding, delimiter, columns, headerLine, at } = flags;
  for (const [option, value] of Object.entries({ delimiter, columns, headerLine, at })) {
    const needed = option === "at" ? "json" : "csv";
    if (value !== undefined && format !== needed)
      throw new UsageError(`${flagName(option)} needs --format ${needed}.`);
  }
  return { format, encoding, delimiter, columns, headerLine, at };
}

/** The source, which opens nothing yet. What it refuses at once is the value of an option, named first. */
export function read(input: FileInput, options: ReadRecordsOptions): Source<unknown> {
  try {
    return readRecords(input, options);
  } catch (error) {
    throw error instanceof TypeError
      ? new UsageError(error.message.replace(/^\w+(?= must)/, flagName))
      : error;
  }
}
