import type { Element } from "./element.ts";
import { Fifo } from "./fifo.ts";
import type { Outlet } from "./outlet.ts";
import type { Plan } from "./plan.ts";

/** So that the elements behind a busy key do not soon keep all others out. */
const KEYED_LIMIT = 8192;
/** Each probe of an outage may leave one more element waiting. */
const ROOM_FOR_PROBES = 4096;

/** How many elements may be under way: enough for work to pass a slow element and for batches to fill, and no more. */
export function windowLimit({ steps, concurrency, key }: Plan): number {
  const batched = steps.reduce((sum, step) => sum + (step.batch?.size ?? 0), 0);
  return Math.max(64 * concurrency + batched * (concurrency + 16), key ? KEYED_LIMIT : 0);
}

/** Decides which element begins next, and holds the others back so that memory is bounded. */
export class Admission {
  /** Whether the host's source has ended. */
  hasEnded = false;
  readonly #outlet: Outlet;
  #backlog = new Fifo<Element>();
  #limit: number;

  constructor(plan: Plan, outlet: Outlet) {
    this.#outlet = outlet;
    this.#limit = windowLimit(plan);
  }

  /** How many pushed elements have not begun. */
  get waiting(): number {
    return this.#backlog.size;
  }

  push(element: Element): void {
    this.#backlog.push(element);
  }

  isFull(wantsProbe: boolean): boolean {
    return this.#outlet.isFull(wantsProbe ? this.#limit + ROOM_FOR_PROBES : this.#limit);
  }

  next(): Element | undefined {
    return this.#backlog.size > 0 ? this.#backlog.shift() : this.#outlet.host?.next?.();
  }

  /** For unordered work that must be released in order after all, and is still meant to pass a slow element. */
  widen(): void {
    this.#limit *= 16;
  }

  /** Forgets those that have not begun, and gives them. */
  clear(): Fifo<Element> {
    const backlog = this.#backlog;
    this.#backlog = new Fifo();
    return backlog;
  }
}
