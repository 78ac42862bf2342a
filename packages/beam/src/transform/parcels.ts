// Failures cross the shuffle compressed and many at a time, since a worker takes no message over 4 MiB.
import { gunzipSync, gzipSync } from "node:zlib";
import { Failure } from "@spillway/core";
import { errorMessage, reviseFailure } from "@spillway/core/adapter";

const PARCEL_CHARACTERS = 4 * 1024 * 1024;

/** Packs failures' texts, under keys that bring together all those with one id. */
export function* pack(texts: readonly string[]): Generator<{ key: string; value: Uint8Array }> {
  const open = new Map<string, { texts: string[]; size: number }>();
  const sealed = (key: string, parcel: string[]) => ({ key, value: gzipSync(JSON.stringify(parcel)) });
  for (const text of texts) {
    const key = parse(text).failure.id.slice(-1);
    const parcel = open.get(key) ?? { texts: [], size: 0 };
    open.set(key, parcel);
    parcel.texts.push(text);
    if ((parcel.size += text.length) < PARCEL_CHARACTERS) continue;
    open.delete(key);
    yield sealed(key, parcel.texts);
  }
  for (const [key, parcel] of open) yield sealed(key, parcel.texts);
}

/**
 * The failures in parcels, each once. Two bundles that are equal throughout give failures with equal ids. A shuffle
 * holds only what succeeded, so those are no retry, and are numbered.
 */
export function* unpack(parcels: Iterable<Uint8Array>): Generator<Failure[]> {
  const bundlesById = new Map<string, Set<unknown>>();
  for (const parcel of parcels) {
    yield (JSON.parse(gunzipSync(parcel).toString()) as string[]).flatMap((text) => {
      const { failure, bundle } = parse(text);
      const bundles = bundlesById.get(failure.id) ?? new Set();
      if (bundles.has(bundle)) return [];
      bundlesById.set(failure.id, bundles.add(bundle));
      return bundles.size === 1 ? failure : numbered(failure, bundles.size);
    });
  }
}

function numbered(failure: Failure, number: number): Failure {
  const { id, originId, recordId } = failure;
  return reviseFailure(failure, {
    id: `${id}-${number}`,
    originId: originId && `${originId}-${number}`,
    recordId: recordId && `${recordId}-${number}`,
  });
}

function parse(text: string): { failure: Failure; bundle: unknown } {
  try {
    const record = JSON.parse(text) as { bundle?: unknown };
    return { failure: Failure.fromJSON(record), bundle: record.bundle };
  } catch (error) {
    // A SyntaxError quotes its input, which may be an output, and so not masked.
    const why = error instanceof SyntaxError ? "It is not JSON text." : errorMessage(error);
    throw new TypeError(
      `writeFailures takes the failures that spillway() gives, and got something else. ${why}`,
    );
  }
}
