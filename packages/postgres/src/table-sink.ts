import type {
  FinishedRecord,
  Ledger,
  LedgerOptions,
  OutputEncoding,
  Receipt,
  ReceiptOptions,
  Refusal,
  WriteOptions,
} from "@spillway/core";
import { openBookkeeping } from "./commit/bookkeeping.ts";
import { openLedger } from "./commit/ledger.ts";
import { ReceiptBook } from "./commit/receipt-book.ts";
import { WriteMarks } from "./commit/write-marks.ts";
import type { Database, Patience } from "./connection/database.ts";
import { INSUFFICIENT_PRIVILEGE } from "./connection/own-tables.ts";
import type { Transaction } from "./connection/transaction.ts";
import { PostgresError } from "./postgres-error.ts";
import { Remembered } from "./remembered.ts";
import { tableText } from "./sql.ts";
import { encodeRows } from "./table/encode-rows.ts";
import type { Layout } from "./table/layout.ts";
import { readLayout, type Target } from "./table/read-layout.ts";
import { type Evidence, NO_EVIDENCE, weighRefusals } from "./table/table-faults.ts";
import { TableWriter } from "./table/table-writer.ts";

/** A sink may live for months, and must come to know a column that is added meanwhile. */
const LAYOUT_LIFE_MS = 60_000;
const PLAIN_WRITES = "(writes)";

/** What a transaction made of a batch. */
interface Stored {
  readonly refusals: Refusal[];
  readonly evidence: Evidence;
}

/** The three ways into a table: a job's ledger, plain writes, and writes with a receipt for each record. */
export class TableSink<T> {
  readonly name: string;
  readonly #database: Database;
  readonly #target: Target;
  readonly #toRow: ((output: T) => object) | undefined;
  readonly #patience: Patience;
  readonly #writer = new Remembered<TableWriter>(LAYOUT_LIFE_MS);
  readonly #marks = new Remembered<WriteMarks | undefined>();
  readonly #books = new Map<string, Remembered<ReceiptBook>>();
  #evidence = NO_EVIDENCE;
  /** That of the latest ledger. */
  #layout: Layout | undefined;

  constructor(database: Database, target: Target, toRow: ((output: T) => object) | undefined) {
    this.name = `postgres:${tableText(target.table)}`;
    this.#database = database;
    this.#target = target;
    this.#toRow = toRow;
    this.#patience = { purpose: `write to the table ${tableText(target.table)}` };
  }

  get encoding(): OutputEncoding<T> {
    return {
      layout: () => this.#layout,
      adopt: (layout) => void (this.#layout = layout as Layout),
      encode: (outputs) => encodeRows(this.#layout!, outputs, this.#toRow, undefined),
    };
  }

  async checkWritable(): Promise<void> {
    this.#writer.forget();
    await this.#openMarks(await this.#openWriter(this.#patience));
  }

  async ledger(options: LedgerOptions): Promise<Ledger<T>> {
    this.#writer.forget();
    const writer = await this.#openWriter({ ...options, ...this.#patience });
    const layout = (this.#layout = writer.layout);
    const encode = (outputs: readonly T[], { stale }: WriteOptions = {}) =>
      encodeRows(layout, outputs, this.#toRow, stale);
    return openLedger(
      { database: this.#database, schema: layout.schema, target: layout.name, writer, encode },
      options,
    );
  }

  async write(outputs: readonly T[], { stale }: WriteOptions = {}): Promise<Refusal[]> {
    if (outputs.length === 0) return [];
    const marks = await this.#openMarks(await this.#openWriter(this.#patience));
    let stored: Stored | undefined;
    const write = (isStored: (transaction: Transaction) => Promise<boolean>): Promise<void> =>
      this.#database.write(this.#patience, async (transaction) => {
        if (!(await isStored(transaction))) stored = await this.#store(transaction, outputs, stale);
      });
    await (marks?.around(write) ??
      write(async () => {
        if (!stored) return false;
        throw new PostgresError(
          `The connection broke while ${outputs.length} rows were being committed to ${tableText(this.#target.table)}, and they may or may not be stored. Spillway could tell if this role could create and change its tables in that schema.`,
        );
      }));
    this.#evidence = stored!.evidence;
    return stored!.refusals;
  }

  async writeOnce(
    records: readonly FinishedRecord<T>[],
    conclude: (index: number, refusals: readonly Refusal[]) => string,
    options: ReceiptOptions,
  ): Promise<Receipt[]> {
    if (records.length === 0) return [];
    const patience = { ...options, ...this.#patience };
    const book = await this.#openBook(options.scope, patience);
    if (!this.#evidence.met) this.#evidence = { ...this.#evidence, met: book.rulesMet };

    const [result, evidence] = await this.#database.write(patience, async (transaction) => {
      const receipts = await book.claim(transaction, [...new Set(records.map(({ id }) => id))]);
      const firstIndexOf = new Map<string, number>();
      records.forEach(
        ({ id }, index) => receipts.has(id) || firstIndexOf.has(id) || firstIndexOf.set(id, index),
      );
      const fresh = Array.from(firstIndexOf.values(), (index) => records[index]!);
      const stale = fresh.some((record) => record.stale !== undefined)
        ? fresh.flatMap((record) => record.outputs.map(() => record.stale === true))
        : undefined;
      const { refusals, evidence } = await this.#store(
        transaction,
        fresh.flatMap(({ outputs }) => outputs),
        stale,
      );

      const notes = new Map<string, string>();
      let [start, next] = [0, 0];
      for (const [id, index] of firstIndexOf) {
        const own: Refusal[] = [];
        const end = start + records[index]!.outputs.length;
        for (; (refusals[next]?.index ?? end) < end; next++)
          own.push({ ...refusals[next]!, index: refusals[next]!.index - start });
        start = end;
        const note = conclude(index, own);
        if (note) notes.set(id, note);
      }
      await book.annotate(transaction, notes);
      if (evidence.met && evidence.met !== this.#evidence.met)
        await book.keepRulesMet(transaction, evidence.met);
      const receiptOf = ({ id }: FinishedRecord<T>, index: number): Receipt =>
        receipts.get(id) ?? { isRepeat: firstIndexOf.get(id) !== index, note: notes.get(id) ?? "" };
      return [records.map(receiptOf), evidence] as const;
    });
    this.#evidence = evidence;
    return result;
  }

  async forgetBefore(id: string, options: ReceiptOptions): Promise<void> {
    const patience = { ...options, ...this.#patience };
    const book = await this.#openBook(options.scope, patience);
    await this.#database.write(patience, (transaction) => book.forgetBefore(transaction, id));
  }

  async #store(
    transaction: Transaction,
    outputs: readonly T[],
    stale: WriteOptions["stale"],
  ): Promise<Stored> {
    try {
      let writer =
        this.#writer.current ??
        this.#writer.set(new TableWriter(await readLayout(transaction, this.#target)));
      let batch = encodeRows(writer.layout, outputs, this.#toRow, stale);
      if (batch.refusals.length > 0) {
        // The table may have changed to take them.
        const layout = await readLayout(transaction, this.#target);
        if (JSON.stringify(layout) !== JSON.stringify(writer.layout)) {
          writer = this.#writer.set(new TableWriter(layout));
          batch = encodeRows(layout, outputs, this.#toRow, stale);
        }
      }
      const late = await writer.store(transaction, [batch.payload]);
      const evidence = weighRefusals(writer.layout, this.#evidence, [batch], late);
      return { refusals: [...batch.refusals, ...late[0]!].sort((a, b) => a.index - b.index), evidence };
    } catch (error) {
      this.#writer.forget();
      throw error;
    }
  }

  #openWriter(patience: Patience): Promise<TableWriter> {
    return this.#writer.get(
      async () =>
        new TableWriter(
          await this.#database.read(patience, (transaction) => readLayout(transaction, this.#target)),
        ),
    );
  }

  /** A role that may only insert can still write, and goes without. */
  #openMarks({ layout }: TableWriter): Promise<WriteMarks | undefined> {
    return this.#marks.get(() =>
      this.#database
        .write(this.#patience, async (transaction) => {
          const tables = await openBookkeeping(transaction, layout.schema);
          return WriteMarks.open(transaction, await ReceiptBook.open(transaction, tables, "", PLAIN_WRITES));
        })
        .catch((error: unknown) => {
          if (error instanceof PostgresError && error.code === INSUFFICIENT_PRIVILEGE) return undefined;
          throw error;
        }),
    );
  }

  #openBook(scope: string, patience: Patience): Promise<ReceiptBook> {
    const book = this.#books.get(scope) ?? this.#books.set(scope, new Remembered()).get(scope)!;
    return book.get(async () => {
      const { layout } = await this.#openWriter(patience);
      return this.#database.write(patience, async (transaction) =>
        ReceiptBook.open(transaction, await openBookkeeping(transaction, layout.schema), layout.name, scope),
      );
    });
  }
}
