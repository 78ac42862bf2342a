import { errorMessage } from "@spillway/core/adapter";
import type { ConsumeProgress, Settings } from "./options.ts";

type Standing = Pick<ConsumeProgress, "state" | "reason">;
type Figures = Omit<ConsumeProgress, keyof Standing>;

const RUNNING: Standing = { state: "running", reason: undefined };

/** What a consumer tells its user: its state, its progress, and the trouble that it rides out. */
export class Status {
  readonly #settings: Settings;
  readonly #figures: () => Figures;
  /** What keeps it from running, by whatever noticed. The earliest is shown. */
  readonly #obstacles = new Map<object, Standing>();

  constructor(settings: Settings, figures: () => Figures) {
    this.#settings = settings;
    this.#figures = figures;
  }

  get isRunning(): boolean {
    return this.#obstacles.size === 0;
  }

  report(error: Error): void {
    const { onError = ({ message }) => warn(message) } = this.#settings;
    void callSafely("onError", () => onError(error));
  }

  /** Reports the error of a store, which is waited for until `goOn`. */
  waitFor(cause: object, error: Error): void {
    this.report(error);
    this.halt(cause, "waiting", error.message);
  }

  halt(cause: object, state: Standing["state"], reason: string): void {
    this.#change(() => this.#obstacles.set(cause, { state, reason }));
  }

  goOn(cause: object): void {
    if (this.#obstacles.has(cause)) this.#change(() => this.#obstacles.delete(cause));
  }

  show(): void {
    const { onProgress } = this.#settings;
    if (onProgress)
      void callSafely("onProgress", () => onProgress({ ...this.#figures(), ...this.#standing }));
  }

  get #standing(): Standing {
    return this.#obstacles.values().next().value ?? RUNNING;
  }

  #change(change: () => unknown): void {
    const before = this.#standing.state;
    change();
    if (this.#standing.state !== before) this.show();
  }
}

/** A callback that throws or rejects must not end the consumer. */
async function callSafely(name: string, callback: () => unknown): Promise<void> {
  try {
    await callback();
  } catch (error) {
    warn(`${name} threw: ${errorMessage(error)}`);
  }
}

function warn(message: string): void {
  process.emitWarning(message, { code: "SPILLWAY_CONSUMER" });
}
