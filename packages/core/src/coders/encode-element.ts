import { bufferCoder, bytesCoder } from "./bytes-coder.ts";
import { cborCoder } from "./cbor-coder.ts";
import { checkSize } from "./check-size.ts";
import type { Coder, Encoded } from "./coder.ts";
import { encodeCbor } from "./encode-cbor.ts";
import { findDifference } from "./find-difference.ts";
import { lostBehaviour, lostState } from "./hidden-traits.ts";
import { MAX_BYTES, TOO_LARGE } from "./limits.ts";
import { builtInType, isPlain } from "./plain-data.ts";
import { quickCbor } from "./quick-cbor.ts";
import { utf8Coder } from "./utf8-coder.ts";

const MAX_REASON_LENGTH = 4096;

/** Nobody chose to have instances flattened, so the default refuses them. */
const plainDataCoder: Coder<unknown> = { ...cborCoder, encode: (value) => encodeCbor(value, false) };

/**
 * An element's bytes, kept only if they decode to that element again, or the reason why there are none.
 * Never throws. Without a coder, one is chosen by the value.
 */
export function encodeElement(value: unknown, coder?: Coder<unknown>): Encoded {
  try {
    const chosen = chooseCoder(value, coder);
    const quick = (chosen === plainDataCoder || chosen === cborCoder) && quickCbor(value);
    if (quick) return { bytes: quick, coder: chosen.name };
    const bytes = encodeWithinLimits(value, chosen);
    // UTF-8 refuses the only strings that it would change.
    if (chosen !== utf8Coder) decodeAs(value, bytes, chosen, lostBehaviour);
    return { bytes, coder: chosen.name };
  } catch (thrown) {
    return refusal(thrown);
  }
}

function chooseCoder(value: unknown, coder: Coder<unknown> | undefined): Coder<unknown> {
  if (coder && coder !== bytesCoder) return coder;
  if (globalThis.Buffer?.isBuffer(value)) return bufferCoder;
  if (coder || (value instanceof Uint8Array && isPlain(value))) return bytesCoder;
  return typeof value === "string" ? utf8Coder : plainDataCoder;
}

export function encodeWithinLimits(value: unknown, coder: Coder<unknown>): Uint8Array {
  // CBOR checks the size itself, counting a shared child once.
  const mayBeLarge = typeof value !== "string" || value.length > MAX_BYTES;
  if (mayBeLarge && coder !== plainDataCoder && coder !== cborCoder) checkSize(value);
  const bytes = coder.encode(value);
  if (!(bytes instanceof Uint8Array) && builtInType(bytes) !== "Uint8Array")
    throw new TypeError("its coder's encode() must return a Uint8Array");
  if (bytes.length > MAX_BYTES) throw new RangeError(TOO_LARGE);
  // Another coder may reuse its buffer, or hand out a slice of a larger one.
  return coder === utf8Coder ? bytes : new Uint8Array(bytes);
}

/** Why bytes cannot be kept from which `original` would come back without `lost`. */
export function comesBackWithout(original: object, lost: string, coder: Coder<unknown>): string {
  const what = isPlain(original) ? "an object" : `an instance of ${original.constructor?.name}`;
  return `${what} would come back from "${coder.name}" without ${lost}. Use setCoder() with a coder that keeps it`;
}

/**
 * Decodes bytes, and throws unless the result equals `expected`. `onPair` sees their objects side by side, and may
 * name something that was lost.
 */
export function decodeAs(
  expected: unknown,
  bytes: Uint8Array,
  coder: Coder<unknown>,
  onPair?: (expected: object, decoded: object) => string | undefined,
): unknown {
  // A coder may build its value on the bytes that it is given.
  const decoded = coder.decode(bytes.slice());
  const path = findDifference(expected, decoded, coder.fillsDefaults, (original, copy) => {
    const lost = lostState(original, copy) ?? onPair?.(original, copy);
    if (lost) throw new TypeError(comesBackWithout(original, lost, coder));
  });
  if (path === undefined) return decoded;
  throw new TypeError(
    `element${path} would come back changed from "${coder.name}". Use setCoder() with a coder that keeps it`,
  );
}

/** Words a cause, which is a phrase or anything that a getter or a coder threw, as the reason for having no bytes. */
export function refusal(cause: unknown): Encoded {
  let text = "reading it threw";
  try {
    const message = (cause as Error).message ?? cause;
    // A long one is left out, not cut, since masking would not recognise half a credential.
    if (typeof message === "string" && message && message.length <= MAX_REASON_LENGTH) text = message;
  } catch {
    // What was thrown cannot be read either.
  }
  return { error: `Cannot keep the element's bytes: ${text.replace(/\.$/, "")}.` };
}
