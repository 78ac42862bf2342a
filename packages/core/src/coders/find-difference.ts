import { builtInType, type Fields, isBinary, isList, isObject, isPlain } from "./plain-data.ts";

/**
 * The path to the first place where a decoded value differs from the original (`""` for the value itself), or
 * `undefined` if there is none. Prototypes and key order are ignored, and an undefined field equals an absent one.
 * `onPair` sees each original object with its counterpart, if their content is equal; not plain arrays.
 */
export function findDifference(
  original: unknown,
  decoded: unknown,
  fillsDefaults?: boolean,
  onPair?: (original: object, decoded: object) => void,
): string | undefined {
  const compared = new Map<object, object>();

  function compare(a: unknown, b: unknown): string | undefined {
    if (Object.is(a, b)) return undefined;
    if (!isObject(a) || !isObject(b) || builtInType(a) !== builtInType(b)) return "";
    if (compared.get(a) === b) return undefined;
    compared.set(a, b);
    // An instance that shows no fields keeps its state in private ones, which a plain object has lost.
    if (!isPlain(a) && isPlain(b) && Object.keys(a).length === 0) return "";
    const path = compareContent(a, b);
    if (path === undefined && !(Array.isArray(a) && isPlain(a))) onPair?.(a, b);
    return path;
  }

  function compareContent(a: object, b: object): string | undefined {
    if (isBinary(a)) return sameBytes(bytesOf(a), bytesOf(b as ArrayBuffer)) ? undefined : "";
    if (a instanceof Date) return compare(+a, +b);
    if (a instanceof RegExp) return compare(String(a), String(b as RegExp));
    if (a instanceof Map || a instanceof Set) return compare([...a], [...(b as Set<unknown>)]);
    const isArray = Array.isArray(a);
    if (isArray && a.length !== (b as unknown[]).length) return "";
    for (const key of isArray && isList(a) ? a.keys() : Object.keys({ ...a, ...b })) {
      // Own fields only: one that is missing from an object must not be found on its prototype.
      const field = Object.hasOwn(a, key) ? (a as Fields)[key] : undefined;
      if (fillsDefaults && !isArray && field === undefined) continue;
      const path = compare(field, (b as Fields)[key]);
      if (path !== undefined) return (isArray ? `[${key}]` : `.${key}`) + path;
    }
    return undefined;
  }

  return compare(original, decoded);
}

function bytesOf(value: ArrayBufferView | ArrayBuffer): Uint8Array {
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}
