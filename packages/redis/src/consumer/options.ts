import type { CollectionComposer, Failure, FailureSinks, JobProgress, Sink, Stats } from "@spillway/core";
import { checkCount, checkKeys, checkRange, failureSinkList, isComposer } from "@spillway/core/internal";
import { checkClient, type RedisClient } from "../client/client.ts";
import { checkName, type GroupKeys, groupKeys } from "../client/keys.ts";
import type { OutputStream } from "../output-fields.ts";
import type { StreamEntry } from "../stream-entry.ts";

/** Options of `consume`. */
export interface ConsumeOptions<Out> {
  /** Copied for the consumer's own two connections. */
  readonly redis: RedisClient;
  /** The key of the stream to read, which is made if it is missing. */
  readonly stream: string;
  /** The consumer group, which is made if it is missing. Its consumers share the entries. */
  readonly group: string;
  /** The steps, made by `CollectionComposer.create<StreamEntry>()`. */
  readonly composer: CollectionComposer<Out, StreamEntry>;
  /** A stream, written exactly once, or a sink, written at least once. Without it, outputs are dropped. */
  readonly outputs?: OutputStream<NoInfer<Out>> | Sink<NoInfer<Out>> | undefined;
  /** Sinks that get each failure at least once, besides the dead-letter stream. */
  readonly failures?: FailureSinks | undefined;
  /** Stops the consumer, which finishes what is in flight, hands back the rest, and resolves. */
  readonly signal?: AbortSignal | undefined;
  /** How long a stop waits for steps in flight, before it aborts them and hands them back. 10 s by default. */
  readonly graceMs?: number | undefined;
  /** Resolves once nothing is new, requeued or pending in the whole group. */
  readonly stopWhenDrained?: boolean | undefined;
  /** Where a new group starts: `"0"` at the first entry, which is the default, `"$"` at the end, or after an id. */
  readonly startAt?: string | undefined;
  /** How long a consumer may be silent before others take its entries. 30 s by default. */
  readonly leaseMs?: number | undefined;
  /** How often an entry may kill its consumer before it is a dead letter. 3 by default. */
  readonly maxDeliveries?: number | undefined;
  /** Entries in one read. By default up to 1,000, by the speed of the steps and the size of the entries. */
  readonly batchSize?: number | undefined;
  /** How long to pause when the composer's failure limit is passed. `leaseMs` by default. */
  readonly pauseMs?: number | undefined;
  /** Removes entries older than `keepMs` from the source, once every group has read and acknowledged them. */
  readonly trim?: { readonly keepMs: number } | undefined;
  /** Called about once a second, at each change of state, and at the end. */
  readonly onProgress?: ((progress: ConsumeProgress) => void) | undefined;
  /** Told of trouble that the consumer rides out. By default, a process warning. */
  readonly onError?: ((error: Error) => void) | undefined;
}

/** What one consumer did. `elements`, `outputs` and `failures` count what it committed. */
export interface ConsumeStats extends Stats {
  /** Entries that it took over from a consumer that had stopped or died. */
  readonly reclaimed: number;
  /** Entries that it lost to another consumer. Their results, if any, were discarded. */
  readonly lost: number;
}

/** A consumer's counts and state, and its group's backlog. */
export interface ConsumeProgress extends ConsumeStats, Pick<JobProgress, "state" | "reason"> {
  /** Entries not yet read by the group, as Redis estimates them, or `null` where it cannot. */
  readonly lag: number | null;
  /** Entries that the group's consumers have read and not yet committed. */
  readonly pending: number;
  /** Requeued entries not yet read. */
  readonly requeued: number;
}

/** The options, checked and with their defaults. */
export interface Settings<Out = never>
  extends Omit<ConsumeOptions<Out>, "composer" | "outputs" | "failures"> {
  readonly keys: GroupKeys;
  /** The job that its failures belong to. */
  readonly job?: string;
  /** Ends it without the grace period. */
  readonly cancel?: AbortSignal | undefined;
  /** Whether `onProgress` is left out while entries are held and nothing moves, so that silence means stuck. */
  readonly isQuietWhenStuck?: boolean;
  readonly onTiming?: ((ms: number, step?: string) => void) | undefined;
  readonly outputStream: OutputStream<Out> | undefined;
  readonly outputSink: Sink<Out> | undefined;
  readonly failureSinks: readonly Sink<Failure>[];
  readonly graceMs: number;
  readonly leaseMs: number;
  readonly maxDeliveries: number;
  readonly pauseMs: number;
}

const DAY_MS = 24 * 60 * 60 * 1000;
const OPTIONS = [
  "redis",
  "stream",
  "group",
  "composer",
  "outputs",
  "failures",
  "signal",
  "graceMs",
  "stopWhenDrained",
  "startAt",
  "leaseMs",
  "maxDeliveries",
  "batchSize",
  "pauseMs",
  "trim",
];

/** Throws on an option that makes no sense. */
export function settingsOf<Out>(options: ConsumeOptions<Out>, caller: string): Settings<Out> {
  checkKeys(caller, options, OPTIONS, ["onProgress", "onError"]);
  const { redis, outputs, startAt, batchSize, trim } = options;
  const { graceMs = 10_000, leaseMs = 30_000, maxDeliveries = 3, pauseMs = leaseMs } = options;
  checkClient(redis);
  const keys = groupKeys(redis, options.stream, options.group);
  if (!isComposer(options.composer))
    throw new TypeError('"composer" must come from CollectionComposer.create().');
  checkRange("graceMs", graceMs, 0, DAY_MS);
  checkCount("leaseMs", leaseMs);
  checkRange("leaseMs", leaseMs, 1, DAY_MS);
  checkCount("maxDeliveries", maxDeliveries);
  checkRange("pauseMs", pauseMs, 0, DAY_MS);
  checkCount("batchSize", batchSize ?? 1);
  if (trim) checkCount("trim.keepMs", trim.keepMs, 0);
  if (startAt !== undefined && !/^(?:\$|\d+(?:-\d+)?)$/.test(startAt)) {
    throw new TypeError(
      '"startAt" must be "0" for the first entry, "$" for new entries only, or an entry\'s id.',
    );
  }

  const isSink = typeof (outputs as Sink<Out> | undefined)?.write === "function";
  const outputSink = isSink ? (outputs as Sink<Out>) : undefined;
  const outputStream = isSink ? undefined : (outputs as OutputStream<Out> | undefined);
  if (outputStream) {
    checkKeys("outputs", outputStream, ["stream"], ["toFields"]);
    checkName("outputs.stream", outputStream.stream);
    if (Object.values(keys).includes(outputStream.stream)) {
      throw new TypeError(
        `"outputs.stream" cannot be "${outputStream.stream}": the consumer itself uses that key.`,
      );
    }
  }
  const failureSinks = failureSinkList(options.failures, false);

  const resolved = { keys, outputStream, outputSink, failureSinks, graceMs, leaseMs, maxDeliveries, pauseMs };
  return { ...options, ...resolved };
}
