import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { Failure } from "../failure/failure.ts";

/** Places are this far apart, which leaves room for the failures that one fans out into in a replay. */
const PLACE_STEP = 1000;

/** Where the dead letters of keys are looked up. */
export interface KeyStore {
  read(query?: FailureQuery): AsyncIterable<Pick<Failure, "keyHash" | "keyPlace">>;
}

/** Knows which keys have dead letters: in the queue, if there is one, or on their way to it. */
export class HeldKeys {
  readonly #store: KeyStore | undefined;
  /** Those that may have dead letters in the store. Anyone may remove these, so it is asked each time. */
  readonly #suspected = new Set<string>();
  readonly #unstored = new Map<string, { count: number; lowest: number }>();
  #isLoaded: boolean;
  #loading: Promise<void> | undefined;
  #lastPlace = 0;

  constructor(store?: KeyStore) {
    this.#store = store;
    this.#isLoaded = !store;
  }

  /** Whether no key is held, which spares the hash of each. */
  get isEmpty(): boolean {
    return this.#isLoaded && this.#suspected.size + this.#unstored.size === 0;
  }

  /** Whether a failure of this key comes before `place`. A promise where the store must be asked. */
  holds(keyHash: string, place: number, asksStore: boolean): boolean | Promise<boolean> {
    if ((this.#unstored.get(keyHash)?.lowest ?? Infinity) < place) return true;
    if (!asksStore || (this.#isLoaded && !this.#suspected.has(keyHash))) return false;
    return this.#ask(keyHash, place);
  }

  /** The place of a new failure: after every other, even if the clock has been set back. */
  nextPlace(): number {
    return (this.#lastPlace = Math.max(this.#lastPlace + PLACE_STEP, Date.now() * PLACE_STEP));
  }

  /** The place of the failure that comes `ordinal`th of those which replace one. */
  static placeWithin(place: number, ordinal: number): number {
    return Math.min(place + ordinal, place - (place % PLACE_STEP) + PLACE_STEP - 1);
  }

  add({ keyHash, keyPlace }: Failure): void {
    const unstored = this.#unstored.get(keyHash!) ?? { count: 0, lowest: Infinity };
    unstored.count++;
    unstored.lowest = Math.min(unstored.lowest, keyPlace!);
    this.#unstored.set(keyHash!, unstored);
  }

  /** From now on the store answers for these failures: they are in it, or never will be. */
  settle(failures: readonly Failure[]): void {
    if (!this.#store || this.#unstored.size === 0) return;
    for (const { keyHash } of failures) {
      const unstored = keyHash === null ? undefined : this.#unstored.get(keyHash);
      if (!unstored) continue;
      this.#suspected.add(keyHash!);
      if (--unstored.count === 0) this.#unstored.delete(keyHash!);
    }
  }

  /** Has the store asked about a key from now on. */
  suspect(keyHash: string): void {
    this.#suspected.add(keyHash);
  }

  /** As `settle` for all, between two runs. With `reload`, another process may have held keys meanwhile. */
  settleAll({ reload = false }: { reload?: boolean } = {}): void {
    if (!this.#store) return;
    for (const keyHash of this.#unstored.keys()) this.#suspected.add(keyHash);
    this.#unstored.clear();
    if (reload) [this.#isLoaded, this.#loading] = [false, undefined];
  }

  async #ask(keyHash: string, place: number): Promise<boolean> {
    await (this.#loading ??= this.#load());
    if (!this.#suspected.has(keyHash)) return false;
    // Taken out first, so that a failure which is stored during the read puts it back.
    this.#suspected.delete(keyHash);
    try {
      for await (const { keyPlace } of this.#store!.read({ keyHashes: [keyHash] })) {
        this.#suspected.add(keyHash);
        if (keyPlace! < place) return true;
      }
    } catch (error) {
      this.#suspected.add(keyHash);
      throw error;
    }
    return false;
  }

  async #load(): Promise<void> {
    try {
      for await (const { keyHash, keyPlace } of this.#store!.read()) {
        if (keyHash !== null) this.#suspected.add(keyHash);
        this.#lastPlace = Math.max(this.#lastPlace, keyPlace ?? 0);
      }
      this.#isLoaded = true;
    } catch (error) {
      this.#loading = undefined;
      throw error;
    }
  }
}
