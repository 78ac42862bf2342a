import { type Delivery, REPLAY, SOURCE, STREAMS, type StreamNumber } from "../delivery.ts";
import type { Group } from "../group.ts";
import type { Holdings } from "../holdings.ts";
import { Intake } from "../intake.ts";
import type { Settings } from "../options.ts";
import { orderedReadScript } from "./scripts.ts";

/**
 * Brings entries in for the active consumer of a keyed pipeline, in an order that nothing disturbs. One run takes only
 * entries of one kind: of one stream, and either all suspects or none.
 */
export class OrderedIntake extends Intake {
  /** That of the entries which are lined up. */
  stream: StreamNumber = SOURCE;
  readonly #onReplaced: () => void;
  /** Whether entries are held, or yet to be read, that must wait for the next run. */
  #isRunComplete = false;

  /** `onReplaced` is called when a read finds that this consumer is not the active one. */
  constructor(group: Group, holdings: Holdings, settings: Settings, onReplaced: () => void) {
    super(group, holdings, settings);
    this.#onReplaced = onReplaced;
  }

  override rewind(): void {
    const held = this.holdings.all.filter(({ state }) => state === "held");
    [this.ready, this.suspects, this.hasCaughtUp, this.#isRunComplete] = [[], [], false, false];
    this.stream = held[0]?.stream ?? SOURCE;
    this.#lineUp(held);
  }

  protected override isOver(): boolean {
    return this.#isRunComplete && this.ready.length === 0;
  }

  protected override async fetchMore(): Promise<void> {
    if (this.#isRunComplete) return;
    const after = STREAMS.map((stream) => this.holdings.lastIdIn(stream) ?? "0-0");
    const args = [this.size.count, ...after, this.stream === REPLAY ? "requeued" : ""];
    const reply = await this.group.rejoining(() =>
      this.group.run("read", orderedReadScript, args, { on: this.group.reader }),
    );
    if (!reply) {
      this.#isRunComplete = true;
      return this.#onReplaced();
    }
    const [claimed, stream = SOURCE, entries = [], ends] = reply;
    const deliveries = this.group
      .ofClaimed(claimed)
      .concat(this.group.ofNew(stream as StreamNumber, entries));
    this.reclaimed += claimed.length;
    this.holdings.add(deliveries);
    this.#lineUp(deliveries);
    this.hasCaughtUp = deliveries.length === 0;
    if (deliveries.length > 0) return;
    if (!ends) this.#isRunComplete = true;
    else if (this.ready.length === 0 && !this.settings.stopWhenDrained) await this.group.waitForEntries(ends);
  }

  #lineUp(deliveries: readonly Delivery[]): void {
    for (const delivery of deliveries) {
      if (delivery.stream !== this.stream || (this.suspects.length > 0 && !delivery.isSuspect)) {
        this.#isRunComplete = true;
        return;
      }
      (delivery.isSuspect ? this.suspects : this.ready).push(delivery);
      this.#isRunComplete = delivery.isSuspect;
    }
  }
}
