import type { Call } from "./call.ts";
import type { Element, Slot } from "./element.ts";
import type { FailureLimiter } from "./failure-limit.ts";
import type { EngineHost } from "./host.ts";
import { HELD_STEP } from "./reserved-steps.ts";
import type { Totals } from "./stats.ts";
import { Window } from "./window.ts";

const MAX_EMPTY = 65_536;

/** Releases results to the host, and counts them: all those of one source element together, and in order if asked. */
export class Outlet {
  readonly totals: Totals = { elements: 0, outputs: 0, filtered: 0, failures: 0 };
  host: EngineHost | undefined;
  /** Whether nothing is released after an element that was cancelled. */
  #isUnbroken = false;
  #ordered: boolean;
  #window = new Window();
  /** How many in the window have finished with no result. */
  #empty = 0;

  readonly #limiter: FailureLimiter | undefined;

  constructor(ordered: boolean, limiter: FailureLimiter | undefined) {
    this.#limiter = limiter;
    this.#ordered = ordered;
  }

  /** How many source elements have begun and not been released. */
  get held(): number {
    return this.#window.size;
  }

  /** Those with no result hold little, so that a batch after a strict filter can still fill. */
  isFull(limit: number): boolean {
    return this.#window.size - this.#empty >= limit || this.#empty >= MAX_EMPTY;
  }

  keepUnbroken(): void {
    this.#ordered = this.#isUnbroken = true;
  }

  /** Keeps the place of an element that cannot finish at once. */
  hold(element: Element): Slot {
    return (element.slot ??= this.#window.add(element));
  }

  /** Takes an element that has become an output, a failure or nothing. */
  finish(element: Element): void {
    if (element.slot === undefined && this.#window.size === 0) this.release(element);
    else this.#finishInWindow(element);
  }

  /** Forgets the source elements that `choose` gives, which must be the last ones, and have no call under way. */
  dropLast(choose: (newestFirst: Iterable<Element>) => Iterable<Element>): void {
    for (const { slot } of choose(this.#window.newestFirst())) this.#window.remove(slot!);
  }

  /** Aborts `call` and those of the unfinished elements, forgets them, and releases the finished ones. */
  cancel(reason: unknown, call: Call): void {
    const { first } = this.#window;
    this.#window = new Window();
    this.#empty = 0;
    call.abort(reason);
    const abort = ({ wait, children }: Element): void => {
      wait?.call.abort(reason);
      children?.forEach(abort);
    };
    let hasGap = false;
    for (let slot = first; slot; slot = slot.next) {
      if (slot.unfinished > 0) {
        abort(slot.root);
        hasGap = true;
      } else if (!hasGap || !this.#isUnbroken) this.release(slot.root);
    }
  }

  release(root: Element): void {
    this.#limiter?.mark(this.totals);
    this.totals.elements++;
    if (root.children === undefined) this.#give(root);
    else this.#giveAll(root.children);
    this.host?.finished(root);
  }

  #finishInWindow(element: Element): void {
    const slot = this.hold(element);
    slot.hasResults ||= !element.children;
    if (--slot.unfinished > 0) return;
    // With neither results nor a record to acknowledge, there is no order to keep.
    if (!this.#ordered || !(slot.hasResults || slot.root.record)) {
      this.#window.remove(slot);
      this.release(slot.root);
    } else if (!slot.hasResults) this.#empty++;
    for (let first = this.#window.first; first?.unfinished === 0; first = this.#window.first) {
      this.#window.remove(first);
      if (!first.hasResults) this.#empty--;
      this.release(first.root);
    }
  }

  #giveAll(elements: readonly Element[]): void {
    for (const element of elements) {
      if (element.children) this.#giveAll(element.children);
      else this.#give(element);
    }
  }

  #give(element: Element): void {
    if (element.failure) this.totals.failures++;
    else this.totals.outputs++;
    if (element.failure?.pipelineStep === HELD_STEP) this.#limiter?.excuse();
    this.host?.result(element);
  }
}
