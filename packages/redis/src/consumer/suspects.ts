import type { Session } from "@spillway/core/adapter";
import { saysServiceIsDown } from "@spillway/core/internal";
import type { Acknowledger } from "./acknowledger.ts";
import type { Delivery } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { Leases } from "./leases.ts";
import type { Settings } from "./options.ts";
import type { EntryRecord, Records } from "./records.ts";
import type { EntryResults, ResultStore } from "./result-store.ts";
import type { Shutdown } from "./shutdown.ts";

/** A suspect whose process outlives its steps by this long is not what kills it. */
const HARMLESS_AFTER_MS = 250;

/** The parts of a consumer that running a suspect needs. */
interface Collaborators<Out> {
  readonly group: Group;
  readonly leases: Leases;
  readonly records: Records;
  readonly results: ResultStore<Out>;
  readonly acknowledger: Acknowledger;
  readonly shutdown: Shutdown;
}

/** Runs the entries of a consumer that died, one at a time, to find the one that may have killed it. */
export class Suspects<Out> {
  readonly #session: Session<Out>;
  readonly #with: Collaborators<Out>;
  /** A first delivery is shared with a whole batch, so it proves nothing. */
  readonly #mostDeliveries: number;
  /** The one whose delivery has been counted, and may yet be taken back. */
  #counted: Delivery | undefined;

  constructor(session: Session<Out>, { maxDeliveries }: Settings<Out>, collaborators: Collaborators<Out>) {
    this.#session = session;
    this.#with = collaborators;
    this.#mostDeliveries = Math.max(maxDeliveries, 2);
  }

  /** Runs them in turn until the time `until`. Those of a keyed pipeline wait for any that is left before them. */
  async run(suspects: readonly Delivery[], until: number): Promise<void> {
    for (const suspect of suspects) {
      if (this.#with.shutdown.stop.aborted || performance.now() >= until) return;
      if (suspect.state === "held" && (await this.#runAlone(suspect)) === "outage")
        return this.#release(suspects);
      if (this.#session.isKeyed && suspect.state !== "released") return;
    }
  }

  /** Takes back the delivery of the one that is running, since it has been seen to do no harm. */
  async uncount(): Promise<void> {
    const suspect = this.#counted;
    if (!suspect || suspect.state === "released") return;
    await this.#with.leases.setDeliveries(suspect, suspect.deliveries).catch(() => {});
  }

  /** Lets them run with the others: one element alone cannot show a breaker an outage, and would fail for it. */
  #release(suspects: readonly Delivery[]): void {
    for (const suspect of suspects) {
      if (suspect.deliveries < this.#mostDeliveries && !suspect.unloadedBytes) suspect.isSuspect = false;
    }
  }

  /** The delivery is counted before the steps run. With `outage`, nothing has been stored. */
  async #runAlone(suspect: Delivery): Promise<"outage" | undefined> {
    const { group, leases, records, results, acknowledger, shutdown } = this.#with;
    const mayRun = suspect.deliveries < this.#mostDeliveries;
    if (mayRun && !(await leases.setDeliveries(suspect, suspect.deliveries + 1))) {
      acknowledger.reportLost(1);
      acknowledger.drop([suspect]);
      return undefined;
    }
    this.#counted = suspect;
    const isLarge = suspect.unloadedBytes !== undefined;
    let outcome: "outage" | undefined;
    let timer: NodeJS.Timeout | undefined;
    const store = (finished: EntryResults<Out>): unknown => {
      if (
        suspect.deliveries === 1 &&
        finished.failures.some(({ exception }) => saysServiceIsDown(exception))
      ) {
        // It stays counted, so that it excuses the others only once.
        this.#counted = undefined;
        return (outcome = "outage");
      }
      // Storing a large entry's results may be what kills the process.
      if (!isLarge) timer = setTimeout(() => void this.uncount(), HARMLESS_AFTER_MS);
      return results.store(finished, () => this.uncount());
    };
    try {
      if (mayRun && isLarge) await group.load(suspect);
      const record = await (mayRun ? records.of(suspect) : records.setAside(suspect));
      if ("reason" in record) {
        await results.giveBack([record]);
        this.#session.reloadKeys();
      } else {
        await this.#session.run<EntryRecord>(
          { batches: () => [[record]] },
          { store, signal: shutdown.abort },
        );
      }
      return outcome;
    } finally {
      clearTimeout(timer);
      await this.uncount();
      this.#counted = undefined;
    }
  }
}
