import { shortHash } from "./failure-facts.ts";

/** Any seed but the first hash's own. */
const SECOND_SEED = 0x9e3779b9;

/** 53 bits, so that a million texts are very unlikely to share one. */
const longHash = (text: string): number => shortHash(text) * 2 ** 21 + (shortHash(text, SECOND_SEED) >>> 11);

/** Finds the commonest of many texts, at eight bytes each. A map of a million keys would take hundreds of megabytes. */
export class Commonest {
  #hashes = new Float64Array(1024);
  #length = 0;

  get isEmpty(): boolean {
    return this.#length === 0;
  }

  add(text: string): void {
    if (this.#length === this.#hashes.length) {
      const larger = new Float64Array(2 * this.#length);
      larger.set(this.#hashes);
      this.#hashes = larger;
    }
    this.#hashes[this.#length++] = longHash(text);
  }

  /** The test for whether a text is among the `limit` commonest. */
  among(limit: number): (text: string) => boolean {
    const hashes = this.#hashes.subarray(0, this.#length).sort();
    let best: { readonly hash: number; readonly count: number }[] = [];
    const trim = (): void => void (best = best.sort((a, b) => b.count - a.count).slice(0, limit));
    for (let start = 0, end = 0; start < hashes.length; start = end) {
      while (hashes[end] === hashes[start]) end++;
      if (best.push({ hash: hashes[start]!, count: end - start }) > 2 * limit + 1000) trim();
    }
    trim();
    const chosen = new Set(best.map(({ hash }) => hash));
    return (text) => chosen.has(longHash(text));
  }
}
