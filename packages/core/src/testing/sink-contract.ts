import type { Sink } from "../engine/sink.ts";
import { type ContractCase, casesOf, expectSame, store } from "./contract.ts";

/** An empty sink under test, and the means to feed it and look inside it. */
export interface SinkSubject<T> {
  readonly sink: Sink<T>;
  /** Makes an item that the sink accepts: a different one for each number. */
  item(number: number): T;
  /** All that is stored so far, oldest first. It is compared with the items by its JSON. */
  stored(): Iterable<unknown> | Promise<Iterable<unknown>>;
  /** An item that the sink must refuse, if there is such a thing. */
  readonly unstorable?: T;
}

/**
 * The rules that the engine relies on in a sink. `open` is called once for each case.
 *
 * @example
 * for (const { name, run } of sinkContract(openSubject)) test(name, run);
 */
export function sinkContract<T>(open: () => SinkSubject<T> | Promise<SinkSubject<T>>): ContractCase[] {
  const items = (subject: SinkSubject<T>, from: number, count: number): T[] =>
    Array.from({ length: count }, (_, index) => subject.item(from + index));
  const expectStored = async (subject: SinkSubject<T>, expected: readonly T[]): Promise<void> =>
    expectSame("Stored items", [...(await subject.stored())], expected);

  return casesOf<SinkSubject<T>>(
    {
      async "has stored a batch, in order, when write resolves"(subject) {
        const [first, second] = [items(subject, 0, 3), items(subject, 3, 2)];
        await store(subject.sink, first);
        await expectStored(subject, first);
        await store(subject.sink, second);
        await expectStored(subject, [...first, ...second]);
      },
      async "takes an empty batch"(subject) {
        await store(subject.sink, []);
        await expectStored(subject, []);
      },
      async "takes a large batch, and leaves the array unchanged"(subject) {
        const batch = Object.freeze(items(subject, 0, 5000));
        await store(subject.sink, batch);
        await expectStored(subject, batch);
      },
      async "loses nothing when writes overlap"(subject) {
        const batches = Array.from({ length: 10 }, (_, index) => items(subject, index * 20, 20));
        await Promise.all(batches.map((batch) => store(subject.sink, batch)));
        const sorted = (all: Iterable<unknown>): string[] =>
          Array.from(all, (item) => JSON.stringify(item)).sort();
        expectSame("Stored items", sorted(await subject.stored()), sorted(batches.flat()));
      },
      async "refuses only what it cannot store, by index"(subject) {
        const good = items(subject, 0, 2);
        const bad = "unstorable" in subject ? [subject.unstorable as T] : [];
        const refusals = (await subject.sink.write([...good.slice(0, 1), ...bad, ...good.slice(1)])) ?? [];
        expectSame(
          "Refusals, as index and whether it has an error",
          refusals.map(({ index, error }) => [index, error !== undefined]),
          bad.map(() => [1, true]),
        );
        await expectStored(subject, good);
      },
    },
    open,
    ({ sink }) => sink.close?.(),
  );
}
