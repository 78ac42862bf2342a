import type { Position, Source, SourceRecord } from "../engine/source.ts";
import { type ContractCase, casesOf, expectSame } from "./contract.ts";

/** Some input, and what a source must make of it. */
export interface SourceSubject<T> {
  /** Makes a source over that same input, as a new process would. */
  source(): Source<T>;
  /** The values of its readable records, in order: at least two. They are compared by their JSON. */
  readonly values: readonly T[];
  close?(): Promise<void>;
}

/**
 * The rules that a job relies on in a source with ids and positions. `open` is called once for each case.
 *
 * @example
 * const cases = sourceContract(() => ({ source: () => mySource("three-rows.db"), values: ["a", "b", "c"] }));
 * for (const { name, run } of cases) test(name, run);
 */
export function sourceContract<T>(open: () => SourceSubject<T> | Promise<SourceSubject<T>>): ContractCase[] {
  return casesOf<SourceSubject<unknown>>(rules, open, (subject) => subject.close?.());
}

const MOST_RESUMPTIONS = 25;

async function readAll(source: Source<unknown>, from?: Position): Promise<SourceRecord<unknown>[]> {
  const records: SourceRecord<unknown>[] = [];
  for await (const batch of source.batches(from === undefined ? {} : { from })) {
    for (const record of batch) records.push(record);
  }
  return records;
}

const valuesOf = (records: readonly SourceRecord<unknown>[]): unknown[] =>
  records.flatMap((record) => ("value" in record ? [record.value] : []));

/** A position as a job has it after a restart. */
const stored = (position: Position | undefined): Position => JSON.parse(JSON.stringify(position ?? null));

const rules: Record<string, (subject: SourceSubject<unknown>) => Promise<void>> = {
  async "gives its values in order"(subject) {
    expectSame("Values", valuesOf(await readAll(subject.source())), subject.values);
  },

  async "gives each record an id of its own, which is the same at each delivery"(subject) {
    const ids = (await readAll(subject.source())).map(({ id }) => id);
    expectSame("Distinct ids", new Set(ids.filter((id) => typeof id === "string")).size, ids.length);
    expectSame(
      "Ids of a second delivery",
      (await readAll(subject.source())).map(({ id }) => id),
      ids,
    );
  },

  async "goes on after any record's position with the same records, ids and context"(subject) {
    const all = await readAll(subject.source());
    const facts = (records: readonly SourceRecord<unknown>[]): unknown[] =>
      records.map((record) => [record.id, record.context, valuesOf([record])]);
    const stride = Math.ceil(all.length / MOST_RESUMPTIONS);
    for (let done = all.length; done > 0; done -= stride) {
      const position = stored(all[done - 1]?.position);
      expectSame(`Whether record ${done} has a position`, position !== null, true);
      expectSame(
        `Records after ${done}`,
        facts(await readAll(subject.source(), position)),
        facts(all.slice(done)),
      );
    }
  },

  async "goes on after a position that it gave when it was itself resumed"(subject) {
    const all = await readAll(subject.source());
    const [second] = await readAll(subject.source(), stored(all[0]?.position));
    const rest = await readAll(subject.source(), stored(second?.position));
    expectSame(
      "Ids after two resumptions",
      rest.map(({ id }) => id),
      all.slice(2).map(({ id }) => id),
    );
  },
};
