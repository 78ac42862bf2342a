import type { Failure, Refusal, Sink } from "@spillway/core";
import { errorMessage, maskText, type Results, type Session } from "@spillway/core/adapter";
import { storeFailures, writeTo } from "@spillway/core/internal";
import { fullKey } from "../client/keys.ts";
import { type EncodedOutput, encodeOutput, type OutputStream } from "../output-fields.ts";
import { unlessAborted } from "../wait.ts";
import { addEntry, type CommitBatch } from "./commit-batch.ts";
import type { Committer } from "./committer.ts";
import type { Settings } from "./options.ts";
import { persist, sinkDelayMs } from "../client/persist.ts";
import type { EntryRecord } from "./records.ts";
import type { Shutdown } from "./shutdown.ts";
import { stableIds } from "./stable-ids.ts";

/** A batch of finished entries. */
export type EntryResults<Out> = Results<Out, EntryRecord>;

/** Told of a sink's error, and waited for. */
type Report = (error: Error) => unknown;

/** Stores results: first in the user's sinks, then in Redis, which also acknowledges their entries. */
export class ResultStore<Out> {
  readonly #session: Session<Out>;
  readonly #settings: Settings<Out>;
  readonly #committer: Committer;
  readonly #shutdown: Shutdown;
  readonly #scope: string;

  constructor(session: Session<Out>, settings: Settings<Out>, committer: Committer, shutdown: Shutdown) {
    this.#session = session;
    this.#settings = settings;
    this.#committer = committer;
    this.#shutdown = shutdown;
    this.#scope = JSON.stringify([fullKey(settings.redis, settings.stream), settings.group]);
  }

  async store(results: EntryResults<Out>, report: Report): Promise<void> {
    const { outputStream, outputSink, failureSinks } = this.#settings;
    const records = this.#withoutLost(results);
    if (outputSink) {
      await this.#persist(
        outputSink,
        async () => this.#refuse(results, await writeTo(outputSink, results.outputs), outputSink.name),
        report,
      );
    }
    const encoded = outputStream && this.#encodeOutputs(results, outputStream);

    const { items } = results;
    const batches: CommitBatch[] = [];
    const failures: Failure[] = [];
    let at = 0;
    for (const record of records) {
      const batch = addEntry(batches, record.delivery);
      let withStableIds: ReturnType<typeof stableIds> | undefined;
      for (; items[at]?.record === record; at++) {
        const { failure } = items[at]!;
        if (failure) {
          withStableIds ??= stableIds(this.#scope, record.delivery);
          failures.push(withStableIds(failure));
          batch.addFailure(failures.at(-1)!);
        } else {
          batch.addOutput(encoded?.[at]);
        }
      }
    }
    if (failureSinks.length > 0 && failures.length > 0) await this.#writeFailures(failures, report);
    await this.#committer.commit(batches);
  }

  /** Takes the items of entries that are known to be lost out of the results, and gives the other records. */
  #withoutLost({ records, items }: EntryResults<Out>): readonly EntryRecord[] {
    const isLost = ({ delivery }: EntryRecord): boolean => delivery.state === "lost";
    if (!records.some(isLost)) return records;
    const kept = records.filter((record) => !isLost(record));
    for (const item of items.splice(0)) if (!isLost(item.record)) items.push(item);
    this.#committer.drop(records.filter(isLost).map(({ delivery }) => delivery));
    return kept;
  }

  /** Each output's fields, at its item's index. An output that no entry can hold becomes a failure. */
  #encodeOutputs(
    results: EntryResults<Out>,
    { stream, toFields }: OutputStream<Out>,
  ): (EncodedOutput | undefined)[] {
    const refusals: Refusal[] = [];
    let index = -1;
    const encoded = results.items.map(({ value, failure }) => {
      if (failure) return undefined;
      index++;
      try {
        return encodeOutput(value, toFields);
      } catch (error) {
        refusals.push({ index, error });
        return undefined;
      }
    });
    this.#refuse(results, refusals, `redis:${fullKey(this.#settings.redis, stream)}`);
    return encoded;
  }

  #refuse({ items }: EntryResults<Out>, refusals: readonly Refusal[], sink: string | undefined): void {
    if (refusals.length > 0)
      this.#session.refuse(
        items.filter(({ failure }) => !failure),
        refusals,
        sink,
      );
  }

  /** Each sink is retried by itself, so that one's outage repeats nothing in the others. */
  async #writeFailures(failures: readonly Failure[], report: Report): Promise<void> {
    const sinks = this.#settings.failureSinks;
    const shown = failures.map((failure) => this.#session.forSinks(failure));
    for (const sink of sinks.filter(({ stores }) => stores !== false)) {
      let unstored = shown;
      const write = async (): Promise<void> => {
        const refusals = await writeTo(sink, [...unstored]);
        unstored = refusals.map(({ index }) => unstored[index]!);
        if (refusals[0]) throw refusals[0].error;
      };
      await this.#persist(sink, write, report);
    }
    await storeFailures(
      sinks.filter(({ stores }) => stores === false),
      shown,
    );
  }

  #persist(sink: Sink<never>, write: () => Promise<void>, report: Report): Promise<void> {
    const { masker } = this.#session.plan.captures[0]!;
    const which = sink.name ? `The sink "${sink.name}"` : "A sink";
    return persist(() => unlessAborted(write(), this.#shutdown.deadline), {
      stop: this.#shutdown.stop,
      delayMs: sinkDelayMs,
      // The error itself is left out, since a client's may hold a request and its headers.
      report: (error) =>
        report(
          new Error(
            `${which} failed, and its entries stay pending until it works: ${maskText(masker, errorMessage(error))}`,
          ),
        ),
    });
  }
}
