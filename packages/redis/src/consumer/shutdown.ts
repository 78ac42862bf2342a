import { Abandoned } from "../client/persist.ts";

/** How long finished work has to be stored once the steps have been aborted. */
const LAST_STORE_MS = 1000;

/** The stages of a consumer's stop, each of which waits for less than the one before. */
export class Shutdown {
  readonly #stop = new AbortController();
  readonly #abort = new AbortController();
  readonly #deadline = new AbortController();
  readonly #graceMs: number;
  readonly #timers: NodeJS.Timeout[] = [];
  /** Nothing more is begun. */
  readonly stop: AbortSignal = this.#stop.signal;
  /** Steps in flight are aborted. */
  readonly abort: AbortSignal = this.#abort.signal;
  /** Sinks and Redis are no longer waited for. */
  readonly deadline: AbortSignal = this.#deadline.signal;

  constructor(graceMs: number) {
    this.#graceMs = graceMs;
  }

  /** A later call with a shorter grace period cuts the first one short. */
  begin(graceMs: number = this.#graceMs): void {
    this.after(graceMs, () => this.#abort.abort(new Abandoned()));
    this.after(graceMs + LAST_STORE_MS, () => this.#deadline.abort(new Abandoned()));
    this.#stop.abort(new Abandoned());
  }

  /** Calls back in `ms`, unless the consumer has ended by then. */
  after(ms: number, callback: () => void): void {
    this.#timers.push(setTimeout(callback, ms));
  }

  end(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }
}
