import type { Element, Slot } from "./element.ts";

/** The source elements that have begun and not been released, in the source's order. Any of them can leave in constant time. */
export class Window {
  size = 0;
  first: Slot | undefined;
  #last: Slot | undefined;

  add(root: Element): Slot {
    const slot: Slot = { root, unfinished: 1, hasResults: false, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = slot;
    else this.first = slot;
    this.size++;
    return (this.#last = slot);
  }

  *newestFirst(): Generator<Element, void> {
    for (let slot = this.#last; slot; slot = slot.previous) yield slot.root;
  }

  remove(slot: Slot): void {
    const { previous, next } = slot;
    if (previous) previous.next = next;
    else this.first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    // A result that is kept must not keep its neighbours alive.
    slot.previous = slot.next = undefined;
    this.size--;
  }
}
