import type { Refusal } from "@spillway/core";
import { type EncodedRow, SAFE_BYTES } from "../rows/row-encoder.ts";
import { BigQueryRowError, UnknownColumnError } from "../rows/row-error.ts";
import type { Destination, Layout } from "./destination.ts";
import { splitIntoRequests } from "./split.ts";
import { mayBeAboutRow } from "./status.ts";
import { Streak } from "./streak.ts";

/** Once this many rows in a row, each sent alone, get one answer, the fault is not in the rows. */
const ALIKE_LIMIT = 16;

interface Row extends EncodedRow {
  /** The item's position in the batch. */
  readonly index: number;
}

/** One call of a sink's `write`. It knows which items are settled, so that none is sent again once stored. */
export class BatchWrite<T> {
  readonly #destination: Destination<T>;
  readonly #batch: readonly T[];
  readonly #settled: Uint8Array;
  readonly #refusals: Refusal[] = [];
  #storedAny = false;
  readonly #alike = new Streak();

  constructor(destination: Destination<T>, batch: readonly T[]) {
    this.#destination = destination;
    this.#batch = batch;
    this.#settled = new Uint8Array(batch.length);
  }

  /** Stores or refuses every item. */
  async run(): Promise<Refusal[]> {
    await this.#destination.withLayout((layout) => this.#storeRest(layout));
    return this.#refusals.sort((a, b) => a.index - b.index);
  }

  async #storeRest(layout: Layout<T>, fresh = false): Promise<void> {
    const { rows, refusals } = this.#encodeRest(layout);
    if (!fresh && refusals.some(({ error }) => error instanceof UnknownColumnError)) {
      const current = await this.#destination.awaitNewColumns();
      if (current !== layout) return this.#storeRest(current, true);
    }
    for (const refusal of refusals) this.#refuse(refusal);
    for (const request of splitIntoRequests(rows)) await this.#store(layout, request, rows.length);
  }

  #encodeRest({ encode }: Layout<T>): { rows: Row[]; refusals: Refusal[] } {
    const rows: Row[] = [];
    const refusals: Refusal[] = [];
    for (let index = 0; index < this.#batch.length; index++) {
      if (this.#settled[index]) continue;
      try {
        const { bytes, nulled, smaller } = encode(this.#batch[index] as T);
        rows.push({ index, bytes, nulled, smaller });
      } catch (error) {
        refusals.push({ index, error });
      }
    }
    return { rows, refusals };
  }

  /** BigQuery stores nothing of a request with a bad row, and may name only some: repeat until it is clean. */
  async #store(layout: Layout<T>, request: readonly Row[], total: number): Promise<void> {
    for (let rows = request; rows.length > 0; rows = rows.filter(({ index }) => !this.#settled[index])) {
      let rowErrors;
      try {
        rowErrors = await this.#destination.append(layout, rows);
      } catch (error) {
        if (!mayBeAboutRow(error)) throw error;
        return this.#search(layout, rows, total, error as Error);
      }
      if (rowErrors.length === 0) {
        for (const { index } of rows) this.#settled[index] = 1;
        this.#storedAny = true;
        this.#destination.alike.end();
      }
      for (const { index, message } of rowErrors) {
        const row = rows[Number(index)];
        if (!row) throw new Error(`BigQuery objected to a row that it was not sent: ${message}`);
        await this.#turnedDown(layout, row, message || "BigQuery gave no reason.");
      }
    }
  }

  /** Halves a request that BigQuery calls invalid without naming a row. */
  async #search(layout: Layout<T>, rows: readonly Row[], total: number, error: Error): Promise<void> {
    if (rows.length > 1) {
      await this.#store(layout, rows.slice(0, rows.length >> 1), total);
      return this.#store(layout, rows.slice(rows.length >> 1), total);
    }
    const row = rows[0]!;
    if (row.bytes.length <= SAFE_BYTES && !this.#storedAny) {
      const inThisWrite = this.#alike.add(error.message);
      const inAll = this.#destination.alike.add(error.message);
      if (inAll >= ALIKE_LIMIT || (total > 1 && inThisWrite >= total)) throw error;
    }
    return this.#turnedDown(layout, row, error.message);
  }

  async #turnedDown(layout: Layout<T>, { index, smaller }: Row, message: string): Promise<void> {
    if (smaller) await this.#store(layout, [{ ...smaller(), index }], 1);
    else this.#refuse({ index, error: new BigQueryRowError(message) });
  }

  #refuse(refusal: Refusal): void {
    // A row with two faults may be listed twice.
    if (this.#settled[refusal.index]) return;
    this.#settled[refusal.index] = 1;
    this.#refusals.push(refusal);
  }
}
