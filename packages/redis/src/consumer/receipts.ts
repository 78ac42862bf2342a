import { randomUUID } from "node:crypto";
import type { Failure, Receipt, ReceiptOptions, ReceiptSink } from "@spillway/core";
import { errorMessage, type Results, type Session } from "@spillway/core/adapter";
import { type LetterList, toLetterList, storeOnce, fromLetterList } from "@spillway/core/internal";
import { fullKey } from "../client/keys.ts";
import { type Delivery, REPLAY, SOURCE, STREAMS, type StreamNumber } from "./delivery.ts";
import type { Group } from "./group.ts";
import type { Settings } from "./options.ts";
import type { EntryRecord } from "./records.ts";
import { doneScript, epochScript } from "./scripts/receipts.ts";
import type { Status } from "./status.ts";

/** The note of requeued failures that go back to the dead letters as they are. */
const RETURNED = "returned";

/** What an earlier delivery made of an entry whose outputs, if any, are stored already. */
export type Repeat = readonly Failure[] | typeof RETURNED;

/** Stores outputs in a sink together with their entries' ids, so that a repeated delivery stores nothing. */
export class Receipts<Out> {
  readonly #sink: ReceiptSink<Out>;
  readonly #session: Session<Out>;
  readonly #settings: Settings<Out>;
  readonly #group: Group;
  readonly #status: Status;
  /** By scope. */
  readonly #prunedBefore = new Map<string, string>();

  constructor(
    sink: ReceiptSink<Out>,
    session: Session<Out>,
    settings: Settings<Out>,
    group: Group,
    status: Status,
  ) {
    this.#sink = sink;
    this.#session = session;
    this.#settings = settings;
    this.#group = group;
    this.#status = status;
  }

  /** Stores the results of entries of one stream. Gives those of them that had been stored before. */
  async store(results: Results<Out, EntryRecord>, signal: AbortSignal): Promise<Map<Delivery, Repeat>> {
    const deliveries = results.records.map(({ delivery }) => delivery);
    const receipts = await storeOnce(this.#session, this.#sink, results, {
      ...(await this.#options(deliveries[0]!.stream, signal)),
      describe: ({ delivery, isStale }) => ({ id: sortable(delivery.id), stale: isStale }),
      noteOf,
    });
    return repeatsOf(deliveries, receipts);
  }

  /** Notes that requeued entries are to be returned. Gives those of them that had been stored before. */
  async storeReturned(deliveries: readonly Delivery[], signal: AbortSignal): Promise<Map<Delivery, Repeat>> {
    const records = deliveries.map(({ id }) => ({ id: sortable(id), outputs: [] }));
    const options = await this.#options(REPLAY, signal);
    return repeatsOf(deliveries, await this.#sink.writeOnce(records, () => RETURNED, options));
  }

  /** Has the sink forget the entries that the whole group is done with. */
  async prune(signal: AbortSignal): Promise<void> {
    const done = await this.#group.run("inspect", doneScript, []);
    for (const stream of done ? STREAMS : []) {
      const [oldestPending, lastDelivered] = done![stream];
      const scope = this.#scope(stream, done![0]);
      const before = oldestPending ? sortable(oldestPending) : `${sortable(lastDelivered)}+`;
      if (lastDelivered === "0-0" || this.#prunedBefore.get(scope) === before) continue;
      try {
        await this.#sink.forgetBefore(before, { scope, signal });
        this.#prunedBefore.set(scope, before);
      } catch (error) {
        // The next try deletes these too.
        if (!signal.aborted)
          this.#status.report(new Error(`Cannot prune receipts: ${this.#session.mask(errorMessage(error))}`));
      }
    }
  }

  async #options(stream: StreamNumber, signal: AbortSignal): Promise<ReceiptOptions> {
    const epoch = await this.#group.run("inspect", epochScript, [randomUUID()]);
    const onOutage = (reason: string | undefined): void =>
      reason === undefined ? this.#status.goOn(this) : this.#status.waitFor(this, new Error(reason));
    return { scope: this.#scope(stream, epoch), signal, onOutage };
  }

  #scope(number: StreamNumber, epoch: string): string {
    const { redis, stream, group } = this.#settings;
    return JSON.stringify([
      "redis",
      fullKey(redis, stream),
      group,
      number === SOURCE ? "source" : "replay",
      epoch,
    ]);
  }
}

function sortable(entryId: string): string {
  return entryId.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}

function noteOf(failures: readonly Failure[]): string {
  return failures.length === 0 ? "" : JSON.stringify(toLetterList(failures));
}

async function failuresIn(note: string): Promise<Failure[]> {
  return note ? fromLetterList(JSON.parse(note) as LetterList) : [];
}

async function repeatsOf(
  deliveries: readonly Delivery[],
  receipts: readonly Receipt[],
): Promise<Map<Delivery, Repeat>> {
  const repeats = new Map<Delivery, Repeat>();
  for (const [at, { isRepeat, note = "" }] of receipts.entries()) {
    if (isRepeat) repeats.set(deliveries[at]!, note === RETURNED ? note : await failuresIn(note));
  }
  return repeats;
}
