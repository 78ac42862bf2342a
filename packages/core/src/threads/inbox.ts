import { DELIVERY_STEP } from "../engine/reserved-steps.ts";
import type { Source } from "../engine/source.ts";
import type { SessionRecord } from "../session/session.ts";
import type { FromThread, Order } from "./messages.ts";
import { unpackError } from "./packing.ts";
import type { ThreadHost } from "./seam.ts";

/** A thread's orders, as the source of its session. It asks for the next as it begins one. */
export class Inbox {
  /** How many records of each order that has begun have no results yet. */
  readonly unfinished: number[] = [];
  readonly #host: ThreadHost;
  readonly #source: Source<unknown>;
  readonly #orders: Order[] = [];
  #last: { readonly records: number; readonly busyMs: number } | undefined;
  #wake: (() => void) | undefined;

  constructor(host: ThreadHost, source: Source<unknown>) {
    this.#host = host;
    this.#source = source;
  }

  add(order: Order): void {
    this.#orders.push(order);
    this.#wake?.();
  }

  ask(): void {
    this.#host.post({ type: "ask", last: this.#last } satisfies FromThread);
  }

  /** The records of each order, up to one that `isLast`. */
  async *batches({
    signal,
  }: {
    readonly signal?: AbortSignal;
  } = {}): AsyncGenerator<readonly SessionRecord[], void> {
    signal?.addEventListener("abort", () => this.#wake?.());
    for (let isLast = false; !isLast; ) {
      if (this.#orders.length === 0 && !signal?.aborted) await this.#wait();
      if (signal?.aborted) return;
      const order = this.#orders.shift()!;
      const records = order.slices.reduce((sum, { start, end }) => sum + end - start, 0);
      const began = performance.now();
      if (records > 0) this.unfinished.push(records);
      this.ask();
      yield* this.#recordsOf(order);
      this.#last = { records, busyMs: performance.now() - began };
      isLast = order.isLast === true;
    }
  }

  async #wait(): Promise<void> {
    this.#host.expect(true);
    await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#wake = undefined;
    this.#host.expect(false);
  }

  *#recordsOf({ slices, setAside }: Order): Generator<readonly SessionRecord[], void> {
    const fail = setAside && { ...setAside, step: DELIVERY_STEP, error: unpackError(setAside.error) };
    for (const { data, start, end } of slices) {
      for (const batch of this.#source.recordsOf!(data, start, end)) {
        yield fail ? batch.map((record) => Object.assign(record, { fail })) : batch;
      }
    }
  }
}
