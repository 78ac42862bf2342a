import type { EncodedOutputs, Refusal } from "@spillway/core";
import { lengthOf } from "../file-bytes.ts";
import { joinLines } from "../lines/join-lines.ts";

/** Outputs as whole records, each with its line end. */
export interface EncodedRecords extends EncodedOutputs {
  readonly payload: readonly Uint8Array[];
}

/** How a sink lays out its file. */
export interface OutputFormat<T> {
  encode(outputs: readonly T[]): EncodedRecords;
  /** What a copy in another thread needs to encode alike, or `undefined` until the first output has settled that. */
  layout(): unknown;
  setLayout(layout: unknown): void;
  /** Takes on the layout of a file that exists, or throws if it cannot. Gives the length of its heading. */
  adopt(fd: number): number;
  /** What goes before the next records, such as a header in a file that has none. A stream has no `fd`. */
  heading(fd: number | undefined): readonly Uint8Array[];
  /** How many of these bytes, which start at a record, are whole records. */
  wholeRecords(bytes: Buffer): number;
  /** Whether these bytes surely start with a whole record, and not with two that have run together. */
  startsWithRecord(bytes: Buffer): boolean;
}

/** Encodes each output as a line. One for which `toLine` throws is refused. */
export function encodeLines<T>(outputs: readonly T[], toLine: (output: T) => string): EncodedRecords {
  const lines: string[] = [];
  const refusals: Refusal[] = [];
  for (let index = 0; index < outputs.length; index++) {
    try {
      lines.push(toLine(outputs[index] as T));
    } catch (error) {
      refusals.push({ index, error });
    }
  }
  const payload = [...joinLines(lines)];
  return { payload, size: lengthOf(payload), refusals };
}
