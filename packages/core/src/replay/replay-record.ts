import type { Coder } from "../coders/coder.ts";
import { encodeElement } from "../coders/encode-element.ts";
import { utf8Coder } from "../coders/utf8-coder.ts";
import { type ReplayFrom, type Skip, UNREADABLE_REASON } from "../dead-letters/restart.ts";
import { guarded } from "../engine/deferred.ts";
import { InheritedOrigin, Origin } from "../engine/origin.ts";
import type { Plan } from "../engine/plan.ts";
import { SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { SourceRecord } from "../engine/source.ts";
import { errorMessage } from "../failure/error-snapshot.ts";
import type { Failure } from "../failure/failure.ts";
import { maskText } from "../masking/masking.ts";
import type { SessionRecord } from "../session/session.ts";
import { findCoder, restartIn, startIndex } from "./start.ts";

/** What a failure is run again with. */
export interface ReplayInput {
  readonly from?: ReplayFrom | undefined;
  /** Those of the source's records. */
  readonly coders?: readonly Coder<unknown>[] | undefined;
  /** The source's record as it was read again, for a failure whose bytes are withheld. */
  readonly reread?: SourceRecord<unknown> | undefined;
  /** Gives the element to use. A record that could not be read is given as its text. */
  readonly patch?: ((element: unknown, failure: Failure) => unknown) | undefined;
}

/** The record that runs a failure again, with the index of the step at which it starts. */
export type ReplayRecord = SessionRecord & { readonly replaces: Failure; readonly startsAt: number };

class Unrunnable extends Error {}

/** The record that runs a failure again, or the reason why it cannot run. */
export async function replayRecord(
  plan: Plan,
  failure: Failure,
  input: ReplayInput,
): Promise<ReplayRecord | Skip> {
  try {
    return await recordOf(plan, failure, input);
  } catch (error) {
    if (!(error instanceof Unrunnable)) throw error;
    return { reason: maskText(plan.captures[0]!.masker, error.message) };
  }
}

function orSkip<T>(value: T | Skip): T {
  if (typeof value === "object" && value !== null && "reason" in value) throw new Unrunnable(value.reason);
  return value;
}

async function recordOf(plan: Plan, failure: Failure, input: ReplayInput): Promise<ReplayRecord> {
  const { coders = [], reread, patch } = input;
  const restart = orSkip(restartIn(plan, failure, input.from, patch !== undefined));
  const index = orSkip(startIndex(plan, failure, restart, coders));
  const { bytes, coder } = restart.encoded
    ? { bytes: restart.encoded.bytes, coder: coderNamed(plan, restart.encoded.coder, index, coders) }
    : exactFormOf(reread);
  const common = { context: failure.context, replaces: failure, startsAt: index };
  const patched = async (element: unknown): Promise<unknown> => {
    const given = await Promise.resolve()
      .then(() => patch!(element, failure))
      .catch((error: unknown) => Promise.reject(new Unrunnable(`The patch threw: ${errorMessage(error)}`)));
    if (given === undefined) throw new Unrunnable("The patch gave no element. Return the element to use.");
    return given;
  };

  if (restart.step === SOURCE_STEP) {
    const line = coder.text ? coder : lineCoder;
    let mended = bytes;
    if (patch) {
      const given = await patched(line.text!.of(bytes));
      if (typeof given !== "string") return { ...common, value: given };
      mended = line.text!.replace(bytes, given);
    }
    const value = decode(line, mended, (why) => `${UNREADABLE_REASON} It is still malformed: ${why}`);
    return { ...common, value, bytes: mended, coder: line };
  }

  const where = plan.steps[index]?.name ?? restart.step;
  const value = decode(
    coder,
    bytes,
    (why) => `The coder "${coder.name}" cannot decode the bytes for step "${where}": ${why}`,
  );
  const { originElement, originElementBytes, originElementCoder, originId, fannedOut } = failure;
  const originValue = (): unknown => {
    if (restart.from === "origin") return coder.decode(new Uint8Array(bytes));
    return findCoder(plan, originElementCoder!, 0, coders)!.decode(new Uint8Array(originElementBytes!));
  };
  const standsAt =
    restart.from === "origin" || (!fannedOut && failure.originStep === restart.step) ? index : -1;
  const origin =
    originElement === null && !originElementBytes
      ? new Origin(originId ?? undefined)
      : new InheritedOrigin(failure, standsAt, () => guarded(originValue, undefined));
  return { ...common, value: patch ? await patched(value) : value, resume: { index, origin, fannedOut } };
}

/** The bytes of a record that could not be read, and that names no coder of its own, are a line. */
const lineCoder: Coder<unknown> = {
  ...utf8Coder,
  text: { of: (bytes) => new TextDecoder().decode(bytes), replace: (_, text) => utf8Coder.encode(text) },
};

function coderNamed(
  plan: Plan,
  name: string,
  index: number,
  coders: readonly Coder<unknown>[],
): Coder<unknown> {
  const coder = findCoder(plan, name, index, coders);
  if (coder) return coder;
  const step = plan.steps[index]?.name ?? "(output)";
  throw new Unrunnable(`The coder "${name}" is unknown. Add .setCoder() with it before step "${step}".`);
}

function exactFormOf(record: SourceRecord<unknown> | undefined): {
  bytes: Uint8Array;
  coder: Coder<unknown>;
} {
  if (!record) {
    throw new Unrunnable(
      "Its bytes are withheld, and its record cannot be read again: its file is gone or has changed, or this replay has no source. Put the file back, and replay through its job or the command.",
    );
  }
  const { bytes, coder = lineCoder } = record;
  if (bytes) return { bytes, coder };
  const encoded = encodeElement("value" in record ? record.value : undefined);
  if ("error" in encoded) throw new Unrunnable(encoded.error);
  return { bytes: encoded.bytes, coder: findCoder(undefined, encoded.coder, 0, [])! };
}

function decode(coder: Coder<unknown>, bytes: Uint8Array, reason: (why: string) => string): unknown {
  try {
    // A coder may build its value on the bytes, which a step must not be able to change.
    return coder.decode(new Uint8Array(bytes));
  } catch (error) {
    throw new Unrunnable(reason(errorMessage(error)));
  }
}
