import type { Delivery, StreamNumber } from "./delivery.ts";

/** Every entry that this consumer has read and not yet committed, dropped or handed back. */
export class Holdings {
  #held: readonly Delivery[] = [];

  /** In the order of their arrival. */
  get all(): readonly Delivery[] {
    return this.#held;
  }

  add(deliveries: readonly Delivery[]): void {
    this.#held = this.#held.concat(deliveries);
  }

  release(deliveries: readonly Delivery[]): void {
    for (const delivery of deliveries) delivery.state = "released";
    this.#held = this.#held.filter(({ state }) => state !== "released");
  }

  lastIdIn(stream: StreamNumber): string | undefined {
    return this.#held.findLast((delivery) => delivery.stream === stream)?.id;
  }

  idsIn(stream: StreamNumber): string[] {
    return this.#held.filter((delivery) => delivery.stream === stream).map(({ id }) => id);
  }
}
