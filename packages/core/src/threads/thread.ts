import type { Refusal } from "../engine/sink.ts";
import type { Briefing, FromThread, Order, PlacedFailure, ToThread } from "./messages.ts";
import { packRefusal, unpackError } from "./packing.ts";
import type { StartedThread, Threads } from "./seam.ts";

/** What a thread says unasked, and its death. */
export type ThreadEvent =
  Exclude<FromThread, { type: "refused" | "closed" }> | { readonly type: "died"; readonly cause: unknown };

/** One thread, as the main thread talks to it. */
export class Thread {
  /** The id of its last piece that has been committed. */
  committed = 0;
  readonly #started: StartedThread;
  readonly #questions: ((failures: readonly PlacedFailure[] | undefined) => void)[] = [];
  #hasLayout = false;
  #isGone = false;
  #onClosed: ((problem: { readonly error: unknown } | undefined) => void) | undefined;

  constructor(threads: Threads, briefing: Briefing, listener: (event: ThreadEvent) => void) {
    this.#started = threads.start();
    this.#started.listen((received) => {
      const message = received as FromThread;
      if (message.type === "refused") this.#questions.shift()!(message.failures);
      else if (message.type !== "closed") listener(message);
      else this.#onClosed!(message.error && { error: unpackError(message.error) });
    });
    void this.#started.ended.then((cause) => {
      this.#isGone = true;
      for (const answer of this.#questions.splice(0)) answer(undefined);
      if (this.#onClosed) this.#onClosed({ error: cause });
      else listener({ type: "died", cause });
    });
    this.post({ type: "brief", briefing });
  }

  post(message: ToThread): void {
    this.#started.post(message);
  }

  /** `layout` is that of the outputs, if it is settled. */
  order(order: Order, layout: unknown): void {
    if (layout !== undefined && !this.#hasLayout) this.post({ type: "layout", layout });
    this.#hasLayout ||= layout !== undefined;
    this.post({ type: "order", order, committed: this.committed });
  }

  /** The failures that outputs of one of its pieces become, or nothing if the thread is gone. */
  refuse(piece: number, refusals: readonly Refusal[]): Promise<readonly PlacedFailure[] | undefined> {
    if (this.#isGone) return Promise.resolve(undefined);
    this.post({ type: "refuse", piece, refusals: refusals.map(packRefusal) });
    return new Promise((resolve) => this.#questions.push(resolve));
  }

  /** Has it tear its steps down, and ends it. Rejects if that fails. */
  async close(): Promise<void> {
    if (this.#isGone) return;
    this.post({ type: "close" });
    const problem = await new Promise<{ readonly error: unknown } | undefined>(
      (resolve) => (this.#onClosed = resolve),
    );
    this.#started.terminate();
    if (problem) throw problem.error;
  }
}
