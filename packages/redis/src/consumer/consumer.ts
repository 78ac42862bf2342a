import type { CollectionComposer } from "@spillway/core";
import { Session } from "@spillway/core/adapter";
import { planOf } from "@spillway/core/internal";
import { type StreamEntry, streamEntryCoder } from "../stream-entry.ts";
import { wait } from "../wait.ts";
import { type Backlog, BLOCK_MS, Group } from "./group.ts";
import type { ConsumeStats, Settings } from "./options.ts";
import { Abandoned } from "../client/persist.ts";
import { Shutdown } from "./shutdown.ts";
import { Status } from "./status.ts";
import { Worker } from "./worker.ts";

const HOUSEKEEPING_MS = 1000;
const PRUNING_MS = 5000;
/** How long leaving the group may take. It only spares peers the wait for a lease. */
const LEAVE_MS = { connected: 5000, disconnected: 300 };

/** The life of one consumer: it joins its group, works with its chores in the background, and leaves. */
export class Consumer<Out> {
  readonly session: Session<Out>;
  readonly #settings: Settings<Out>;
  readonly #shutdown: Shutdown;
  readonly #status: Status;
  readonly #group: Group;
  readonly #worker: Worker<Out>;
  readonly #choresDone = new AbortController();
  #backlog: Omit<Backlog, "isDrained"> = { lag: null, pending: 0, requeued: 0 };
  #problem: { readonly error: unknown } | undefined;

  constructor(composer: CollectionComposer<Out, StreamEntry>, settings: Settings<Out>) {
    this.session = new Session<Out>(planOf(composer), {
      coder: streamEntryCoder,
      bytes: "always",
      endless: true,
      breakers: true,
      job: settings.job,
      onTiming: settings.onTiming,
      onPause: (reason) => this.#worker.notePause(reason),
      keyStore: { read: (query) => this.#worker.keys!.store.read(query) },
    });
    this.#settings = settings;
    this.#shutdown = new Shutdown(settings.graceMs);
    this.#status = new Status(settings, () => ({ ...this.stats, ...this.#backlog }));
    this.#group = new Group(settings, this.#shutdown.stop, this.#status);
    this.#worker = new Worker(this.session, settings, this.#group, this.#shutdown, this.#status);
  }

  get stats(): ConsumeStats {
    return this.#worker.stats;
  }

  async run(): Promise<void> {
    const { signal, cancel } = this.#settings;
    const { reader, writer } = this.#group;
    const shutdown = this.#shutdown;
    const stop = (): void => shutdown.begin();
    const stopNow = (): void => shutdown.begin(0);
    signal?.throwIfAborted();
    cancel?.throwIfAborted();
    cancel?.addEventListener("abort", stopNow);
    signal?.addEventListener("abort", stop);
    // A read that is cut off leaves its entries to wait out a lease, so it gets time to end by itself.
    shutdown.stop.addEventListener("abort", () => shutdown.after(2 * BLOCK_MS, () => reader.close()));
    shutdown.deadline.addEventListener("abort", () => {
      this.#status.report(
        new Error("Stopped before all results were stored. Their entries are pending, and will run again."),
      );
      writer.close();
    });

    const hasJoined = await this.#attempt(() => this.#group.join());
    if (hasJoined) await this.#work();
    signal?.removeEventListener("abort", stop);
    cancel?.removeEventListener("abort", stopNow);
    shutdown.end();
    this.#worker.keys?.leave();
    reader.close();
    writer.close();
    if (this.#problem) throw this.#problem.error;
  }

  async #work(): Promise<void> {
    const { leaseMs, stopWhenDrained } = this.#settings;
    const { writer } = this.#group;
    const { headroom, receipts, keys } = this.#worker;
    const chores = [
      this.#repeat(leaseMs / 3, () => this.#worker.renew()),
      this.#repeat(HOUSEKEEPING_MS, () => headroom.trim(this.#choresDone.signal)),
      this.#repeat(HOUSEKEEPING_MS, () => this.#showProgress()),
      this.#repeat(HOUSEKEEPING_MS, async () => keys?.freeKeys()),
      this.#repeat(PRUNING_MS, async () => receipts?.prune(this.#choresDone.signal)),
    ];
    await this.#attempt(() => this.#worker.run());
    await this.#worker.stopReading();
    if (stopWhenDrained) await this.#attempt(() => headroom.trim(this.#shutdown.stop));

    this.#choresDone.abort();
    this.#shutdown.after(writer.isReady ? LEAVE_MS.connected : LEAVE_MS.disconnected, () => writer.close());
    await this.#attempt(() => this.#worker.leave());
    await Promise.all(chores);
    await this.#attempt(async () => receipts?.prune(AbortSignal.timeout(LEAVE_MS.connected)));
    await this.#attempt(() => this.#showProgress());
  }

  /** Tells whether the work was done. An error stops the consumer, which later rejects with the first. */
  async #attempt(work: () => Promise<void>): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (!(error instanceof Abandoned)) {
        this.#problem ??= { error };
        this.#shutdown.begin();
      }
      return false;
    }
  }

  async #repeat(everyMs: number, chore: () => Promise<void>): Promise<void> {
    const done = this.#choresDone.signal;
    while (!done.aborted) {
      await this.#attempt(chore);
      await wait(everyMs, done);
    }
  }

  async #showProgress(): Promise<void> {
    const { onProgress, isQuietWhenStuck } = this.#settings;
    if (!onProgress) return;
    const { lag, pending, requeued } = await this.#group.backlog(this.#group.writer);
    this.#backlog = { lag, pending, requeued };
    const isStuck = isQuietWhenStuck && !this.#worker.hasMoved() && this.#status.isRunning;
    if (!isStuck || this.#choresDone.signal.aborted) this.#status.show();
  }
}
