import type { Position } from "../engine/source.ts";
import type { Failure } from "../failure/failure.ts";

/** One output or, if `failure` is set, one failure, with the source record that it came from. */
export interface ResultItem<Output, Record> {
  readonly record: Record;
  readonly value: Output;
  readonly failure: Failure | undefined;
}

/** A batch of finished work. It holds all the results of each of its records. */
export class Results<Output = unknown, Record = unknown> {
  /** The source's records that have finished, those with no result included. In an ordered run, in their order. */
  readonly records: Record[] = [];
  /** Outputs and failures together, in order. */
  readonly items: ResultItem<Output, Record>[] = [];
  /** How many source elements have finished. */
  elements = 0;
  /** The record of each element that a step has dropped. */
  readonly dropped: Record[] = [];
  /** Whether its records are an unbroken run of a source that gives positions. */
  isResumable = false;

  /** In a resumable session: the end of the unbroken run of finished records, if the source gives positions. */
  get position(): Position | undefined {
    return this.isResumable
      ? (this.records.at(-1) as { position?: Position } | undefined)?.position
      : undefined;
  }

  /** A new array of the outputs. */
  get outputs(): Output[] {
    const outputs: Output[] = [];
    for (const item of this.items) if (!item.failure) outputs.push(item.value);
    return outputs;
  }

  /** A new array of the failures. */
  get failures(): Failure[] {
    const failures: Failure[] = [];
    for (const { failure } of this.items) if (failure) failures.push(failure);
    return failures;
  }

  /** A batch of only some of the records, for a host that has lost the others or commits them apart. */
  only(keeps: (record: Record) => boolean): Results<Output, Record> {
    const kept = new Results<Output, Record>();
    for (const record of this.records) if (keeps(record)) kept.records.push(record);
    for (const item of this.items) if (keeps(item.record)) kept.items.push(item);
    for (const record of this.dropped) if (keeps(record)) kept.dropped.push(record);
    kept.elements = kept.records.length;
    return kept;
  }

  /** Each record with its own items, and how many of its elements were dropped. */
  *byRecord(): Generator<{ record: Record; items: ResultItem<Output, Record>[]; filtered: number }, void> {
    const { items, dropped } = this;
    let [item, drop] = [0, 0];
    for (const record of this.records) {
      const [firstItem, firstDrop] = [item, drop];
      while (items[item]?.record === record) item++;
      while (dropped[drop] === record) drop++;
      yield { record, items: items.slice(firstItem, item), filtered: drop - firstDrop };
    }
  }
}
