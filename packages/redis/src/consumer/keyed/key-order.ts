import type { Session } from "@spillway/core/adapter";
import { type FailureFacts, HELD_STEP } from "@spillway/core/internal";
import { Presence } from "../../client/presence.ts";
import { LetterIndex } from "../../dead-letters/letter-index.ts";
import { requeue } from "../../dead-letters/requeue.ts";
import { wait } from "../../wait.ts";
import { BLOCK_MS, type Group } from "../group.ts";
import type { Settings } from "../options.ts";
import type { Status } from "../status.ts";
import { HeldKeyStore } from "./held-key-store.ts";
import { turnScript } from "./scripts.ts";

/** What a consumer of a keyed pipeline does besides consuming: it takes its turn, and frees the keys that are mended. */
export class KeyOrder {
  readonly store: HeldKeyStore;
  /** As far as it knows. */
  isActive = false;
  readonly #session: Session<unknown>;
  readonly #settings: Settings;
  readonly #group: Group;
  readonly #status: Status;
  #presence: Presence | undefined;
  /** Keys whose requeued failures have succeeded. More of their entries may have been held meanwhile. */
  #mended = new Set<string>();
  #freeing: Promise<void> | undefined;

  constructor(session: Session<unknown>, settings: Settings, group: Group, status: Status) {
    this.store = new HeldKeyStore(group);
    this.#session = session;
    this.#settings = settings;
    this.#group = group;
    this.#status = status;
  }

  get hasKeysToFree(): boolean {
    return this.#mended.size > 0 || this.#freeing !== undefined;
  }

  /** Becomes the active consumer, or else waits a little. No entry may be held. */
  async tryTurn(stop: AbortSignal): Promise<void> {
    const { keys, leaseMs } = this.#settings;
    const group = this.#group;
    if (!this.#presence) {
      const presence = (this.#presence = new Presence(group.me));
      await group.writer.call("reach Redis", (redis) => presence.begin(redis, keys.state));
    }
    const other = await group.run("take a turn in", turnScript, [leaseMs], { on: group.reader });
    if (other !== null) {
      this.#status.halt(this, "standby", `The pipeline has keys, and the consumer ${other} is active.`);
      return wait(BLOCK_MS, stop);
    }
    this.isActive = true;
    this.#session.reloadKeys();
    this.#status.goOn(this);
  }

  /** Takes the dead letters that have been stored, and the keys of the requeued failures that made none. */
  noteStored(
    failures: readonly Pick<FailureFacts, "id" | "keyHash" | "keyPlace">[],
    mended: readonly string[] = [],
  ): void {
    this.store.note(failures);
    this.#session.suspectKeys(failures);
    for (const key of mended) this.#mended.add(key);
  }

  /**
   * Requeues what has been held behind mended failures since those were requeued, or a busy key would never be free.
   * If someone holds the queue's lock, it is left for the next call.
   */
  async freeKeys(): Promise<void> {
    while (this.#freeing) await this.#freeing;
    if (this.#mended.size === 0) return;
    await (this.#freeing = this.#requeueHeld().finally(() => (this.#freeing = undefined)));
  }

  leave(): void {
    this.#presence?.end();
  }

  async #requeueHeld(): Promise<void> {
    const keyHashes = [...this.#mended];
    this.#mended = new Set();
    const busy = new AbortController();
    await this.#group.onDeadLetters((store) =>
      requeue(
        { queue: new LetterIndex(store), store, keys: this.#settings.keys },
        { keyHashes, step: HELD_STEP },
        { stop: busy.signal, onWait: () => busy.abort() },
      ),
    );
    if (busy.signal.aborted) for (const key of keyHashes) this.#mended.add(key);
  }
}
