import { hiddenKeys } from "../coders/hidden-traits.ts";
import { MAX_DEPTH } from "../coders/limits.ts";
import { type Fields, isBinary, isObject, isPlain } from "../coders/plain-data.ts";
import type { Refusal } from "../engine/sink.ts";
import { classOf } from "../failure/inspect.ts";

/** Outputs on their way to the main thread, with the objects in them whose prototype a clone does not keep. */
export interface PlainOutputs {
  readonly values: unknown[];
  readonly buffers: object[];
  readonly bare: object[];
}

const CLONED_WHOLE = new Set<unknown>([Date.prototype, RegExp.prototype]);

/** The outputs that will arrive as they are, and a refusal for each of the others. */
export function packOutputs(
  outputs: readonly unknown[],
  isProxy: (value: object) => boolean,
): { readonly plain: PlainOutputs; readonly refusals: Refusal[] } {
  const plain: PlainOutputs = { values: [], buffers: [], bare: [] };
  const refusals: Refusal[] = [];
  for (const [index, output] of outputs.entries()) {
    const check = new CloneCheck(isProxy);
    try {
      check.visit(output);
    } catch (error) {
      refusals.push({ index, error });
      continue;
    }
    plain.values.push(output);
    for (const buffer of check.buffers) plain.buffers.push(buffer);
    for (const object of check.bare) plain.bare.push(object);
  }
  return { plain, refusals };
}

export function unpackOutputs({ values, buffers, bare }: PlainOutputs): unknown[] {
  for (const buffer of buffers) Object.setPrototypeOf(buffer, globalThis.Buffer.prototype);
  for (const object of bare) Object.setPrototypeOf(object, null);
  return values;
}

/** Throws at the first part of one output that a clone would change or lose. */
class CloneCheck {
  readonly buffers: object[] = [];
  readonly bare: object[] = [];
  readonly #isProxy: (value: object) => boolean;
  readonly #seen = new Set<object>();
  readonly #path: string[] = [];

  constructor(isProxy: (value: object) => boolean) {
    this.#isProxy = isProxy;
  }

  visit(value: unknown): void {
    if (typeof value === "function" || typeof value === "symbol") this.#refuse(`a ${typeof value}`);
    if (!isObject(value) || this.#seen.has(value)) return;
    this.#seen.add(value);
    if (this.#isProxy(value)) this.#refuse("a proxy");
    if (this.#path.length >= MAX_DEPTH) this.#refuse(`over ${MAX_DEPTH} levels`);
    if (!isPlain(value)) this.#refuse(`an instance of ${classOf(value) || "a class"}`);
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === null) this.bare.push(value);
    if (prototype === globalThis.Buffer?.prototype) this.buffers.push(value);
    if (isBinary(value)) return;

    const isCollection = value instanceof Map || value instanceof Set;
    const keys = Object.keys(value);
    // Every array has its `length`, and every regular expression its `lastIndex`.
    const own = Array.isArray(value) || value instanceof RegExp ? 1 : 0;
    const lost =
      Object.getOwnPropertySymbols(value)[0] ??
      (Object.getOwnPropertyNames(value).length > keys.length + own ? hiddenKeys(value)[own] : undefined) ??
      (isCollection || CLONED_WHOLE.has(prototype) ? keys[0] : undefined);
    if (lost !== undefined) this.#refuse(`the hidden field ${String(lost)}`);
    if (isCollection) value.forEach((item, key) => [key, item].forEach((part) => this.#visitAt("[]", part)));
    for (const key of keys) this.#visitAt(key, (value as Fields)[key]);
  }

  #visitAt(key: string, value: unknown): void {
    this.#path.push(key);
    this.visit(value);
    this.#path.pop();
  }

  #refuse(what: string): never {
    const place = ["output", ...this.#path.slice(0, 8)].join(".");
    throw new TypeError(
      `A thread cannot hand its sink ${what}, found at ${place}. Make it plain data in the last step, or run without --threads.`,
    );
  }
}
