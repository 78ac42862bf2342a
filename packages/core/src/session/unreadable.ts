import { bytesCoder } from "../coders/bytes-coder.ts";
import type { Coder } from "../coders/coder.ts";
import { MAX_BYTES } from "../coders/limits.ts";
import { lenientText } from "../coders/utf8-coder.ts";
import { guarded } from "../engine/deferred.ts";
import type { Capture } from "../engine/plan.ts";
import type { ElementDetails } from "../failure/describe-failure.ts";
import { ELEMENT_LIMIT } from "../failure/limits.ts";
import { firstOpaque } from "../masking/credential-keys.ts";
import { isUnderCredentialKey } from "../masking/masking.ts";
import { MASK } from "../masking/secrets.ts";

interface Unreadable {
  readonly bytes?: Uint8Array | undefined;
  readonly coder?: Coder<unknown> | undefined;
  readonly fieldNames?: readonly string[] | undefined;
}

/** What a failure shows of a record that could not be read. */
export function describeUnreadable(
  record: Unreadable,
  capture: Capture,
  keepsBytes: boolean,
): ElementDetails {
  const { bytes, coder = bytesCoder, fieldNames } = record;
  const isKept = bytes && keepsBytes && bytes.length <= MAX_BYTES;
  const encoded = isKept ? { bytes: new Uint8Array(bytes), coder: coder.name } : undefined;
  const own = bytes && guarded(() => coder.text?.of(bytes), undefined);
  // More than the limit, so that the cut is made, and marked, after masking.
  const text = own ?? lenientText(bytes?.subarray(0, 9 * ELEMENT_LIMIT));
  // A name such as `session` counts only with an opaque value.
  const cell = (fieldNames && firstOpaque(text)) ?? "x";
  // With its cells out of place, there is no telling which of them is the credential.
  if (fieldNames?.some((name) => isUnderCredentialKey(capture.masker, name, cell))) {
    return { value: "", text: MASK, encoded, wasWithheld: true };
  }
  return { value: text, encoded };
}
