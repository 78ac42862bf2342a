import { type Delivery, STREAMS } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { Holdings } from "./holdings.ts";
import type { Settings } from "./options.ts";
import { ReadSize } from "./read-size.ts";

/** Few, so that every consumer shares in a recovery. */
const MAX_CLAIM_COUNT = 100;

/** Brings entries in, one batch ahead of the steps. */
export class Intake {
  /** Entries that must run alone. */
  suspects: Delivery[] = [];
  reclaimed = 0;
  protected readonly group: Group;
  protected readonly holdings: Holdings;
  protected readonly settings: Settings;
  protected ready: Delivery[] = [];
  protected readonly size: ReadSize;
  #fetching: Promise<void> | undefined;
  #broken: { readonly error: unknown } | undefined;
  protected hasCaughtUp = false;
  #claimAt = 0;

  constructor(group: Group, holdings: Holdings, settings: Settings) {
    this.group = group;
    this.holdings = holdings;
    this.settings = settings;
    this.size = new ReadSize(settings.batchSize);
  }

  /**
   * Batches to run together. Where there are suspects, it ends at the time `until` or once nothing is new. With
   * `stopWhenDrained` it ends once nothing is new.
   */
  async *batches(stop: AbortSignal, until: number): AsyncGenerator<Delivery[], void> {
    while (!stop.aborted) {
      if (this.#broken) throw this.#broken.error;
      const isIdle = this.hasCaughtUp && this.ready.length === 0;
      if (isIdle && this.settings.stopWhenDrained) return;
      if (this.isOver(isIdle || performance.now() >= until)) return;
      if (this.ready.length === 0) {
        await this.#fetch();
        continue;
      }
      const batch = this.ready;
      this.ready = [];
      void this.#fetch();
      const startedAt = performance.now();
      yield batch;
      this.size.note(batch, performance.now() - startedAt);
    }
  }

  /** Lines up again all that is held. Call it when nothing is running: what is held has then not begun. */
  rewind(): void {
    const held = this.holdings.all.filter(({ state }) => state === "held");
    this.ready = held.filter(({ isSuspect }) => !isSuspect);
    this.suspects = held.filter(({ isSuspect }) => isSuspect);
    this.hasCaughtUp = false;
  }

  /** Resolves when no read is under way. */
  async settled(): Promise<void> {
    await this.#fetching;
  }

  /** Has the next fetch look for entries to reclaim. */
  claimSoon(): void {
    this.#claimAt = 0;
  }

  /** Whether the run must end here, so that other entries get their turn. */
  protected isOver(hasHadItsTurn: boolean): boolean {
    return hasHadItsTurn && this.suspects.length > 0;
  }

  #fetch(): Promise<void> {
    return (this.#fetching ??= this.fetchMore()
      .catch((error: unknown) => void (this.#broken = { error }))
      .finally(() => (this.#fetching = undefined)));
  }

  protected async fetchMore(): Promise<void> {
    const isDue = this.suspects.length === 0 && performance.now() >= this.#claimAt;
    // More may have been handed back, and those come before anything new.
    if (isDue && (await this.#claim()).some(({ isSuspect }) => !isSuspect)) {
      this.hasCaughtUp = false;
      return;
    }
    const hasWork = this.suspects.length + this.ready.length > 0;
    const read = await this.group.read(this.size.count, !hasWork && !this.settings.stopWhenDrained);
    this.hasCaughtUp = read.length === 0 && this.ready.length === 0;
    this.#admit(read);
  }

  async #claim(): Promise<Delivery[]> {
    const heldIds = STREAMS.map((stream) => this.holdings.idsIn(stream));
    const claimed = await this.group.claim(Math.min(this.size.count, MAX_CLAIM_COUNT), heldIds);
    this.#claimAt = claimed.length > 0 ? 0 : performance.now() + Math.min(this.settings.leaseMs / 2, 1000);
    this.reclaimed += claimed.length;
    this.#admit(claimed);
    return claimed;
  }

  #admit(deliveries: readonly Delivery[]): void {
    this.holdings.add(deliveries);
    for (const delivery of deliveries) (delivery.isSuspect ? this.suspects : this.ready).push(delivery);
  }
}
