import type { FailureQuery } from "../dead-letters/failure-query.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { checkFrom, type ReplayFrom } from "../dead-letters/restart.ts";
import { FailureSelection, type Selected, type SelectionOptions } from "../dead-letters/selection.ts";
import type { Plan } from "../engine/plan.ts";
import type { RecordFormats, SourceRecord } from "../engine/source.ts";
import { maskText } from "../masking/masking.ts";
import { type ReplayInput, type ReplayRecord, replayRecord } from "./replay-record.ts";
import { findCoder, restartIn } from "./start.ts";
import { restartAmongSiblings, WithheldSiblings } from "./withheld-siblings.ts";

/** One run, and the failures that it settles. */
export type Rerun = ReplayRecord & { readonly ids: readonly string[] };

/** Which failures to run again, and how. */
export interface RerunOptions extends Omit<SelectionOptions, "restartOf"> {
  readonly query?: FailureQuery | undefined;
  readonly from?: ReplayFrom | undefined;
  readonly patch?: ReplayInput["patch"];
  readonly dryRun?: boolean | undefined;
}

/** The formats of several adapters as one. */
export function joinFormats(parts: readonly unknown[]): Required<RecordFormats> {
  const all = parts.map((part) => Object(part) as RecordFormats);
  return {
    coders: all.flatMap(({ coders }) => coders ?? []),
    async reread(locators) {
      const records: (SourceRecord<unknown> | undefined)[] = locators.map(() => undefined);
      for (const formats of all) {
        const missing = [...locators.keys()].filter((at) => !records[at]);
        const found = missing.length > 0 && (await formats.reread?.(missing.map((at) => locators[at]!)));
        if (found) missing.forEach((at, index) => (records[at] = found[index]));
      }
      return records;
    },
  };
}

/** A selection of failures as a source of records for a pipeline. */
export class Reruns {
  readonly selection: FailureSelection;
  readonly #plan: Plan;
  readonly #queue: DeadLetterQueue;
  readonly #source: () => unknown;
  readonly #options: RerunOptions;

  /** `source` is called only if a record must be read again, or has a coder that nobody else knows. */
  constructor(plan: Plan, queue: DeadLetterQueue, source: () => unknown, options: RerunOptions) {
    const { from, patch } = options;
    checkFrom(from);
    this.#plan = plan;
    this.#queue = queue;
    this.#source = source;
    this.#options = options;
    this.selection = new FailureSelection(queue, {
      ...options,
      restartOf(failure) {
        const restart =
          (from !== "origin" && restartAmongSiblings(plan, failure)) ||
          restartIn(plan, failure, from, patch !== undefined);
        return "reason" in restart ? { reason: maskText(plan.captures[0]!.masker, restart.reason) } : restart;
      },
    });
  }

  async *batches({
    signal,
  }: {
    readonly signal?: AbortSignal | undefined;
  } = {}): AsyncGenerator<Rerun[], void> {
    const { from, patch, dryRun } = this.#options;
    const siblings = dryRun ? undefined : new WithheldSiblings(this.#plan, signal);
    const isKnown = ({ restart }: Selected): boolean =>
      !!restart!.encoded && !!findCoder(this.#plan, restart!.encoded.coder, 0, this.#queue.coders ?? []);
    for await (const batch of this.selection.batches(signal)) {
      const { coders, reread } = joinFormats([batch.every(isKnown) || (await this.#source()), this.#queue]);
      const withheld = batch.filter(({ restart }) => !restart!.encoded);
      const found = await reread(withheld.map(({ failure }) => failure.locator!));
      const records = new Map(withheld.map((selected, at) => [selected, found[at]]));
      const reruns: Rerun[] = [];
      for (const selected of batch) {
        if (this.selection.skipIfBehind(selected)) continue;
        const record = await replayRecord(this.#plan, selected.failure, {
          from,
          patch,
          coders,
          reread: records.get(selected),
          restart: selected.restart,
          siblings,
        });
        if ("reason" in record) this.selection.skip(selected, record.reason);
        else reruns.push(Object.assign(record, { ids: selected.ids }));
      }
      if (reruns.length > 0) yield reruns;
    }
  }
}
