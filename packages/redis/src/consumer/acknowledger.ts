import { batchesOf } from "../client/batches.ts";
import type { CommitBatch } from "./commit-batch.ts";
import { type Delivery, sizeOf } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { Headroom } from "./headroom.ts";
import type { Holdings } from "./holdings.ts";
import { commitScript } from "./scripts/commit.ts";
import { returnScript } from "./scripts/return.ts";
import type { Status } from "./status.ts";

/** Ends deliveries in Redis: commits them or lets them go, and counts both. */
export class Acknowledger {
  readonly counts = { elements: 0, outputs: 0, failures: 0, lost: 0 };
  readonly #group: Group;
  readonly #holdings: Holdings;
  readonly #headroom: Headroom;
  readonly #status: Status;
  readonly #isKeyed: boolean;
  #commits = 0;
  #previous: Promise<unknown> = Promise.resolve();

  constructor(group: Group, holdings: Holdings, headroom: Headroom, status: Status, isKeyed: boolean) {
    this.#isKeyed = isKeyed;
    this.#group = group;
    this.#holdings = holdings;
    this.#headroom = headroom;
    this.#status = status;
  }

  async commit(batches: readonly CommitBatch[]): Promise<void> {
    for (const batch of batches) {
      // One at a time, since Redis remembers only the last commit for a repeat.
      const sending = this.#previous.then(() => this.#send(batch));
      this.#previous = sending.catch(() => {});
      await sending;
    }
  }

  /** Makes requeued failures dead letters again, unchanged. */
  async giveBack(deliveries: readonly Delivery[], reason: string): Promise<void> {
    let count = 0;
    for (const batch of batchesOf(deliveries, sizeOf)) {
      for (const delivery of batch) delivery.state = "committing";
      count += await this.#group.run(
        "return failures to",
        returnScript,
        batch.map(({ id }) => id),
      );
      this.#holdings.release(batch);
    }
    if (count > 0) {
      this.#status.report(
        new Error(`Returned ${count} of the requeued failures to the dead letters. ${reason}`),
      );
    }
  }

  /** Forgets entries that we no longer own. */
  drop(deliveries: readonly Delivery[]): void {
    this.#holdings.release(deliveries);
    this.counts.lost += deliveries.length;
  }

  reportLost(count: number): void {
    this.#status.report(
      new Error(
        `This consumer no longer owns ${count} ${count === 1 ? "entry" : "entries"} that it had read, and discards what it made of them. If a step blocks the event loop, raise leaseMs above that time.`,
      ),
    );
  }

  async #send(batch: CommitBatch): Promise<void> {
    for (const delivery of batch.deliveries) delivery.state = "committing";
    let wasFull = false;
    const whenFull = (): boolean => (wasFull = this.#headroom.allows(batch));
    const args = batch.arguments(++this.#commits, this.#isKeyed);
    const reply = await this.#group.run("commit entries of", commitScript, args, { whenFull });
    const lost = new Set(JSON.parse(reply) as number[]);
    this.#holdings.release(batch.deliveries);
    const { elements, outputs, failures } = batch.count(lost);
    this.counts.elements += elements;
    this.counts.outputs += outputs;
    this.counts.failures += failures;
    this.counts.lost += lost.size;
    if (lost.size > 0) this.reportLost(lost.size);
    await this.#headroom.note(batch, wasFull);
  }
}
