import type { Session } from "@spillway/core/adapter";
import { MAX_BATCH_ITEMS } from "../client/batches.ts";
import { StoredOrigins } from "../dead-letters/letters.ts";
import { unlessAborted, wait } from "../wait.ts";
import { Acknowledger } from "./acknowledger.ts";
import type { Group } from "./group.ts";
import { Headroom } from "./headroom.ts";
import { Holdings } from "./holdings.ts";
import { Intake } from "./intake.ts";
import { KeyOrder } from "./keyed/key-order.ts";
import { OrderedIntake } from "./keyed/ordered-intake.ts";
import { Leases } from "./leases.ts";
import type { ConsumeStats, Settings } from "./options.ts";
import type { Receipts } from "./receipts.ts";
import { type EntryRecord, Records, type Unrunnable } from "./records.ts";
import { ResultStore } from "./result-store.ts";
import type { Shutdown } from "./shutdown.ts";
import type { Status } from "./status.ts";
import { Suspects } from "./suspects.ts";

/** How long suspects are run before new entries get a turn of the same length. */
const RECOVERY_MS = 250;
const DRAIN_POLL_MS = 25;

/** Runs a group's entries through a session: new ones together, and suspects one at a time. */
export class Worker<Out> {
  readonly headroom: Headroom;
  /** Only for a pipeline with keys. */
  readonly keys: KeyOrder | undefined;
  readonly #session: Session<Out>;
  readonly #settings: Settings<Out>;
  readonly #group: Group;
  readonly #shutdown: Shutdown;
  readonly #status: Status;
  readonly #holdings = new Holdings();
  readonly #intake: Intake;
  readonly #leases: Leases;
  readonly #records: Records;
  readonly #acknowledger: Acknowledger;
  readonly #results: ResultStore<Out>;
  readonly #suspects: Suspects<Out>;
  /** Ends the current run once its elements in flight have finished. */
  #interrupt = new AbortController();
  #lastCounts = "";

  constructor(
    session: Session<Out>,
    settings: Settings<Out>,
    group: Group,
    shutdown: Shutdown,
    status: Status,
  ) {
    this.#session = session;
    this.#settings = settings;
    this.#group = group;
    this.#shutdown = shutdown;
    this.#status = status;
    this.headroom = new Headroom(group, settings);
    const keys = (this.keys = session.isKeyed ? new KeyOrder(session, settings, group, status) : undefined);
    this.#intake = keys
      ? new OrderedIntake(group, this.#holdings, settings, () => {
          keys.isActive = false;
          this.#interrupt.abort();
        })
      : new Intake(group, this.#holdings, settings);
    this.#leases = new Leases(group, this.#holdings, settings.leaseMs, () => this.#interrupt.abort());
    this.#records = new Records(session, settings, new StoredOrigins((key) => group.storedOrigin(key)));
    this.#acknowledger = new Acknowledger(group, this.#holdings, this.headroom, status, session.isKeyed);
    this.#results = new ResultStore(session, settings, {
      group,
      acknowledger: this.#acknowledger,
      shutdown,
      status,
      keys,
      onUnstorable: () => this.#interrupt.abort(),
    });
    this.#suspects = new Suspects(session, settings, {
      group,
      leases: this.#leases,
      records: this.#records,
      results: this.#results,
      acknowledger: this.#acknowledger,
      shutdown,
    });
    shutdown.stop.addEventListener("abort", () => this.#interrupt.abort());
  }

  get stats(): ConsumeStats {
    return { ...this.#session.stats, ...this.#acknowledger.counts, reclaimed: this.#intake.reclaimed };
  }

  get receipts(): Receipts<Out> | undefined {
    return this.#results.receipts;
  }

  /** Whether it has nothing to do, or anything has been counted since the last call. */
  hasMoved(): boolean {
    const before = this.#lastCounts;
    this.#lastCounts = JSON.stringify(this.stats);
    return this.#holdings.all.length === 0 || this.#lastCounts !== before;
  }

  /** Resolves once stopped or drained. */
  async run(): Promise<void> {
    const { stop } = this.#shutdown;
    let recoveryMs = 0;
    while (!stop.aborted) {
      try {
        if (this.keys && !(await this.#isActive(this.keys))) {
          if (await this.#isDrained()) return;
          continue;
        }
        await this.#runTogether(performance.now() + recoveryMs);
        if (stop.aborted || (await this.#isDrained())) return;
        const startedAt = performance.now();
        await this.#runSuspects(startedAt + RECOVERY_MS);
        recoveryMs = performance.now() - startedAt;
      } catch (error) {
        // By name, since the composer may come from another copy of core.
        if ((error as Error | undefined)?.name !== "FailureLimitError") throw error;
        await this.#pause(error as Error);
      }
    }
  }

  /** A step has paused for an outage, or goes on. A restart during that wait is no entry's fault. */
  notePause(reason: string | undefined): void {
    if (reason === undefined) return this.#status.goOn(this);
    void this.#suspects.uncount();
    this.#status.report(new Error(reason));
    this.#status.halt(this, "paused", reason);
  }

  /** Renews the leases. Entries that are lost are kept from starting. */
  async renew(): Promise<void> {
    const lost = await this.#leases.renew();
    if (lost === 0) return;
    this.#interrupt.abort();
    this.#acknowledger.reportLost(lost);
  }

  /** Resolves when no read is under way. */
  stopReading(): Promise<void> {
    return this.#intake.settled();
  }

  leave(): Promise<void> {
    return this.#leases.leave();
  }

  /** Call it between runs. Mended keys are freed here, before any new entry can be held. */
  async #isActive(keys: KeyOrder): Promise<boolean> {
    await this.#intake.settled();
    if (keys.isActive) await keys.freeKeys();
    else {
      this.#acknowledger.drop(this.#holdings.all);
      await keys.tryTurn(this.#shutdown.stop);
    }
    return keys.isActive;
  }

  async #runTogether(until: number): Promise<void> {
    if (this.#leases.haveLapsed) await unlessAborted(this.renew(), this.#shutdown.stop);
    this.#acknowledger.drop(this.#holdings.all.filter(({ state }) => state === "lost"));
    this.#intake.rewind();
    if (this.#intake instanceof OrderedIntake) this.keys!.store.runs(this.#intake.stream);
    const interrupt = (this.#interrupt = new AbortController());
    if (this.#shutdown.stop.aborted) return;
    try {
      await this.#session.run<EntryRecord>(
        { batches: () => this.#recordBatches(interrupt.signal, until) },
        {
          store: (results) => this.#results.store(results),
          signal: this.#shutdown.abort,
          stop: interrupt.signal,
          batchSize: MAX_BATCH_ITEMS,
        },
      );
    } finally {
      interrupt.abort();
    }
  }

  async *#recordBatches(stop: AbortSignal, until: number): AsyncGenerator<EntryRecord[], void> {
    for await (const deliveries of this.#intake.batches(stop, until)) {
      for await (const batch of this.#records.inBatches(deliveries)) {
        // The run has ended meanwhile, and the next lines these up again.
        if (stop.aborted) return;
        const records: EntryRecord[] = [];
        const unrunnable: Unrunnable[] = [];
        for (const record of batch) {
          if ("reason" in record) unrunnable.push(record);
          else records.push(record);
        }
        if (unrunnable.length > 0) await this.#results.giveBack(unrunnable);
        yield records;
      }
    }
  }

  async #runSuspects(until: number): Promise<void> {
    // An interrupted run may have left entries that come before them.
    if (this.keys && !this.#holdings.all[0]?.isSuspect) return;
    await this.#suspects.run(this.#intake.suspects.slice(), until);
  }

  /** Waits a little if only other consumers have work left. */
  async #isDrained(): Promise<boolean> {
    if (!this.#settings.stopWhenDrained || this.#holdings.all.length > 0) return false;
    if (this.keys?.isActive && this.keys.hasKeysToFree) return wait(DRAIN_POLL_MS).then(() => false);
    if ((await this.#group.backlog(this.#group.reader)).isDrained) return true;
    await wait(DRAIN_POLL_MS, this.#shutdown.stop);
    return false;
  }

  async #pause(cause: Error): Promise<void> {
    const { pauseMs } = this.#settings;
    await this.#intake.settled();
    await this.#leases.handBack();
    cause.message = `Paused for ${pauseMs} ms. ${cause.message}`;
    this.#status.report(cause);
    this.#status.halt(cause, "paused", cause.message);
    await wait(pauseMs, this.#shutdown.stop);
    this.#status.goOn(cause);
    this.#intake.claimSoon();
  }
}
