import { isObject, isPlain } from "../coders/plain-data.ts";
import type { Element } from "./element.ts";

const SAMPLE_EVERY = 256;
const MAX_REPEATS = 4;
const MAX_DEPTH = 4;
const MAX_LEAVES = 256;

interface Watched {
  readonly value: object;
  readonly isRepeat: boolean;
  readonly imprint: unknown[];
}

/**
 * Notices a step that changes an object after it has given it away, which would make all the results that wait in one
 * batch alike. Copying each would cost more than most steps, so it keeps an imprint of a few: the first of each batch,
 * some later ones, and any that is the same object as the one before.
 */
export class ReuseGuard {
  #watched: Watched[] = [];
  /** The last of the batch before, which whoever took that may still hold. */
  #given: Watched | undefined;
  #untilSample = 0;
  #repeats = 0;
  #previous: unknown;
  /** The source's latest element. No step made it, so it is looked into only if it repeats. */
  passing: unknown;

  watch(value: unknown): void {
    if (!isObject(value)) return;
    const isRepeat = value === this.#previous && this.#repeats++ < MAX_REPEATS;
    if (isRepeat && this.#given?.value === value) this.#watched.push(this.#given);
    this.#previous = value;
    if ((--this.#untilSample > 0 || value === this.passing) && !isRepeat) return;
    this.#untilSample = SAMPLE_EVERY;
    this.#watched.push({ value, isRepeat, imprint: imprintOf(value, isRepeat) });
  }

  /** Whether any has changed since it was watched. The next one begins a new batch. */
  findsChange(): boolean {
    const watched = this.#watched;
    this.#watched = [];
    this.#given = watched.at(-1) ?? this.#given;
    this.#untilSample = this.#repeats = 0;
    return watched.some(hasChanged);
  }
}

/** Notices one object that is changed for the next element while the one before still waits for a step with it. */
export class InputGuard {
  #previous: Element | undefined;
  #watched: Watched | undefined;

  /** Call it for each element that has to wait at the step. Only the first and those that share a value cost a look. */
  findsChange(element: Element): boolean {
    const { value, index } = element;
    if (!isObject(value)) return false;
    const previous = this.#previous;
    this.#previous = element;
    if (previous) {
      const stillWaits = previous.index === index && !previous.failure && !previous.children;
      if (previous.value !== value || !stillWaits || previous === element) return false;
      if (this.#watched?.value === value) return hasChanged(this.#watched);
    }
    this.#watched = { value, isRepeat: true, imprint: imprintOf(value, true) };
    return false;
  }

  clear(): void {
    this.#previous = this.#watched = undefined;
  }
}

function hasChanged({ value, isRepeat, imprint }: Watched): boolean {
  const now = imprintOf(value, isRepeat);
  return now.length !== imprint.length || now.some((leaf, at) => !Object.is(leaf, imprint[at]));
}

/** The error for the step that gave such an object, or for the source. */
export function reuseError(step: string | undefined): TypeError {
  const who = step === undefined ? "The source" : `Step "${step}", or one before it,`;
  return new TypeError(
    `${who} changed an object after giving it, so earlier results would be wrong. Give a new object for each element, as in { ...row }.`,
  );
}

/** An instance, such as a client or a stream, may change by itself. Only one that is given twice is looked into. */
function imprintOf(root: object, opensInstance: boolean): unknown[] {
  const leaves: unknown[] = [];
  const visit = (value: unknown, depth: number): void => {
    leaves.push(value);
    if (!isObject(value) || depth > MAX_DEPTH) return;
    if (!isPlain(value) && !(opensInstance && depth === 0)) return;
    if (value instanceof Date) return void leaves.push(value.getTime());
    const isList =
      Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Map || value instanceof Set;
    const members = isList
      ? (value as unknown[]).values()
      : Object.keys(value).map((key) => Object.getOwnPropertyDescriptor(value, key)?.value);
    // Half of the room at most, so that one long list leaves some for the fields after it.
    const full = (leaves.length + MAX_LEAVES) / (isList ? 2 : 1);
    for (const member of members) {
      if (leaves.length >= Math.min(full, MAX_LEAVES)) return;
      visit(member, depth + 1);
    }
  };
  try {
    visit(root, 0);
  } catch {
    // A proxy that throws has no imprint to speak of.
  }
  return leaves;
}
