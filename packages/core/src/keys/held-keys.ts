import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { ElementRecord } from "../engine/element.ts";
import { HELD_STEP } from "../engine/reserved-steps.ts";
import type { Failure } from "../failure/failure.ts";

/** Places are this far apart, which leaves room for the failures that one fans out into in a replay. */
const PLACE_STEP = 1000;

type Holder = Pick<Failure, "keyHash" | "keyPlace"> &
  Partial<Pick<Failure, "id" | "pipelineStep" | "recordId">>;

/** Where the dead letters of keys are looked up. */
export interface KeyStore {
  read(query?: FailureQuery): AsyncIterable<Holder>;
}

/** Knows which keys have dead letters: in the queue, if there is one, or on their way to it. */
export class HeldKeys {
  readonly #store: KeyStore | undefined;
  /**
   * Those that may have dead letters in the store, each with the id of the first where that is known. Anyone may remove
   * these, so it is asked each time.
   */
  readonly #suspected = new Map<string, string | undefined>();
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

  /**
   * Whether a failure of this key comes before `place`. A promise where the store must be asked. A record that is
   * delivered again does not wait behind its own failure.
   */
  holds(
    keyHash: string,
    place: number,
    asksStore: boolean,
    record?: ElementRecord,
  ): boolean | Promise<boolean> {
    if ((this.#unstored.get(keyHash)?.lowest ?? Infinity) < place) return true;
    if (!asksStore || (this.#isLoaded && !this.#suspected.has(keyHash))) return false;
    return this.#ask(keyHash, place, record);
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
    for (const { id, keyHash } of failures) {
      const unstored = keyHash === null ? undefined : this.#unstored.get(keyHash);
      if (!unstored) continue;
      this.suspect(keyHash!, id);
      if (--unstored.count === 0) this.#unstored.delete(keyHash!);
    }
  }

  /** Has the store asked about a key from now on. */
  suspect(keyHash: string, id?: string): void {
    this.#suspected.set(keyHash, this.#suspected.get(keyHash) ?? id);
  }

  /** As `settle` for all, between two runs. With `reload`, another process may have held keys meanwhile. */
  settleAll({ reload = false }: { reload?: boolean } = {}): void {
    if (!this.#store) return;
    for (const keyHash of this.#unstored.keys()) this.suspect(keyHash);
    this.#unstored.clear();
    if (reload) [this.#isLoaded, this.#loading] = [false, undefined];
  }

  async #ask(keyHash: string, place: number, record: ElementRecord | undefined): Promise<boolean> {
    await (this.#loading ??= this.#load());
    if (!this.#suspected.has(keyHash)) return false;
    const firstId = this.#suspected.get(keyHash);
    const byKey = { keyHashes: [keyHash] };
    // Taken out first, so that a failure which is stored during the read puts it back.
    this.#suspected.delete(keyHash);
    try {
      // A queue finds an id at once, but may have to go through all that it holds for a key.
      for (const query of firstId === undefined ? [byKey] : [{ ...byKey, ids: [firstId] }, byKey]) {
        for await (const failure of this.#store!.read(query)) {
          if (failure.keyHash !== keyHash) continue;
          this.suspect(keyHash, failure.id);
          if (failure.keyPlace! < place) return !isOwn(failure, record);
        }
      }
    } catch (error) {
      this.suspect(keyHash);
      throw error;
    }
    return false;
  }

  async #load(): Promise<void> {
    try {
      for await (const { id, keyHash, keyPlace } of this.#store!.read()) {
        if (keyHash !== null) this.suspect(keyHash, id);
        this.#lastPlace = Math.max(this.#lastPlace, keyPlace ?? 0);
      }
      this.#isLoaded = true;
    } catch (error) {
      this.#loading = undefined;
      throw error;
    }
  }
}

function isOwn({ pipelineStep, recordId }: Holder, record: ElementRecord | undefined): boolean {
  return pipelineStep !== HELD_STEP && typeof recordId === "string" && recordId === record?.id?.toString();
}
