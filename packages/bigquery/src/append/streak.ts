/** Counts how often in a row one answer has come. */
export class Streak {
  #answer: string | undefined;
  #count = 0;

  /** Gives the length of the streak that this answer is part of. */
  add(answer: string): number {
    this.#count = answer === this.#answer ? this.#count + 1 : 1;
    this.#answer = answer;
    return this.#count;
  }

  end(): void {
    this.#answer = undefined;
  }
}
