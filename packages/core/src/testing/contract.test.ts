// The suites are worth running only if they fail a faulty adapter.
import { expect, test } from "vitest";
import type { Ledger, QueueChange } from "../commit/ledger.ts";
import { memoryDeadLetters } from "../dead-letters/memory-dead-letters.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Sink } from "../engine/sink.ts";
import type { Source } from "../engine/source.ts";
import {
  type ContractCase,
  type LedgerSubject,
  ledgerContract,
  queueContract,
  sinkContract,
  sourceContract,
} from "../testing.ts";

async function brokenRules(cases: ContractCase[]) {
  const broken: string[] = [];
  for (const { name, run } of cases) await run().catch(() => broken.push(name));
  return broken.join("\n");
}

const queueFaults: [string, (queue: DeadLetterQueue) => Partial<DeadLetterQueue>, string][] = [
  [
    "drops bytes",
    (queue) => ({ write: (batch) => queue.write(batch.map((each) => each.withoutEncodedElements())) }),
    "gives back every field",
  ],
  ["removes nothing", () => ({ remove: async () => {} }), "removes only the given ids"],
  ["ignores queries", (queue) => ({ read: () => queue.read() }), "finds failures by each field"],
  ["admits every locker", () => ({ lock: async () => async () => {} }), "admits one holder"],
  [
    "reads what is written meanwhile",
    (queue) => ({
      async *read(query) {
        const seen = new Set<string>();
        for (const _ of ["first pass", "second pass"]) {
          for await (const each of queue.read(query)) if (seen.size < seen.add(each.id).size) yield each;
        }
      },
    }),
    "reads only what was there at the start",
  ],
];

test.each(queueFaults)("fails a queue that %s", async (_, fault, rule) => {
  const open = () => {
    const queue = memoryDeadLetters();
    return { ...queue, ...fault(queue) };
  };
  expect(await brokenRules(queueContract(open))).toContain(rule);
});

const sinkFaults: [string, (stored: number[]) => Sink<number>["write"], string][] = [
  [
    "resolves early",
    (stored) => async (batch) => void setTimeout(() => stored.push(...batch)),
    "when write resolves",
  ],
  [
    "cuts a batch short",
    (stored) => async (batch) => void stored.push(...batch.slice(0, 500)),
    "a large batch",
  ],
  [
    "drops an item silently",
    (stored) => async (batch) => void stored.push(...batch.filter((n) => n >= 0)),
    "refuses only",
  ],
];

test.each(sinkFaults)("fails a sink that %s", async (_, writeTo, rule) => {
  const open = () => {
    const stored: number[] = [];
    return { sink: { write: writeTo(stored) }, item: (n: number) => n, stored: () => stored, unstorable: -1 };
  };
  expect(await brokenRules(sinkContract(open))).toContain(rule);
});

/** A correct ledger in memory, for one job at a time, with a fault laid over it. */
function ledgerSubject(fault: (ledger: Ledger<number>) => Partial<Ledger<number>>): LedgerSubject<number> {
  const stored: number[] = [];
  const states = new Map<string, string>();
  const pending = new Map<string, QueueChange>();
  const locks = memoryDeadLetters();
  return {
    outputs: { item: (number) => number, stored: () => stored },
    async ledger({ job, signal, onWait }) {
      const ledger: Ledger<number> = {
        close: await locks.lock({ signal, onWait }),
        state: states.get(job),
        others: new Map([...states].filter(([name]) => name !== job)),
        pending: pending.get(job),
        outputsAreGone: false,
        changesQueue: false,
        refusesAtCommit: false,
        encode: (outputs) => ({ payload: [...outputs], size: 0, refusals: [] }),
        async commit(batches, conclude) {
          const { state, change } = await Promise.resolve(conclude([]));
          stored.push(...batches.flatMap(({ payload }) => payload as number[]));
          states.set(job, state);
          if (change.remove.length + change.add.length > 0) pending.set(job, change);
        },
        settle: async () => void pending.delete(job),
      };
      return { ...ledger, ...fault(ledger) };
    },
  };
}

const ledgerFaults: [string, Parameters<typeof ledgerSubject>[0], RegExp][] = [
  ["has no fault", () => ({}), /^$/],
  ["forgets its state", () => ({ state: undefined }), /gives back the last state/],
  ["forgets a pending change", () => ({ pending: undefined }), /keeps it pending/],
  ["never settles", () => ({ settle: async () => {} }), /until it is settled/],
  [
    "turns batches round",
    (ledger) => ({ commit: (all, conclude) => ledger.commit(all.toReversed(), conclude) }),
    /in order/,
  ],
];

test.each(ledgerFaults)("judges a ledger that %s", async (_, fault, rule) => {
  expect(await brokenRules(ledgerContract(() => ledgerSubject(fault)))).toMatch(rule);
});

const sourceFaults: [string, (at: number, from: number) => object, RegExp][] = [
  ["has no fault", () => ({}), /^$/],
  ["makes up its ids", () => ({ id: crypto.randomUUID() }), /the same at each delivery/],
  ["gives the place before a record", (at) => ({ position: at }), /goes on after any record's position/],
  ["counts positions from where it resumed", (at, from) => ({ position: at - from + 1 }), /itself resumed/],
];

test.each(sourceFaults)("judges a source that %s", async (_, fault, rule) => {
  const values = ["a", "b", "c"];
  const source = (): Source<string> => ({
    batches: ({ from = 0 } = {}) => [
      values
        .map((value, at) => ({ value, id: value, position: at + 1, ...fault(at, Number(from)) }))
        .slice(Number(from)),
    ],
  });
  expect(await brokenRules(sourceContract(() => ({ source, values })))).toMatch(rule);
});
