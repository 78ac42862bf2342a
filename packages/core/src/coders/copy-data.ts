import { hiddenKeys } from "./hidden-traits.ts";
import { BYTES_PER_VALUE, MAX_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "./limits.ts";
import { type Fields, isBinary, isList, isObject, isPlain } from "./plain-data.ts";

/** Up to this many objects, searching a list is quicker than filling a Map. */
const FEW_OBJECTS = 16;

/** One deep copy of plain data. Cycles and shared children keep their shape; functions are not copied. */
export class DataCopy {
  /** Why the copy is incomplete: a limit, or an instance that was met. Throwing it would cost more than the copy. */
  obstacle: string | object | undefined;
  #bytes = 0;
  /** The first originals and their copies, alternating. */
  #few: object[] | undefined;
  #many: Map<object, object> | undefined;

  of(value: unknown, depth: number): unknown {
    if (!isObject(value) || this.obstacle) return value;
    const known = this.#recall(value);
    if (known) return known;
    if (depth >= MAX_DEPTH) return (this.obstacle = TOO_DEEP);
    const prototype: object | null = Object.getPrototypeOf(value);
    if (prototype === Object.prototype) return this.#fields(value, { ...value }, depth);
    if (!isPlain(value)) return this.instance(value, depth);
    if (Array.isArray(value)) return this.#fits(value.length) && this.#array(value, depth);
    if (value instanceof Date) return this.#remember(value, new Date(value.getTime()));
    if (value instanceof RegExp) return this.#remember(value, new RegExp(value));
    if (value instanceof Map || value instanceof Set) {
      return this.#fits(value.size) && this.#collection(value, depth);
    }
    if (isBinary(value)) {
      // A Buffer's own `slice` would share its memory.
      const slice = (value instanceof ArrayBuffer ? ArrayBuffer : Uint8Array).prototype.slice as () => object;
      return this.#fits(value.byteLength, 1) && this.#remember(value, slice.call(value));
    }
    return this.#fields(value, Object.setPrototypeOf({ ...value }, prototype), depth);
  }

  /** What stands in the copy for an instance of a class. */
  protected instance(value: object, _depth: number): unknown {
    return (this.obstacle = value);
  }

  #fields(value: object, shallow: object, depth: number): object {
    const copy = this.#remember(value, shallow as Fields);
    let count = 0;
    for (const key in copy) {
      count++;
      const field = copy[key];
      if (isObject(field)) copy[key] = this.of(field, depth + 1);
    }
    this.#fits(count);
    if (
      Object.getOwnPropertyNames(value).length !== count ||
      Object.getOwnPropertySymbols(value).length > 0
    ) {
      this.#hiddenFields(value, copy, depth);
    }
    return copy;
  }

  /** Libraries keep such things as a connection in a non-enumerable field, so an instance there is shared. */
  #hiddenFields(value: object, copy: object, depth: number): void {
    for (const key of hiddenKeys(value)) {
      const field = Object.getOwnPropertyDescriptor(value, key)!;
      if (isObject(field.value) && isPlain(field.value)) field.value = this.of(field.value, depth + 1);
      Object.defineProperty(copy, key, field);
    }
  }

  #array(value: unknown[], depth: number): object {
    const { length } = value;
    if (!isList(value)) return this.#fields(value, Object.assign([], value, { length }), depth);
    const copy = this.#remember(value, value.slice());
    for (let index = 0; index < length; index++) {
      const item = copy[index];
      if (isObject(item)) copy[index] = this.of(item, depth + 1);
    }
    return copy;
  }

  #collection(value: Map<unknown, unknown> | Set<unknown>, depth: number): object {
    const copy = this.#remember(value, value instanceof Map ? new Map() : new Set());
    value.forEach((item, key) => {
      if (copy instanceof Map) copy.set(this.of(key, depth + 1), this.of(item, depth + 1));
      else copy.add(this.of(item, depth + 1));
    });
    return copy;
  }

  #fits(count: number, bytesEach = BYTES_PER_VALUE): boolean {
    if ((this.#bytes += count * bytesEach) > MAX_BYTES) this.obstacle = TOO_LARGE;
    return !this.obstacle;
  }

  #recall(value: object): object | undefined {
    const few = this.#few;
    if (!few) return undefined;
    for (let index = 0; index < few.length; index += 2) if (few[index] === value) return few[index + 1];
    return this.#many?.get(value);
  }

  #remember<T extends object>(value: object, copy: T): T {
    if (!this.#few) this.#few = [value, copy];
    else if (this.#few.length < 2 * FEW_OBJECTS) this.#few.push(value, copy);
    else (this.#many ??= new Map()).set(value, copy);
    return copy;
  }
}
