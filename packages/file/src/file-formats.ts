import { jsonTextCoder, type RecordFormats } from "@spillway/core";
import { csvRowCoder } from "./formats/csv/row-coder.ts";
import { lineCoder } from "./formats/lines.ts";
import { reread } from "./records/reread.ts";

/**
 * What a replay needs for records that came from files. `readLines`, `readRecords` and `fileDeadLetters` have it
 * already. Add it to another queue to replay such records without their source.
 *
 * @example
 * await pipeline.replay({ ...memoryDeadLetters(), ...fileFormats }, { outputs });
 */
export const fileFormats: Required<RecordFormats> = {
  coders: [jsonTextCoder, lineCoder, csvRowCoder],
  reread,
};
