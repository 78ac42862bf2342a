import type { Cluster, Redis } from "ioredis";
import type { RedisClient } from "../client/client.ts";
import { duplicate } from "../client/duplicate.ts";
import { type RedisError, toRedisError } from "../client/redis-error.ts";
import { Abandoned, persist, retryDelayMs } from "../client/persist.ts";

import type { Status } from "./status.ts";

/** How a connection behaves. */
export interface ConnectionSettings {
  readonly leaseMs: number;
  /** Once this aborts, a call that fails is not tried again. */
  readonly stop: AbortSignal;
  readonly status: Status;
}

/** A connection of the consumer's own, which outlasts outages. Every call made on it must be safe to repeat. */
export class Connection {
  readonly #redis: RedisClient;
  readonly #settings: ConnectionSettings;
  readonly #waiting = new Set<(error: unknown) => void>();
  #ended: Error | undefined;
  #revivals = 0;
  #revivalTimer: NodeJS.Timeout | undefined;

  constructor(template: RedisClient, settings: ConnectionSettings) {
    this.#settings = settings;
    this.#redis = duplicate(template, silenceMs(template, settings.leaseMs));
    for (const event of ["error", "node error"]) this.#redis.on(event, (error) => this.#onError(error));
    this.#redis.on("ready", () => settings.status.goOn(this));
    this.#redis.on("end", () => this.#revive());
  }

  get isReady(): boolean {
    return !this.#ended && this.#redis.status === "ready";
  }

  /** Makes a call until it succeeds, or fails in a way that cannot heal. `doing` completes "Cannot …". */
  call<T>(doing: string, send: (redis: RedisClient) => Promise<T>): Promise<T> {
    const once = (): Promise<T> =>
      new Promise((resolve, reject) => {
        if (this.#ended) return reject(this.#ended);
        // ioredis 5 leaves commands unsettled if it is closed while reconnecting.
        this.#waiting.add(reject);
        void send(this.#redis)
          .then(resolve, (error: unknown) => reject(toRedisError(error, doing)))
          .finally(() => this.#waiting.delete(reject));
      });
    const retryIf = (error: unknown): boolean => !this.#ended && (error as RedisError).retryable;
    const { stop, status } = this.#settings;
    const report = (error: Error): void => status.waitFor(once, error);
    return persist(once, { stop, report, retryIf }).finally(() => status.goOn(once));
  }

  /** Disconnects, and rejects every call, now and later, with `reason`. */
  close(reason: Error = new Abandoned()): void {
    if (this.#ended) return;
    this.#ended = reason;
    for (const reject of this.#waiting) reject(reason);
    clearTimeout(this.#revivalTimer);
    this.#redis.disconnect();
  }

  /** ioredis gives up for good if Sentinel announces a failover while it is looking up the primary. */
  #revive(): void {
    if (this.#ended) return;
    // A failure to connect is also an "error" event, and is reported there.
    const connect = (): void => void this.#redis.connect().catch(() => {});
    this.#revivalTimer = setTimeout(connect, retryDelayMs(++this.#revivals));
  }

  #onError(thrown: unknown): void {
    if (this.#ended) return;
    const error = toRedisError(thrown, "reach Redis");
    if (!error.retryable) this.close(error);
    // A Cluster stays ready while one of its nodes is away.
    else if (this.isReady && this.#redis.isCluster) this.#settings.status.report(error);
    else this.#settings.status.waitFor(this, error);
  }
}

/** How long a connection may owe a reply before it is replaced: well over a blocked read, and within the lease. */
function silenceMs(template: RedisClient, leaseMs: number): number {
  const options = template.isCluster
    ? (template as Cluster).options.redisOptions
    : (template as Redis).options;
  return Math.max(options?.socketTimeout ?? Math.min(leaseMs / 3, 10_000), 2000);
}
