import type { Element } from "../engine/element.ts";
import { Fifo } from "../engine/fifo.ts";

/** Puts elements back in the source's order at one step, however the steps before it have mixed them. */
export class Arrivals {
  readonly #index: number;
  readonly #sources = new Fifo<Element>();
  /** The rest of the first source element that has fanned out, the next one last. */
  readonly #children: Element[] = [];
  readonly #arrived = new Set<Element>();

  /** `index` is the step's. */
  constructor(index: number) {
    this.#index = index;
  }

  /** Call it for each element that begins at or before the step, in order. */
  expect(element: Element): void {
    this.#sources.push(element);
  }

  /** Takes an element that has reached the step. Tells whether it is the only one expected, and so may simply go on. */
  arrive(element: Element): boolean {
    if (this.#children.length === 0 && this.#sources.size === 1 && this.#sources.first === element) {
      this.#sources.shift();
      return true;
    }
    this.#arrived.add(element);
    return false;
  }

  /** The next in order, if it has arrived. */
  next(): Element | undefined {
    const children = this.#children;
    for (let first; (first = children.at(-1) ?? this.#sources.first); ) {
      const hasArrived = this.#arrived.delete(first);
      if (!hasArrived && !first.failure && !first.children && first.index <= this.#index) return undefined;
      if (!children.pop()) this.#sources.shift();
      if (hasArrived) return first;
      for (let at = (first.children?.length ?? 0) - 1; at >= 0; at--) children.push(first.children![at]!);
    }
    return undefined;
  }
}
