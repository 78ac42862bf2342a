import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Argument } from "../client/client.ts";
import { fullKey, keyBeside, queueKeyList } from "../client/keys.ts";
import { RedisError } from "../client/redis-error.ts";
import type { Script } from "../client/script.ts";
import { originScript } from "../dead-letters/scripts/read.ts";
import { DeadLetterStore } from "../dead-letters/store.ts";
import { decodeParts } from "../entry-parts.ts";
import { Connection } from "./connection.ts";
import { type Delivery, REPLAY, SOURCE, type StreamNumber } from "./delivery.ts";
import type { Settings } from "./options.ts";
import type { Status } from "./status.ts";
import { backlogScript } from "./scripts/backlog.ts";
import { type Claimed, claimScript, loadScript } from "./scripts/claim.ts";
import { prepareScript } from "./scripts/prepare.ts";
import { HANDED_BACK_IDLE_MS } from "./scripts/prelude.ts";

/** How long one read waits for new entries, and so how long an idle consumer takes to stop. */
export const BLOCK_MS = 250;

/** What is left for a group to do. */
export interface Backlog {
  readonly isDrained: boolean;
  readonly lag: number | null;
  readonly pending: number;
  readonly requeued: number;
}

interface RunOptions {
  /** The writer by default. */
  readonly on?: Connection;
  /** Asked if Redis is full: whether to run the script all the same. */
  readonly whenFull?: () => boolean;
}

type ReadReply = [key: Buffer, entries: [id: Buffer, fields: Buffer[]][]][] | null;

/** One consumer's seat in a group: its name, its connections, and the ways in which entries reach it. */
export class Group {
  /** New at each start, since two processes with one name would pass each other's fence. */
  readonly me: string = `${hostname()}:${process.pid}:${randomUUID().slice(0, 8)}`;
  /** For reads alone, since every command behind a blocked read waits for it. */
  readonly reader: Connection;
  readonly writer: Connection;
  /** The server's limit when this consumer joined, in bytes. */
  maxMemory: number = Infinity;
  readonly #settings: Settings;
  readonly #report: (error: Error) => void;
  readonly #keys: readonly string[];
  readonly #title: string;

  constructor(settings: Settings, stop: AbortSignal, status: Status) {
    const { redis, keys, outputStream, leaseMs } = settings;
    this.#settings = settings;
    this.#report = (error) => status.report(error);
    this.#keys = queueKeyList(keys).concat(keys.source, keys.replay, keys.state, outputStream?.stream ?? []);
    this.#title = `group "${settings.group}" of "${fullKey(redis, keys.source)}"`;
    const connection = { leaseMs, stop, status };
    this.reader = new Connection(redis, connection);
    this.writer = new Connection(redis, connection);
  }

  /** Runs a script that starts with the prelude. `verb` says, in an error, what it was to do to the group. */
  run<Reply>(
    verb: string,
    script: Script<Reply>,
    args: readonly Argument[],
    { on = this.writer, whenFull }: RunOptions = {},
  ): Promise<Reply> {
    const all = ([this.#settings.group, this.me] as Argument[]).concat(args);
    return on.call(`${verb} ${this.#title}`, (redis) =>
      script(redis, this.#keys, all).catch((error: Error) => {
        if (!error.message.startsWith("OOM") || !whenFull?.()) throw error;
        return script(redis, this.#keys, all, { evenWhenFull: true });
      }),
    );
  }

  /** Checks the keys, and makes the group if it is missing. */
  async join(): Promise<void> {
    const policy = await this.#prepare("starting");
    if (!policy) return;
    this.#report(
      new Error(
        `With maxmemory-policy ${policy}, a full Redis deletes whole streams, dead letters too. Set it to noeviction.`,
      ),
    );
  }

  /** Takes up to `count` new entries from each stream. */
  async read(count: number, block: boolean): Promise<Delivery[]> {
    const { redis, group, keys } = this.#settings;
    const args = [
      count,
      ...(block ? ["BLOCK", BLOCK_MS] : []),
      "STREAMS",
      keys.source,
      keys.replay,
      ">",
      ">",
    ];
    const reply = await this.rejoining(() =>
      this.reader.call(
        `read ${this.#title}`,
        (client) =>
          client.callBuffer("xreadgroup", ["GROUP", group, this.me, "COUNT", ...args]) as Promise<ReadReply>,
      ),
    );
    const byStream = (reply ?? []).map(([key, entries]) =>
      this.ofNew(key.toString() === fullKey(redis, keys.replay) ? REPLAY : SOURCE, entries),
    );
    // Many times faster than flatMap.
    return ([] as Delivery[]).concat(...byStream);
  }

  /** Waits a little for either stream to grow past its end, and takes nothing. */
  async waitForEntries(ends: readonly Buffer[]): Promise<void> {
    const { source, replay } = this.#settings.keys;
    const args = ["COUNT", 1, "BLOCK", BLOCK_MS, "STREAMS", source, replay, ...ends];
    await this.reader.call(`read ${this.#title}`, (client) => client.callBuffer("xread", args));
  }

  ofNew(stream: StreamNumber, entries: readonly [id: Buffer, fields: Buffer[]][]): Delivery[] {
    return entries.map(([id, fields]) => ({
      stream,
      id: id.toString(),
      fields: decodeParts(fields),
      owner: this.me,
      deliveries: 1,
      isSuspect: false,
      state: "held",
    }));
  }

  /** Takes up to `count` entries that nobody is working on. No read may be under way. */
  async claim(count: number, heldIds: readonly (readonly string[])[]): Promise<Delivery[]> {
    const args = [this.#settings.leaseMs, count, JSON.stringify(heldIds)];
    const claimed = await this.rejoining(() =>
      this.run("reclaim entries of", claimScript, args, { on: this.reader }),
    );
    return this.ofClaimed(claimed ?? []);
  }

  ofClaimed(claimed: readonly Claimed[]): Delivery[] {
    return claimed.map(([stream, id, owner, idleMs, deliveries, fields, unloadedBytes]) => ({
      stream: stream as StreamNumber,
      id: id.toString(),
      fields: fields && decodeParts(fields),
      unloadedBytes,
      owner: owner.toString(),
      deliveries,
      isSuspect: fields !== undefined && idleMs < HANDED_BACK_IDLE_MS.clean,
      state: "held",
    }));
  }

  /** Gives an abridged delivery its fields. */
  async load(delivery: Delivery): Promise<void> {
    const fields = await this.run("read", loadScript, [delivery.stream, delivery.id], { on: this.reader });
    delivery.fields = fields ? decodeParts(fields) : undefined;
    delivery.unloadedBytes = undefined;
  }

  /** An origin that is stored apart from the requeued failures that hold it. */
  storedOrigin(key: string): Promise<Buffer | null> {
    return this.writer.call(`read ${this.#title}`, (redis) => originScript(redis, this.#keys, [key]));
  }

  /** Does work on the group's dead letters, from its start again after an outage. Damaged entries are passed over. */
  onDeadLetters<T>(work: (store: DeadLetterStore) => Promise<T>): Promise<T> {
    const { keys } = this.#settings;
    return this.writer.call(`read ${this.#title}`, (redis) =>
      work(new DeadLetterStore(redis, keys, () => {})),
    );
  }

  async backlog(on: Connection): Promise<Backlog> {
    const [drained, pending, requeued, lag = null] = await this.run("inspect", backlogScript, [], { on });
    return { isDrained: drained === 1, lag, pending, requeued };
  }

  /** Gives nothing if the group had vanished and could be made again. */
  async rejoining<T>(call: () => Promise<T>): Promise<T | undefined> {
    try {
      return await call();
    } catch (error) {
      if ((error as RedisError).code !== "NOGROUP") throw error;
      await this.#prepare("running");
      return undefined;
    }
  }

  async #prepare(phase: "starting" | "running"): Promise<string | undefined> {
    const args = [this.#settings.startAt ?? "", phase];
    const [outcome, maxMemory = Infinity, policy] = await this.run("join", prepareScript, args, {
      on: this.reader,
    }).catch((error: RedisError) => {
      throw error.code === "CROSSSLOT" ? this.#crossSlotError() : error;
    });
    if (outcome === "vanished") {
      throw new RedisError(
        `The ${this.#title} has vanished, and making it again could repeat outputs. Start a consumer with startAt: "0" to run every entry again, "$" for new entries only, or the id of the last entry that was done.`,
        "NOGROUP",
        false,
      );
    }
    if (outcome === "created" && phase === "running") {
      this.#report(new Error(`The ${this.#title} had vanished, and was made again over an empty stream.`));
    }
    this.maxMemory = Number(maxMemory);
    return policy;
  }

  #crossSlotError(): RedisError {
    const { redis, stream, outputStream } = this.#settings;
    const name = outputStream?.stream ?? "";
    return new RedisError(
      `The output stream "${name}" is in another Cluster slot than "${stream}", so the two cannot commit together. Name it "${keyBeside(redis, stream, name)}", or give redisStreamSink() as outputs to write it at least once.`,
      "CROSSSLOT",
      false,
    );
  }
}
