import type { FailureQuery } from "@spillway/core";
import type { FailureFacts, KeyStore } from "@spillway/core/internal";
import { batchesOf } from "../../client/batches.ts";
import { LetterIndex } from "../../dead-letters/letter-index.ts";
import { REPLAY, SOURCE, type StreamNumber } from "../delivery.ts";
import type { Group } from "../group.ts";
import { areDeadScript, requeuedKeysScript } from "./scripts.ts";

type Keyed = Pick<FailureFacts, "id" | "keyHash" | "keyPlace">;

/** The first dead letter of each key. */
type Firsts = Map<string, Keyed>;

/**
 * Tells core which keys are held. It remembers each key's first dead letter, and only checks that this is still there:
 * a key gains dead letters through the active consumer alone, or in place of one that it had.
 */
export class HeldKeyStore implements KeyStore {
  readonly #group: Group;
  #firsts: Firsts = new Map();
  /** Those of a survey that is under way. */
  #nextFirsts: Firsts | undefined;
  /** Keys with failures in the replay stream. They hold new entries back, and not one another. */
  #requeued = new Set<string>();
  #lastPlace = 0;
  #stream: StreamNumber = SOURCE;
  #surveying: Promise<unknown> = Promise.resolve();
  #nextSurvey: Promise<void> | undefined;
  #nextCheck: { readonly ids: string[]; readonly dead: Promise<Set<string>> } | undefined;

  constructor(group: Group) {
    this.#group = group;
  }

  /** Says which stream's entries are about to run. None of the other's is in flight. */
  runs(stream: StreamNumber): void {
    this.#stream = stream;
    if (stream === REPLAY) this.#requeued.clear();
  }

  /** Takes dead letters that this consumer has stored. */
  note(failures: readonly Keyed[]): void {
    for (const failure of failures) {
      keepFirst(this.#firsts, failure);
      if (this.#nextFirsts) keepFirst(this.#nextFirsts, failure);
    }
  }

  async *read(query?: FailureQuery): AsyncGenerator<Omit<Keyed, "id">, void> {
    if (!query?.keyHashes) {
      await this.#survey();
      yield { keyHash: null, keyPlace: this.#lastPlace };
    }
    for (const keyHash of query?.keyHashes ?? new Set([...this.#firsts.keys(), ...this.#requeued])) {
      const known = query?.keyHashes && !this.#requeued.has(keyHash) && this.#firsts.get(keyHash);
      if (known && !(await this.#isDead(known.id))) await this.#survey();
      if (this.#requeued.has(keyHash)) yield { keyHash, keyPlace: 0 };
      else if (this.#firsts.has(keyHash)) yield this.#firsts.get(keyHash)!;
    }
  }

  /** Questions that come together share one call. */
  async #isDead(id: string): Promise<boolean> {
    if (!this.#nextCheck) {
      const ids: string[] = [];
      const dead = new Promise((resolve) => setImmediate(resolve)).then(() => {
        this.#nextCheck = undefined;
        return this.#deadAmong(ids);
      });
      this.#nextCheck = { ids, dead };
    }
    this.#nextCheck.ids.push(id);
    return (await this.#nextCheck.dead).has(id);
  }

  async #deadAmong(ids: readonly string[]): Promise<Set<string>> {
    const dead = new Set<string>();
    for (const batch of batchesOf(ids, (id) => id.length)) {
      const answers = await this.#group.run("look up keys of", areDeadScript, batch);
      for (const [at, id] of batch.entries()) if (answers[at]) dead.add(id);
    }
    return dead;
  }

  /** Resolves after a survey that begins from now on. */
  #survey(): Promise<void> {
    if (!this.#nextSurvey) {
      this.#nextSurvey = this.#surveying.then(() => {
        this.#nextSurvey = undefined;
        return this.#surveyNow();
      });
      this.#surveying = this.#nextSurvey.catch(() => {});
    }
    return this.#nextSurvey;
  }

  /** The dead letters come first, since a requeue meanwhile moves them to where this has yet to look. */
  async #surveyNow(): Promise<void> {
    const firsts: Firsts = (this.#nextFirsts = new Map());
    await this.#group.onDeadLetters(async (store) => {
      for await (const lines of new LetterIndex(store).entriesToTheEnd()) {
        for (const line of lines) {
          if (line.keyHash === null) continue;
          keepFirst(firsts, line);
          this.#lastPlace = Math.max(this.#lastPlace, line.keyPlace ?? 0);
        }
      }
    });
    const requeued = new Set<string>();
    for (let bound = "-"; ; ) {
      const [last, ...found] = await this.#group.run("look up keys of", requeuedKeysScript, [bound]);
      if (last === undefined) break;
      for (let at = 0; at < found.length; at += 2) {
        if (this.#stream === SOURCE) requeued.add(found[at]!);
        this.#lastPlace = Math.max(this.#lastPlace, Number(found[at + 1]));
      }
      bound = `(${last}`;
    }
    [this.#firsts, this.#requeued, this.#nextFirsts] = [firsts, requeued, undefined];
  }
}

function keepFirst(firsts: Firsts, failure: Keyed): void {
  const { keyHash, keyPlace } = failure;
  if (keyHash === null) return;
  const first = firsts.get(keyHash);
  if (!first || (keyPlace ?? 0) <= (first.keyPlace ?? 0))
    firsts.set(keyHash, { id: failure.id, keyHash, keyPlace });
}
