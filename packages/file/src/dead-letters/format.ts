// The file holds one JSON object a line: a failure's record, or a removal, which hides its ids on the lines above.
import type { QueueChange } from "@spillway/core";
import type { LineCursor } from "../lines/line-cursor.ts";
import { MIB } from "../lines/split-lines.ts";

/** Above the largest record: 64 MiB of input and as much of origin, in base64. */
export const MAX_LINE_BYTES: number = 256 * MIB;

const VERSION = 1;
const IDS_PER_REMOVAL = 2000;
const REMOVAL_START = Buffer.from('{"removed":');

/** One at a time, since siblings share an origin in memory that each of their lines repeats. */
export function* changeLines({ remove, add }: QueueChange): Generator<string, void> {
  yield* removalLines(remove);
  for (const failure of add) yield JSON.stringify(failure);
}

function removalLines(ids: readonly string[]): string[] {
  const lines: string[] = [];
  for (let at = 0; at < ids.length; at += IDS_PER_REMOVAL) {
    lines.push(JSON.stringify({ removed: ids.slice(at, at + IDS_PER_REMOVAL) }));
  }
  return lines;
}

/** The ids that a line removes, if it is an undamaged removal. */
export function removedIds(line: LineCursor): string[] | undefined {
  if (!line.startsWith(REMOVAL_START)) return;
  const { removed, ...others } = tryParse(line) ?? {};
  const whole = Array.isArray(removed) && Object.keys(others).length === 0;
  return whole && removed.every((id) => typeof id === "string") ? removed : undefined;
}

/** The id on a line, if it is a record of this version. */
export function recordId(line: LineCursor): string | undefined {
  const record = tryParse(line);
  return record?.version === VERSION && typeof record.id === "string" ? record.id : undefined;
}

/** Throws the reason if the line is not JSON. */
export function parseLine(line: LineCursor): unknown {
  if (line.overlong) throw new RangeError(`The line is over ${MAX_LINE_BYTES / MIB} MiB.`);
  if (!line.isUtf8()) throw new TypeError("The line is not valid UTF-8.");
  try {
    return JSON.parse(line.text());
  } catch {
    // The parser's own message quotes the line, which may be an element's bytes.
    throw new SyntaxError("The line is not one whole JSON value.");
  }
}

function tryParse(line: LineCursor): Record<string, unknown> | undefined {
  try {
    return Object(parseLine(line));
  } catch {
    return undefined;
  }
}
