import type { Ledger, LedgerOptions, QueueChange } from "../commit/ledger.ts";
import { memoryDeadLetters } from "../dead-letters/memory-dead-letters.ts";
import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import type { Refusal } from "../engine/sink.ts";
import { type ContractCase, casesOf, expectRejection, expectSame } from "./contract.ts";
import { awkwardFailures, failureWith } from "./sample-failures.ts";

/** An empty store that keeps ledgers, and the means to feed it and look inside it. */
export interface LedgerSubject<T> {
  /** Opens a ledger in that store, as a new process would: a sink's `ledger`, or a queue's `jobLedger`. */
  ledger(options: LedgerOptions): Promise<Ledger<T> | undefined>;
  /** Left out for a queue's ledger, whose commits hold no outputs. */
  readonly outputs?: {
    /** Makes an output that is accepted: a different one for each number. */
    item(number: number): T;
    /** All that is stored so far, oldest first. It is compared with the items by its JSON. */
    stored(): Iterable<unknown> | Promise<Iterable<unknown>>;
    /** An output that must be refused, if there is such a thing. */
    readonly unstorable?: T;
  };
  /** The jobs' queue, which must be empty. By default one in memory. */
  readonly queue?: DeadLetterQueue;
  close?(): Promise<void>;
}

/**
 * The rules that a job relies on in a sink or queue that keeps its position. `open` is called once for each case.
 *
 * @example
 * const cases = ledgerContract(() => {
 *   const sink = mySink(newTable());
 *   return { ledger: (options) => sink.ledger(options), outputs: { item: (id) => ({ id }), stored: readTable } };
 * });
 * for (const { name, run } of cases) test(name, run);
 */
export function ledgerContract<T>(open: () => LedgerSubject<T> | Promise<LedgerSubject<T>>): ContractCase[] {
  return casesOf<Trial<unknown>>(
    rules,
    async () => new Trial(await open()),
    (trial) => trial.close(),
  );
}

const NO_CHANGE: QueueChange = { remove: [], add: [] };

/** Drives a subject as a job does, and closes whatever a broken rule leaves open. */
class Trial<T> {
  readonly subject: LedgerSubject<T>;
  readonly queue: DeadLetterQueue;
  readonly #open = new Set<Ledger<T>>();

  constructor(subject: LedgerSubject<T>) {
    this.subject = subject;
    this.queue = subject.queue ?? memoryDeadLetters();
  }

  async open(job = "orders", options: Partial<LedgerOptions> = {}): Promise<Ledger<T>> {
    const ledger = await this.subject.ledger({ job, queue: this.queue, ...options });
    if (!ledger) throw new Error("Expected a ledger");
    this.#open.add(ledger);
    return ledger;
  }

  release(ledger: Ledger<T>): Promise<void> {
    this.#open.delete(ledger);
    return ledger.close();
  }

  async reopen(ledger: Ledger<T>, job?: string): Promise<Ledger<T>> {
    await this.release(ledger);
    return this.open(job);
  }

  items(from: number, count: number): T[] {
    const { outputs } = this.subject;
    return outputs ? Array.from({ length: count }, (_, index) => outputs.item(from + index)) : [];
  }

  commit(ledger: Ledger<T>, state: string, batches: T[][] = [], change = NO_CHANGE): Promise<void> {
    const encoded = batches.filter((batch) => batch.length > 0).map((batch) => ledger.encode(batch));
    return ledger.commit(encoded, async () => ({ state, change }));
  }

  async expectStored(expected: readonly T[]): Promise<void> {
    expectSame("Stored outputs", [...((await this.subject.outputs?.stored()) ?? [])], expected);
  }

  async close(): Promise<void> {
    for (const ledger of this.#open) await ledger.close();
    await this.subject.close?.();
  }
}

const rules: Record<string, (trial: Trial<unknown>) => Promise<void>> = {
  async "starts with nothing, and opening it commits nothing"(trial) {
    const { state, others, pending, outputsAreGone } = await trial.reopen(await trial.open());
    expectSame(
      "A new ledger",
      { state, others: [...others], pending, outputsAreGone },
      {
        others: [],
        outputsAreGone: false,
      },
    );
  },

  async "has stored the batches, in order, when a commit resolves"(trial) {
    const ledger = await trial.open();
    await trial.commit(ledger, "1", [trial.items(0, 3), trial.items(3, 2000)]);
    await trial.expectStored(trial.items(0, 2003));
    await trial.commit(ledger, "2", [trial.items(2003, 1)]);
    await trial.expectStored(trial.items(0, 2004));
  },

  async "gives back the last state exactly, also of a commit with no outputs"(trial) {
    let ledger = await trial.open();
    for (const state of [JSON.stringify({ file: 'é\n"🌊"\\' }), "long ".repeat(50_000), "short"]) {
      await trial.commit(ledger, "earlier");
      await trial.commit(ledger, state);
      ledger = await trial.reopen(ledger);
      expectSame("State", ledger.state, state);
    }
  },

  async "stores nothing of a batch that is only encoded, or whose commit cannot conclude"(trial) {
    const ledger = await trial.open();
    await trial.commit(ledger, "1", [trial.items(0, 2)]);
    const batches = trial.subject.outputs ? [ledger.encode(trial.items(2, 2))] : [];
    await expectRejection("A commit whose conclusion throws", () =>
      ledger.commit(batches, () => {
        throw new Error("no checkpoint");
      }),
    );
    expectSame("State", (await trial.reopen(ledger)).state, "1");
    await trial.expectStored(trial.items(0, 2));
  },

  async "commits a payload that was sent to another thread, or encoded during a commit"(trial) {
    if (!trial.subject.outputs) return;
    const ledger = await trial.open();
    const first = trial.commit(ledger, "1", [trial.items(0, 2)]);
    const batch = ledger.encode(trial.items(2, 2));
    await first;
    const sent = { ...batch, payload: structuredClone(batch.payload) };
    await ledger.commit([sent], () => ({ state: "2", change: NO_CHANGE }));
    await trial.expectStored(trial.items(0, 4));
  },

  async "refuses only what it cannot store, by its index in the batch"(trial) {
    const { outputs } = trial.subject;
    if (!outputs || !("unstorable" in outputs)) return;
    const ledger = await trial.open();
    const batches = [trial.items(0, 2), [outputs.item(2), outputs.unstorable, outputs.item(3)]];
    const encoded = batches.map((batch) => ledger.encode(batch));
    let late: readonly (readonly Refusal[])[] = [];
    await ledger.commit(encoded, (refusals) => {
      late = refusals;
      return { state: "1", change: NO_CHANGE };
    });
    const refused = encoded.map(({ refusals }, at) =>
      [...refusals, ...(late[at] ?? [])].map(({ index }) => index),
    );
    expectSame("Refused indexes", refused, [[], [1]]);
    if (!ledger.refusesAtCommit) expectSame("Refusals at the commit", late.flat(), []);
    await trial.expectStored(trial.items(0, 4));
  },

  async "makes a change to the queue, or keeps it pending until it is settled"(trial) {
    await trial.queue.write([failureWith({ id: "old" })]);
    const change = { remove: ["old"], add: awkwardFailures() };
    let ledger = await trial.open();
    await trial.commit(ledger, "1", [trial.items(0, 1)], change);
    ledger = await trial.reopen(await trial.reopen(ledger));
    if (ledger.changesQueue) {
      const failures = [];
      for await (const failure of trial.queue.read()) failures.push(failure);
      expectSame("The queue", failures, change.add);
    } else {
      expectSame(
        "Pending change",
        [ledger.pending?.remove, ledger.pending?.add],
        [change.remove, change.add],
      );
      await ledger.settle();
    }
    const { state, pending } = await trial.reopen(ledger);
    expectSame("A settled ledger", { state, pending }, { state: "1" });
  },

  async "keeps each job's state and pending change apart"(trial) {
    let ledger = await trial.open("orders");
    await trial.commit(ledger, "1", [trial.items(0, 1)], { remove: ["old"], add: [] });
    ledger = await trial.reopen(ledger, "__proto__");
    expectSame("Another job's ledger", { state: ledger.state, pending: ledger.pending }, {});
    if (trial.subject.outputs) expectSame("Other jobs", [...ledger.others], [["orders", "1"]]);
    await trial.commit(ledger, "2", [trial.items(1, 1)]);
    ledger = await trial.reopen(ledger, "orders");
    expectSame("State", ledger.state, "1");
    if (!ledger.changesQueue) expectSame("Pending removals", ledger.pending?.remove, ["old"]);
    await trial.expectStored(trial.items(0, 2));
  },

  async "admits one holder, names it to a waiter, and lets a waiter give up"(trial) {
    const holder = await trial.open();
    const impatience = new AbortController();
    const named: string[] = [];
    const onWait = (name: string): void => {
      named.push(name);
      impatience.abort("gave up");
    };
    const reason = await expectRejection("Opening a ledger that is held", () =>
      trial.open("orders", { signal: impatience.signal, onWait }),
    );
    expectSame("The reason of an aborted wait", reason, "gave up");
    expectSame("Holders named", named.map(Boolean), [true]);

    let patient!: Promise<Ledger<unknown>>;
    await new Promise((waits, fails) =>
      (patient = trial.open("orders", { onWait: waits })).then(waits, fails),
    );
    await trial.commit(holder, "while it waited");
    await trial.release(holder);
    expectSame("The state that a waiter finds", (await patient).state, "while it waited");
  },
};
