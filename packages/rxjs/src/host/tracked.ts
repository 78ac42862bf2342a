import type { Outcome } from "@spillway/core";
import { type Capture, type Element, newCapture, newElement, type Origin } from "@spillway/core/internal";

const defaults = newCapture();

/** A good outcome. It carries its origin and settings privately, so they survive any operator that passes it on. */
export class Tracked<T> {
  readonly ok = true;
  readonly value: T;
  readonly #capture: Capture;
  readonly #origin: Origin | undefined;
  readonly #fannedOut: boolean;

  constructor(value: T, capture: Capture, origin: Origin | undefined, fannedOut: boolean) {
    this.value = value;
    this.#capture = capture;
    this.#origin = origin;
    this.#fannedOut = fannedOut;
  }

  /** The element for an engine. An outcome made by hand has the default settings. */
  static toElement(outcome: Outcome<unknown> & { ok: true }): Element {
    return #capture in outcome
      ? newElement(outcome.value, undefined, outcome.#origin, outcome.#fannedOut, outcome.#capture)
      : newElement(outcome.value, undefined, undefined, false, defaults);
  }
}

/** Tells an outcome from a plain value, in a pipe that lacks `track`. */
export function isOutcome(value: unknown): value is Outcome<unknown> {
  if (value instanceof Tracked) return true;
  const { ok } = Object(value) as { ok?: unknown };
  return ok === true ? "value" in (value as object) : ok === false && "failure" in (value as object);
}

export function notTracked(operator: string): TypeError {
  return new TypeError(`${operator} takes outcomes, and got a plain value. Put track() before it.`);
}
