import type { Cancel, Clock } from "../engine/clock.ts";

/** A call that has a time limit. */
export interface Deadline {
  readonly at: number;
  expire: (() => void) | undefined;
  previous: Deadline | undefined;
  next: Deadline | undefined;
}

/** The time limits of one step's calls. They are all as long, so they expire in order and one timer serves them. */
export class Deadlines {
  readonly #ms: number;
  readonly #clock: Clock;
  #first: Deadline | undefined;
  #last: Deadline | undefined;
  #cancelTimer: Cancel | undefined;

  constructor(ms: number, clock: Clock) {
    this.#ms = ms;
    this.#clock = clock;
  }

  add(expire: () => void): Deadline {
    const deadline = { at: this.#clock.now() + this.#ms, expire, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = deadline;
    else this.#first = deadline;
    this.#cancelTimer ??= this.#clock.after(this.#ms, () => this.#expire(deadline.at));
    return (this.#last = deadline);
  }

  remove(deadline: Deadline): void {
    if (!deadline.expire) return;
    const { previous, next } = deadline;
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
    deadline.expire = deadline.previous = deadline.next = undefined;
  }

  /** Ends the timer if no call is under way. It is left running between two calls, since setting one is the cost. */
  rest(): void {
    if (this.#first) return;
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
  }

  clear(): void {
    while (this.#first) this.remove(this.#first);
    this.rest();
  }

  /** `due` is the time that the timer was set for, which the clock may not quite show. */
  #expire(due: number): void {
    const now = Math.max(this.#clock.now(), due);
    const expired: Deadline[] = [];
    let later = this.#first;
    for (; later && later.at <= now; later = later.next) expired.push(later);
    const at = later?.at;
    this.#cancelTimer =
      at === undefined ? undefined : this.#clock.after(Math.ceil(at - now), () => this.#expire(at));
    for (const deadline of expired) {
      const { expire } = deadline;
      this.remove(deadline);
      expire?.();
    }
  }
}
