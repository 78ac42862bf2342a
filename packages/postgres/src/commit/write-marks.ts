import { randomUUID } from "node:crypto";
import type { Transaction } from "../connection/transaction.ts";
import type { ReceiptBook } from "./receipt-book.ts";

/** Far longer than any write is tried for. Older marks were left by processes that did not close their sink. */
const KEPT_MS = 24 * 3_600_000;

/** A receipt for each plain write, by which a second try knows that the first was stored though its reply was lost. */
export class WriteMarks {
  readonly #book: ReceiptBook;
  /** The marks of writes that are known to be stored. The next write deletes them. */
  readonly #spent = new Set<string>();

  static async open(transaction: Transaction, book: ReceiptBook): Promise<WriteMarks> {
    await book.removeBefore(transaction, new Date(Date.now() - KEPT_MS).toISOString());
    return new WriteMarks(book);
  }

  private constructor(book: ReceiptBook) {
    this.#book = book;
  }

  /** Runs `write`, which calls `isStored` at the start of each of its transactions. */
  async around(
    write: (isStored: (transaction: Transaction) => Promise<boolean>) => Promise<void>,
  ): Promise<void> {
    const mark = `${new Date().toISOString()} ${randomUUID()}`;
    const spent = [...this.#spent];
    this.#spent.clear();
    await write(async (transaction) => {
      await this.#book.remove(transaction, spent);
      return (await this.#book.claim(transaction, [mark])).size > 0;
    });
    this.#spent.add(mark);
  }
}
