// The file holds one JSON object a line: a failure's record, an origin that several failures share, or a removal,
// which hides its ids on the lines above. docs/file.md describes each.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { Failure, type QueueChange } from "@spillway/core";
import { type FailureFacts, factsOf, type Letter, LetterEncoder } from "@spillway/core/internal";

/** Above the largest record: 64 MiB of input and as much of origin, in base64. */
export const MAX_LINE_BYTES: number = 256 * 1024 * 1024;

const IDS_PER_REMOVAL = 2000;
const VERSION_1 = '{"version":1';
/** How much of a damaged line is searched for its id and origin. */
const START_BYTES = 400;

/** A job writes each failure to its ledger and then to its queue, and encodes it only for the first. */
const encodedForLedger = new WeakMap<Failure, Letter>();

/** What a line says. */
export type Line =
  | { readonly kind: "failure"; readonly facts: FailureFacts; readonly origin: string | null }
  | { readonly kind: "origin"; readonly key: string }
  /** With `added`, it counts only if the failures with those ids follow it, and they count only with it. */
  | { readonly kind: "removal"; readonly ids: readonly string[]; readonly added?: readonly string[] }
  /** `id` and `origin` are what it seems to have had. */
  | { readonly kind: "damaged"; readonly error: Error; readonly id: string; readonly origin: string | null };

/** The lines of a change, one at a time, since a whole batch may be too large to hold. A queue passes `told`, which gets what each says. */
export function* changeLines({ remove, add }: QueueChange, told?: Line[]): Generator<string, void> {
  if (remove.length > 0 && add.length > 0) {
    const added = add.map(({ id }) => id);
    told?.push({ kind: "removal", ids: remove, added });
    yield JSON.stringify({ removed: remove, added });
  } else {
    for (let at = 0; at < remove.length; at += IDS_PER_REMOVAL) {
      const ids = remove.slice(at, at + IDS_PER_REMOVAL);
      told?.push({ kind: "removal", ids });
      yield JSON.stringify({ removed: ids });
    }
  }
  const encoder = new LetterEncoder((text) => createHash("sha256").update(text).digest("hex"));
  const written = new Set<string>();
  for (const failure of add) {
    const letter = encodedForLedger.get(failure) ?? encoder.encode(failure);
    if (told) encodedForLedger.delete(failure);
    else encodedForLedger.set(failure, letter);
    const { json, origin } = letter;
    if (origin && written.size < written.add(origin.key).size) {
      told?.push({ kind: "origin", key: origin.key });
      yield `{"sharedOrigin":"${origin.key}","value":${origin.json}}`;
    }
    told?.push({ kind: "failure", facts: factsOf(failure), origin: origin?.key ?? null });
    yield origin ? `{"version":2,"origin":"${origin.key}"${json.slice(VERSION_1.length)}` : json;
  }
}

/** Gives nothing for a blank line. */
export function describeLine(bytes: Buffer): Line | undefined {
  try {
    const value = parseLine(bytes);
    if (value === undefined) return undefined;
    const fields = Object(value) as Record<string, unknown>;
    const { removed, added, sharedOrigin } = fields;
    if (isIds(removed) && Object.keys(fields).length === (isIds(added) ? 2 : 1)) {
      return { kind: "removal", ids: removed, ...(isIds(added) && { added }) };
    }
    if (typeof sharedOrigin === "string" && isOrigin(fields.value))
      return { kind: "origin", key: sharedOrigin };
    // No bytes stand in for those of a shared origin: the facts only ask whether there are any.
    const { failure, origin } = toFailure(value, fields.originElementCoder ? "" : null);
    return { kind: "failure", facts: factsOf(failure), origin };
  } catch (error) {
    return damagedLine(bytes, error as Error);
  }
}

export function overlongLine(start: Buffer): Line {
  return damagedLine(start, new RangeError(`The line is over ${MAX_LINE_BYTES / 1024 / 1024} MiB.`));
}

/** The failure on a line, and the key of the shared origin that it lacks. Throws if there is none. */
export function failureOn(bytes: Buffer): { failure: Failure; origin: string | null } {
  return toFailure(parseLine(bytes), null);
}

/** The `json` of the shared origin on a line. */
export function originOn(bytes: Buffer): string {
  return JSON.stringify((parseLine(bytes) as { value: unknown }).value);
}

/** Whether an unfinished line holds nothing that is not in these lines, or is only the start of a removal. */
export function isSuperseded(fragment: Buffer, lines: Iterable<string>): boolean {
  if (describeLine(fragment)?.kind !== "damaged") return false;
  if ('{"removed":['.startsWith(fragment.toString("latin1", 0, 12))) return true;
  for (const line of lines) if (Buffer.from(line).subarray(0, fragment.length).equals(fragment)) return true;
  return false;
}

function toFailure(
  value: unknown,
  originElementBytes: string | null,
): { failure: Failure; origin: string | null } {
  const { version, origin } = Object(value) as Record<string, unknown>;
  if (version !== 2 || typeof origin !== "string") return { failure: Failure.fromJSON(value), origin: null };
  return { failure: Failure.fromJSON({ ...(value as object), version: 1, originElementBytes }), origin };
}

function parseLine(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw new TypeError("The line is not valid UTF-8.");
  // Also takes off a byte order mark, which files joined with `cat` have on any line.
  const text = bytes.toString().trim();
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    // The parser's own message quotes the line, which may be an element's bytes.
    throw new SyntaxError("The line is not one whole JSON value.");
  }
}

function damagedLine(bytes: Buffer, error: Error): Line {
  const start = bytes.toString("utf8", 0, START_BYTES);
  const id = /"(?:id|sharedOrigin)":\s*"([^"\\]+)"/.exec(start)?.[1] ?? "";
  return { kind: "damaged", error, id, origin: /"origin":\s*"(\w+)"/.exec(start)?.[1] ?? null };
}

function isIds(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((id) => typeof id === "string");
}

function isOrigin(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.length === 2 &&
    value.every((part) => part === null || typeof part === "string")
  );
}
