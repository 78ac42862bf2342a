import { errorMessage, type Session } from "@spillway/core/adapter";
import { wait } from "../wait.ts";
import { BLOCK_MS, Group } from "./group.ts";
import type { ConsumeStats, Settings } from "./options.ts";
import { Abandoned } from "../client/persist.ts";
import { trimScript } from "./scripts/trim.ts";
import { Shutdown } from "./shutdown.ts";
import { Worker } from "./worker.ts";

const HOUSEKEEPING_MS = 1000;
/** How long leaving the group may take. It only spares peers the wait for a lease. */
const LEAVE_MS = { connected: 5000, disconnected: 300 };

/** The life of one consumer: it joins its group, works with its chores in the background, and leaves. */
export class Consumer<Out> {
  readonly #settings: Settings<Out>;
  readonly #shutdown: Shutdown;
  readonly #group: Group;
  readonly #worker: Worker<Out>;
  readonly #choresDone = new AbortController();
  #problem: { readonly error: unknown } | undefined;

  constructor(session: Session<Out>, settings: Settings<Out>) {
    const report = (error: Error): void => this.#report(error);
    this.#settings = settings;
    this.#shutdown = new Shutdown(settings.graceMs);
    this.#group = new Group(settings, this.#shutdown.stop, report);
    this.#worker = new Worker(session, settings, this.#group, this.#shutdown, report);
  }

  get stats(): ConsumeStats {
    return this.#worker.stats;
  }

  async run(): Promise<void> {
    const { signal } = this.#settings;
    const { reader, writer } = this.#group;
    const shutdown = this.#shutdown;
    const stop = (): void => shutdown.begin();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", stop);
    // A read that is cut off leaves its entries to wait out a lease, so it gets time to end by itself.
    shutdown.stop.addEventListener("abort", () => shutdown.after(2 * BLOCK_MS, () => reader.close()));
    shutdown.deadline.addEventListener("abort", () => {
      this.#report(
        new Error("Stopped before all results were stored. Their entries are pending, and will run again."),
      );
      writer.close();
    });

    const hasJoined = await this.#attempt(() => this.#group.join());
    if (hasJoined) await this.#work();
    signal?.removeEventListener("abort", stop);
    shutdown.end();
    reader.close();
    writer.close();
    if (this.#problem) throw this.#problem.error;
  }

  async #work(): Promise<void> {
    const { leaseMs, stopWhenDrained } = this.#settings;
    const { writer } = this.#group;
    const chores = [
      this.#repeat(leaseMs / 3, () => this.#worker.renew()),
      this.#repeat(HOUSEKEEPING_MS, () => this.#trim(this.#choresDone.signal)),
      this.#repeat(HOUSEKEEPING_MS, () => this.#showProgress()),
    ];
    await this.#attempt(() => this.#worker.run());
    await this.#worker.stopReading();
    if (stopWhenDrained) await this.#attempt(() => this.#trim(this.#shutdown.stop));

    this.#choresDone.abort();
    this.#shutdown.after(writer.isReady ? LEAVE_MS.connected : LEAVE_MS.disconnected, () => writer.close());
    await this.#attempt(() => this.#worker.leave());
    await Promise.all(chores);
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

  async #trim(stop: AbortSignal): Promise<void> {
    const { trim } = this.#settings;
    while (trim && !stop.aborted && (await this.#group.run("trim the stream of", trimScript, [trim.keepMs])));
  }

  async #showProgress(): Promise<void> {
    const { onProgress } = this.#settings;
    if (!onProgress) return;
    const { lag, pending, requeued } = await this.#group.backlog(this.#group.writer);
    void callSafely("onProgress", () => onProgress({ ...this.stats, lag, pending, requeued }));
  }

  #report(error: Error): void {
    const { onError = ({ message }) => warn(message) } = this.#settings;
    void callSafely("onError", () => onError(error));
  }
}

/** A callback that throws or rejects must not end the consumer. */
async function callSafely(name: string, callback: () => unknown): Promise<void> {
  try {
    await callback();
  } catch (error) {
    warn(`${name} threw: ${errorMessage(error)}`);
  }
}

function warn(message: string): void {
  process.emitWarning(message, { code: "SPILLWAY_CONSUMER" });
}
