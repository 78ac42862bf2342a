import type { Coder, Encoded } from "./coder.ts";
import { DataCopy } from "./copy-data.ts";
import { comesBackWithout, decodeAs, encodeElement, encodeWithinLimits, refusal } from "./encode-element.ts";
import { lostBehaviour } from "./hidden-traits.ts";
import { isObject, needsCoder } from "./plain-data.ts";

/** What is known of a value that was not copied. */
interface Kept {
  /** Decoded from the bytes or, without any, the live value. */
  readonly value: unknown;
  readonly encoded: Encoded;
  readonly decodeAgain?: () => unknown;
}

/** The snapshot of a value that was not copied. */
class Uncopied {
  #kept: Kept | (() => Kept);

  constructor(kept: Kept | (() => Kept)) {
    this.#kept = kept;
  }

  /** Unlike `instanceof`, looking for a private field runs no trap of a Proxy. */
  static open(snapshot: unknown): Kept | undefined {
    if (!isObject(snapshot) || !(#kept in snapshot)) return undefined;
    return typeof snapshot.#kept === "function" ? (snapshot.#kept = snapshot.#kept()) : snapshot.#kept;
  }
}

/**
 * Keeps a value as it is now, whatever a step does to it later. A primitive is its own snapshot, plain data is
 * copied, and an instance is encoded if there is a coder. Never throws.
 */
export function takeSnapshot(value: unknown, coder: Coder<unknown> | undefined): unknown {
  if (!isObject(value)) return value;
  try {
    const copy = new DataCopy();
    const snapshot = copy.of(value, 0);
    const { obstacle } = copy;
    if (!obstacle) return snapshot;
    if (typeof obstacle === "string") return unencoded(value, obstacle);
    return coder ? encodeInstance(value, coder) : unencoded(value, needsCoder(obstacle));
  } catch (thrown) {
    return unencoded(value, thrown);
  }
}

/** The snapshot of a value whose coder gives its bytes as they were, whatever is done to it. Costs nothing until read. */
export function pinnedSnapshot(value: unknown, coder: Coder<unknown>): unknown {
  return new Uncopied(() => {
    const bytes = coder.encode(value);
    const decodeAgain = (): unknown => coder.decode(bytes);
    return { value: decodeAgain(), encoded: { bytes, coder: coder.name }, decodeAgain };
  });
}

function unencoded(value: object, cause: unknown): Uncopied {
  return new Uncopied({ value, encoded: refusal(cause) });
}

function encodeInstance(value: object, coder: Coder<unknown>): Uncopied {
  const bytes = encodeWithinLimits(value, coder);
  let encoded: Encoded = { bytes, coder: coder.name };
  const decoded = decodeAs(value, bytes, coder, (original, copy) => {
    // A retry can be given the class again, and a replay cannot.
    const lost = lostBehaviour(original, copy);
    if (lost) encoded = refusal(comesBackWithout(original, lost, coder));
    return restoreClass(original, copy);
  });
  return new Uncopied({
    value: decoded,
    encoded,
    decodeAgain: () => decodeAs(decoded, bytes, coder, restoreClass),
  });
}

/** A coder such as JSON drops classes, whose methods the next attempt will call. */
function restoreClass(original: object, decoded: object): undefined {
  Reflect.setPrototypeOf(decoded, Object.getPrototypeOf(original));
}

/** A fresh value for one more attempt, or the live value if it could be neither copied nor encoded. Never throws. */
export function restoreSnapshot(snapshot: unknown): unknown {
  const kept = Uncopied.open(snapshot);
  if (!kept) return viewSnapshot(takeSnapshot(snapshot, undefined));
  try {
    return kept.decodeAgain?.() ?? kept.value;
  } catch {
    // The coder read these bytes once, and that result is still unused.
    return kept.value;
  }
}

/** The value in a snapshot, to read and not to change. A live value is its own snapshot. Never throws. */
export function viewSnapshot(snapshot: unknown): unknown {
  const kept = Uncopied.open(snapshot);
  return kept ? kept.value : snapshot;
}

/** The bytes of the value in a snapshot, or the reason why there are none. Never throws. */
export function encodeSnapshot(snapshot: unknown, coder: Coder<unknown> | undefined): Encoded {
  return Uncopied.open(snapshot)?.encoded ?? encodeElement(snapshot, coder);
}

/** False for a value that could be neither copied nor encoded. */
export function isWholeSnapshot(snapshot: unknown): boolean {
  const kept = Uncopied.open(snapshot);
  return !kept || "bytes" in kept.encoded;
}
