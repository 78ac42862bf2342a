// oxlint-disable unicorn/no-new-array -- Each argument is a length.
const LEAST_ROOM = 16;

/** A queue whose `shift` takes constant time at any length, which an array's does not. */
export class Fifo<T> {
  size = 0;
  /** A ring, whose length is a power of two. */
  #items = Array<T | undefined>(LEAST_ROOM);
  #head = 0;

  get first(): T | undefined {
    return this.#items[this.#head];
  }

  push(item: T): void {
    if (this.size === this.#items.length) this.#resize(this.size * 2);
    this.#items[(this.#head + this.size++) & (this.#items.length - 1)] = item;
  }

  /** The queue must not be empty. */
  shift(): T {
    const items = this.#items;
    const item = items[this.#head] as T;
    items[this.#head] = undefined;
    this.#head = (this.#head + 1) & (items.length - 1);
    if (--this.size * 8 < items.length && items.length > 64 * LEAST_ROOM) this.#resize(items.length / 2);
    return item;
  }

  #resize(room: number): void {
    const old = this.#items;
    this.#items = Array<T | undefined>(room);
    for (let at = 0; at < this.size; at++) this.#items[at] = old[(this.#head + at) & (old.length - 1)];
    this.#head = 0;
  }
}
