import { cborCoder } from "../coders/cbor-coder.ts";
import { MAX_BYTES } from "../coders/limits.ts";
import type { Failure } from "../failure/failure.ts";
import { print } from "../failure/print.ts";
import { createMasker } from "../masking/masking.ts";

const JSON_ESCAPE = /\\(?:u[\da-f]{4}|["\\/bfnrt])/g;

/** The test for a query's `containing`: whether a failure holds `text`, in any case, in any text or any bytes. */
export function containingMatcher(text: string): (failure: Failure) => boolean {
  const wanted = text.toLowerCase();
  const decoder = new TextDecoder();

  function isIn(field: string | null | undefined, escapeLevels = 3): boolean {
    if (!field) return false;
    if (field.toLowerCase().includes(wanted)) return true;
    // JSON may spell é as \u00e9, also inside other JSON.
    if (escapeLevels === 0 || !field.includes("\\")) return false;
    return isIn(
      field.replace(JSON_ESCAPE, (escape) => JSON.parse(`"${escape}"`)),
      escapeLevels - 1,
    );
  }

  function isInBytes(bytes: Uint8Array | null | undefined, coder: string | null | undefined): boolean {
    if (!bytes) return false;
    if (isIn(decoder.decode(bytes))) return true;
    // CBOR holds text as it is, but not the digits of a number or a date.
    if (coder !== cborCoder.name || !/^[\d.:tz-]+$/.test(wanted)) return false;
    try {
      return isIn(print(createMasker(false), cborCoder.decode(bytes), new Map(), MAX_BYTES));
    } catch {
      return false;
    }
  }

  // Siblings come together and share their origin, which may be large.
  let last:
    | { readonly text: string | null; readonly bytes: Uint8Array | null; readonly holds: boolean }
    | undefined;

  return (failure) => {
    const { edit, originElement, originElementBytes: bytes } = failure;
    if (last?.bytes !== bytes || last.text !== originElement) {
      last = {
        text: originElement,
        bytes,
        holds: isIn(originElement) || isInBytes(bytes, failure.originElementCoder),
      };
    }
    const texts = [
      failure.inputElement,
      failure.pipelineStep,
      failure.exceptionType,
      failure.exceptionMessage,
      failure.stackTrace,
      failure.encodingError,
      failure.key,
      edit?.originalText,
      edit?.text,
      ...Object.values(failure.context).map(String),
    ];
    return (
      last.holds ||
      texts.some((field) => isIn(field)) ||
      isInBytes(failure.inputElementBytes, failure.inputElementCoder) ||
      isInBytes(edit?.originalBytes, edit?.originalCoder)
    );
  };
}
