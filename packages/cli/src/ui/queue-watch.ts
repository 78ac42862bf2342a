import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { answersOf } from "@spillway/core";
import type { OpenTarget } from "../target/target.ts";
import type { QueueState } from "./api.ts";
import { toProblem } from "./problem.ts";

/** How long a caller waits for news before it takes what is known. */
const WAIT_MS = 250;
const PATIENCE_MS = 3000;
/** A queue that is scanned for its revision gets this many times as long to rest. */
const REST_FACTOR = 2;

/** What a Redis group's queue has besides. */
interface Requeuing {
  requeued?(): Promise<QueueState["requeued"]>;
}

/** Follows whether a queue has changed, and whether it answers at all. It asks only when it is asked. */
export class QueueWatch {
  readonly #opened: OpenTarget;
  #known: Omit<QueueState, "silence"> = { revision: 0, problem: null, requeued: null };
  #revision: string | undefined;
  #question: { readonly askedAt: number; readonly answered: Promise<void> } | undefined;
  #restUntil = 0;
  readonly #seenFiles = new Set<string>();

  constructor(opened: OpenTarget) {
    this.#opened = opened;
  }

  get revision(): number {
    return this.#known.revision;
  }

  async state(): Promise<QueueState> {
    if (!this.#question && performance.now() >= this.#restUntil) {
      const answered = this.#ask().finally(() => (this.#question = undefined));
      this.#question = { askedAt: performance.now(), answered };
      await Promise.race([answered, setTimeout(WAIT_MS, undefined, { ref: false })]);
    }
    const waited = this.#question ? performance.now() - this.#question.askedAt : 0;
    return { ...this.#known, silence: waited < PATIENCE_MS ? 0 : Math.floor(waited / 1000) };
  }

  /** Throws if the queue's file has gone, which would look like an empty queue. A new job has none yet. */
  check(): void {
    this.#opened.check();
    for (const file of this.#opened.queue.files ?? []) {
      if (existsSync(file)) this.#seenFiles.add(file);
      else if (this.#seenFiles.has(file)) {
        throw new Error(`The queue's file ${file} has gone. Put it back, or start the page again.`);
      }
    }
  }

  /** For a change that was made here, which the next answers must show. */
  noteChange(): void {
    this.#known = { ...this.#known, revision: this.#known.revision + 1 };
    this.#restUntil = 0;
  }

  async #ask(): Promise<void> {
    const { queue, name } = this.#opened;
    const started = performance.now();
    try {
      this.check();
      const [revision, requeued = null] = await Promise.all([
        answersOf(queue).revision(),
        (queue as Requeuing).requeued?.(),
      ]);
      // After a problem the page asks for everything again, since its questions may have failed too.
      const changed = revision !== this.#revision || this.#known.problem !== null;
      this.#known = { revision: this.#known.revision + Number(changed), problem: null, requeued };
      this.#revision = revision;
      const took = performance.now() - started;
      this.#restUntil = performance.now() + Math.min(REST_FACTOR * took, PATIENCE_MS);
    } catch (error) {
      this.#known = { ...this.#known, problem: toProblem(error, name).message };
    }
  }
}
