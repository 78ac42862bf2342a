import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { record } from "../recorded.ts";
import { jobFiles } from "./work.ts";

export const BUFFER: { readonly highWaterMark: number } = { highWaterMark: 256 * 1024 };

/** What a loop by hand does with each record. It syncs only at the end, and cannot resume. */
export class ByHand<T> {
  readonly #outputs = createWriteStream(jobFiles().outputs, { ...BUFFER, flush: true });
  readonly #failures = createWriteStream(jobFiles().failures, { ...BUFFER, flush: true });
  readonly #step: (element: T) => unknown;

  constructor(step: (element: T) => unknown) {
    this.#step = step;
  }

  /** False if the caller should wait for `drained`. */
  take(element: T): boolean {
    try {
      return this.#outputs.write(`${JSON.stringify(this.#step(element))}\n`);
    } catch (error) {
      this.#failures.write(`${JSON.stringify(record("Price", element, error))}\n`);
      return true;
    }
  }

  async drained(): Promise<void> {
    if (this.#outputs.writableNeedDrain) await once(this.#outputs, "drain");
  }

  async close(): Promise<void> {
    await Promise.all([once(this.#outputs.end(), "close"), once(this.#failures.end(), "close")]);
  }
}
