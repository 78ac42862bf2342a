import { FIRST_READ_COUNT, nextReadCount } from "../client/batches.ts";
import { type Delivery, sizeOf } from "./delivery.ts";

/** A batch should take about this long. More would keep work from idle peers, and make more suspects of a crash. */
const BATCH_MS = 200;

/** How many entries to ask for, by the speed of the steps and the size of the entries. */
export class ReadSize {
  count: number;
  readonly #isFixed: boolean;

  constructor(batchSize: number | undefined) {
    this.count = batchSize ?? FIRST_READ_COUNT;
    this.#isFixed = batchSize !== undefined;
  }

  note(batch: readonly Delivery[], tookMs: number): void {
    if (this.#isFixed) return;
    const bytes = batch.reduce((sum, delivery) => sum + sizeOf(delivery), 0);
    const inTime = Math.ceil((batch.length * BATCH_MS) / (tookMs + 1));
    this.count = Math.min(nextReadCount(batch.length, bytes), inTime);
  }
}
