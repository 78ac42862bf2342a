/** A value that takes a round trip to make. A try that fails is not remembered. */
export class Remembered<T> {
  readonly #lifeMs: number;
  #made: { readonly value: T; readonly at: number } | undefined;
  #making: Promise<T> | undefined;

  constructor(lifeMs: number = Infinity) {
    this.#lifeMs = lifeMs;
  }

  get #isFresh(): boolean {
    return this.#made !== undefined && performance.now() - this.#made.at < this.#lifeMs;
  }

  get current(): T | undefined {
    return this.#isFresh ? this.#made!.value : undefined;
  }

  async get(make: () => Promise<T>): Promise<T> {
    if (this.#isFresh) return this.#made!.value;
    return (this.#making ??= make()
      .then((value) => this.set(value))
      .finally(() => (this.#making = undefined)));
  }

  set(value: T): T {
    this.#made = { value, at: performance.now() };
    return value;
  }

  forget(): void {
    this.#made = undefined;
  }
}
