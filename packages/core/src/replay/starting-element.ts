import type { Coder } from "../coders/coder.ts";
import { encodeElement } from "../coders/encode-element.ts";
import { utf8Coder } from "../coders/utf8-coder.ts";
import type { Restart, Skip } from "../dead-letters/restart.ts";
import type { Start, TextSettings } from "../edit/edit-failure.ts";
import type { Plan } from "../engine/plan.ts";
import { SOURCE_STEP } from "../engine/reserved-steps.ts";
import type { SourceRecord } from "../engine/source.ts";
import { findCoder } from "./start.ts";

/** The bytes of a record that could not be read, and whose coder gives no text, are a line. */
const lineCoder: Coder<unknown> = {
  ...utf8Coder,
  text: { of: (bytes) => new TextDecoder().decode(bytes), replace: (_, text) => utf8Coder.encode(text) },
};

/**
 * The exact element that a restart at the step `index` needs: the failure's own bytes, or those of `reread`, its
 * record as it was read again. `coders` are those of the source's records.
 */
export function startingElement(
  plan: Plan | undefined,
  { from, step, encoded }: Restart,
  index: number,
  coders: readonly Coder<unknown>[],
  reread: SourceRecord<unknown> | undefined,
): Start | Skip {
  const exact = encoded ? withCoder(plan, encoded, index, coders) : exactFormOf(reread);
  if ("reason" in exact) return exact;
  const isUnreadable = step === SOURCE_STEP || (!encoded && "error" in reread!);
  return {
    bytes: exact.bytes,
    coder: isUnreadable && !exact.coder.text ? lineCoder : exact.coder,
    isUnreadable,
    isReread: !encoded,
    element: from === "origin" ? "origin" : "input",
  };
}

type Exact = Pick<Start, "bytes" | "coder">;

function withCoder(
  plan: Plan | undefined,
  { bytes, coder: name }: NonNullable<Restart["encoded"]>,
  index: number,
  coders: readonly Coder<unknown>[],
): Exact | Skip {
  const coder = findCoder(plan, name, index, coders);
  if (coder) return { bytes, coder };
  const cure = plan
    ? `Add .setCoder() with it before step "${plan.steps[index]?.name ?? "(output)"}".`
    : "Go through its job, or give its pipeline.";
  return { reason: `The coder "${name}" is unknown. ${cure}` };
}

function exactFormOf(record: SourceRecord<unknown> | undefined): Exact | Skip {
  if (!record) {
    return {
      reason:
        "Its bytes are withheld, and its record cannot be read again: its file is gone or has changed, or there is no source to ask. Put the file back, and go through its job or the command.",
    };
  }
  const { bytes, coder = lineCoder } = record;
  if (bytes) return { bytes, coder };
  const encoded = encodeElement("value" in record ? record.value : undefined);
  if ("error" in encoded) return { reason: encoded.error };
  return { bytes: encoded.bytes, coder: findCoder(undefined, encoded.coder, 0, [])! };
}

/** How a pipeline makes the text of an element that starts at the step `index`. */
export function textSettingsAt({ captures }: Plan, index: number, { element }: Start): TextSettings {
  const { masker, origin, toText } = captures[index]!;
  return { masker, toText: (element === "origin" ? origin?.toText : undefined) ?? toText };
}
