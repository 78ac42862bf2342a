import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { HELD_STEP, OUTPUT_STEP } from "../engine/reserved-steps.ts";
import type { Failure } from "../failure/failure.ts";

const KEYS_PER_READ = 1000;
const IDS_PER_READ = 256;

export const BEHIND_REASON = "An earlier failure with the same key remains. Replay or purge that one first.";

interface Link {
  readonly id: string;
  readonly place: number;
  readonly isHeld: boolean;
  readonly runKey: string;
}

/** Orders the selected failures that have a key: each key's from its first on, with those that are held behind them. */
export class Chains {
  readonly #queue: Pick<DeadLetterQueue, "read">;
  /** By key, the ids that were selected. */
  readonly #selected = new Map<string, Set<string>>();
  readonly #links: Link[] = [];
  readonly #behind = new Set<string>();
  readonly #stopped = new Set<string | null>();

  constructor(queue: Pick<DeadLetterQueue, "read">) {
    this.#queue = queue;
  }

  select({ keyHash, id }: Failure): void {
    if (!this.#selected.get(keyHash!)?.add(id)) this.#selected.set(keyHash!, new Set([id]));
  }

  /** Finds what runs. Gives those, and how many of them were not selected themselves. */
  async link(
    runKeyOf: (failure: Failure) => string,
    takesHeld: boolean,
  ): Promise<{ links: readonly Link[]; added: number }> {
    const keys = [...this.#selected.keys()];
    let added = 0;
    for (let at = 0; at < keys.length; at += KEYS_PER_READ) {
      const lines = new Map(keys.slice(at, at + KEYS_PER_READ).map((key) => [key, [] as Link[]]));
      for await (const failure of this.#queue.read({ keyHashes: [...lines.keys()] })) {
        const { id, keyHash, keyPlace, pipelineStep } = failure;
        lines
          .get(keyHash!)
          ?.push({ id, place: keyPlace ?? 0, isHeld: pipelineStep === HELD_STEP, runKey: runKeyOf(failure) });
      }
      for (const [key, line] of lines) {
        const selected = this.#selected.get(key)!;
        for (const [index, link] of line.sort(byPlace).entries()) {
          const wasSelected = selected.delete(link.id);
          if (!wasSelected && !(takesHeld && link.isHeld && index > 0)) break;
          if (!wasSelected) added++;
          this.#links.push(link);
        }
        for (const id of selected) this.#behind.add(id);
      }
    }
    this.#selected.clear();
    return { links: this.#links.sort(byPlace), added };
  }

  /** Whether a failure must stay, since one before it does. */
  isBehind({ id, keyHash }: Failure): boolean {
    return this.#behind.has(id) || this.#stopped.has(keyHash);
  }

  /** Says that a failure stays, and with it the rest of its key's. */
  stopAt({ id, keyHash }: Failure): void {
    if (keyHash !== null && !this.#behind.has(id)) this.#stopped.add(keyHash);
  }

  /** The failures that `link` found, in order. */
  async *failures(): AsyncGenerator<Failure, void> {
    for (let at = 0; at < this.#links.length; at += IDS_PER_READ) {
      const ids = this.#links.slice(at, at + IDS_PER_READ).map(({ id }) => id);
      const found = new Map<string, Failure>();
      for await (const failure of this.#queue.read({ ids })) found.set(failure.id, failure);
      for (const id of ids) if (found.has(id)) yield found.get(id)!;
    }
  }
}

const byPlace = (a: Link, b: Link): number => a.place - b.place;

/** Whether newer data than a replayed failure's may have been stored. None has while its key was held. */
export function mayBeOvertaken({ keyHash, pipelineStep }: Failure): boolean {
  // Its successors were not held until the sink had refused it.
  return keyHash === null || pipelineStep === OUTPUT_STEP;
}
