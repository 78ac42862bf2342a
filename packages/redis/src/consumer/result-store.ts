import type { Failure, QueueChange, ReceiptSink, Sink } from "@spillway/core";
import { errorMessage, type Results, type Session } from "@spillway/core/adapter";
import { Committer } from "@spillway/core/internal";
import { MAX_BATCH_BYTES } from "../client/batches.ts";
import { fullKey } from "../client/keys.ts";
import { persist, sinkDelayMs } from "../client/persist.ts";
import { type EncodedOutput, outputSize } from "../output-fields.ts";
import { unlessAborted } from "../wait.ts";
import type { Acknowledger } from "./acknowledger.ts";
import { addEntry, type CommitBatch } from "./commit-batch.ts";
import { type Delivery, STREAMS } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { KeyOrder } from "./keyed/key-order.ts";
import type { Settings } from "./options.ts";
import { Receipts, type Repeat } from "./receipts.ts";
import type { EntryRecord, Unrunnable } from "./records.ts";
import type { Shutdown } from "./shutdown.ts";
import type { Status } from "./status.ts";
import { StreamOutputs } from "./stream-outputs.ts";

/** A batch of finished entries. */
export type EntryResults<Out> = Results<Out, EntryRecord>;

/** Redis holds an entry's outputs several times over while it commits them, and serves nobody else meanwhile. */
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const RETURNED_BEFORE = "An earlier consumer could not run them.";

/** What is left to do in Redis for a batch. */
interface Acknowledgement extends QueueChange {
  readonly batches: readonly CommitBatch[];
  readonly returned: readonly Delivery[];
  /** The keys of requeued failures that have succeeded. */
  readonly mended: readonly string[];
}

/** The parts of a consumer that storing needs. */
interface Collaborators {
  readonly group: Group;
  readonly acknowledger: Acknowledger;
  readonly shutdown: Shutdown;
  readonly status: Status;
  readonly keys: KeyOrder | undefined;
  /** Called when an entry has been marked `unstorable`, and must be lined up again. */
  readonly onUnstorable: () => void;
}

/** A consumer's side of core's commit, whose last stage is the script that writes to Redis and acknowledges. */
export class ResultStore<Out> {
  readonly receipts: Receipts<Out> | undefined;
  readonly #session: Session<Out>;
  readonly #with: Collaborators;
  readonly #sink: Sink<Out> | undefined;
  readonly #stream: StreamOutputs<Out> | undefined;
  readonly #committer: Committer<Out, EntryRecord, Acknowledgement>;
  #repeats = new Map<Delivery, Repeat>();
  #beforeReport: (() => Promise<unknown>) | undefined;

  constructor(session: Session<Out>, settings: Settings<Out>, collaborators: Collaborators) {
    const { redis, outputSink: sink, outputStream: stream } = settings;
    const { group, status, acknowledger, keys } = collaborators;
    this.#session = session;
    this.#with = collaborators;
    this.#sink = sink;
    this.#stream = stream && new StreamOutputs(fullKey(redis, stream.stream), stream);
    if (sink && "writeOnce" in sink) {
      this.receipts = new Receipts(sink as ReceiptSink<Out>, session, settings, group, status);
    }
    this.#committer = new Committer(session, {
      outputs: this.receipts ? undefined : (this.#stream ?? sink),
      failures: settings.failureSinks,
      persist: (to, write) => (to === this.#stream ? write() : this.#persist(to, write)),
      summarize: (results) => this.#summarize(results),
      async committed(summaries) {
        for (const { add, batches, returned, mended } of summaries) {
          await acknowledger.commit(batches);
          await acknowledger.giveBack(returned, RETURNED_BEFORE);
          keys?.noteStored(add, mended);
        }
      },
    });
  }

  /** `beforeReport` is waited for before a sink's error is reported. */
  async store(all: EntryResults<Out>, beforeReport?: () => Promise<unknown>): Promise<void> {
    const lost = all.records.filter(({ delivery }) => delivery.state === "lost");
    const results = lost.length > 0 ? all.only(({ delivery }) => delivery.state !== "lost") : all;
    if (lost.length > 0) this.#with.acknowledger.drop(lost.map(({ delivery }) => delivery));
    this.#beforeReport = beforeReport;
    const { receipts } = this;
    if (!receipts) return this.#committer.store(results);
    for (const stream of STREAMS) {
      const part = results.only(({ delivery }) => delivery.stream === stream);
      if (part.records.length === 0) continue;
      this.#repeats = await this.#persist(this.#sink!, () =>
        receipts.store(part, this.#with.shutdown.deadline),
      );
      await this.#committer.store(part);
    }
  }

  /** Returns requeued failures to the dead letters, unless another consumer has already stored their results. */
  async giveBack(unrunnable: readonly Unrunnable[]): Promise<void> {
    const { acknowledger, shutdown } = this.#with;
    const { receipts } = this;
    const deliveries = unrunnable.map(({ delivery }) => delivery);
    const repeats =
      receipts &&
      (await this.#persist(this.#sink!, () => receipts.storeReturned(deliveries, shutdown.deadline)));
    const batches: CommitBatch[] = [];
    const returned = deliveries.filter((delivery) => !addRepeat(batches, delivery, repeats?.get(delivery)));
    await acknowledger.commit(batches);
    await acknowledger.giveBack(returned, unrunnable[0]!.reason);
    const stored = [...(repeats?.values() ?? [])].flatMap((repeat) =>
      typeof repeat === "object" ? repeat : [],
    );
    this.#with.keys?.noteStored(stored.concat(unrunnable.flatMap(({ failure }) => failure ?? [])));
  }

  /** Called once for each batch, since neither a plain sink nor a stream starts a commit again. */
  #summarize({ records, items }: EntryResults<Out>): Acknowledgement {
    const encoded = this.#stream?.take() ?? [];
    const mostBytes = Math.min(MAX_OUTPUT_BYTES, Math.max(this.#with.group.maxMemory / 2, MAX_BATCH_BYTES));
    const batches: CommitBatch[] = [];
    const add: Failure[] = [];
    const returned: Delivery[] = [];
    const mended: string[] = [];
    let [item, output] = [0, 0];
    for (const record of records) {
      const { delivery } = record;
      const [firstItem, firstOutput] = [item, output];
      for (; items[item]?.record === record; item++) if (!items[item]!.failure) output++;

      const repeat = this.#repeats.size > 0 ? this.#repeats.get(delivery) : undefined;
      if (repeat) {
        if (!addRepeat(batches, delivery, repeat)) returned.push(delivery);
        else for (const failure of repeat as readonly Failure[]) add.push(failure);
        continue;
      }
      const bytes = this.#stream ? bytesOf(encoded, firstOutput, output) : 0;
      if (bytes > mostBytes) {
        delivery.unstorable = tooLarge(bytes, mostBytes);
        this.#with.onUnstorable();
        continue;
      }
      const key = record.replaces?.keyHash;
      if (key && output - firstOutput === item - firstItem) mended.push(key);
      const batch = addEntry(batches, delivery);
      for (let at = firstItem, next = firstOutput; at < item; at++) {
        const { failure } = items[at]!;
        if (!failure) batch.addOutput(encoded[next++]);
        else if (add.push(failure)) batch.addFailure(failure);
      }
    }
    return { add, remove: [], batches, returned, mended };
  }

  #persist<T>(sink: Sink<never>, write: () => Promise<T>): Promise<T> {
    const { shutdown, status } = this.#with;
    const which = sink.name ? `The sink "${sink.name}"` : "A sink";
    return persist(() => unlessAborted(write(), shutdown.deadline), {
      stop: shutdown.stop,
      delayMs: sinkDelayMs,
      report: async (error) => {
        await this.#beforeReport?.();
        // The error itself is left out, since a client's may hold a request and its headers.
        const message = this.#session.mask(errorMessage(error));
        status.waitFor(
          sink,
          new Error(`${which} failed, and its entries stay pending until it works: ${message}`),
        );
      },
    }).finally(() => status.goOn(sink));
  }
}

/** Adds an entry with the failures of its first delivery, and tells whether it had one that ran. */
function addRepeat(batches: CommitBatch[], delivery: Delivery, repeat: Repeat | undefined): boolean {
  if (typeof repeat !== "object") return false;
  const batch = addEntry(batches, delivery);
  for (const failure of repeat) batch.addFailure(failure);
  return true;
}

function bytesOf(outputs: readonly EncodedOutput[], start: number, end: number): number {
  let bytes = 0;
  for (let at = start; at < end; at++) bytes += outputSize(outputs[at]!);
  return bytes;
}

function tooLarge(bytes: number, mostBytes: number): RangeError {
  const [taken, most] = [bytes, mostBytes].map((size) => Math.ceil(size / 1024 / 1024));
  return new RangeError(
    `The outputs of this entry take ${taken} MiB, and at most ${most} MiB can commit to a stream together. Split the entry, or write its outputs to a sink.`,
  );
}
