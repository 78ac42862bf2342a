import type { Receipt } from "@spillway/core";
import type { Transaction } from "../connection/transaction.ts";
import type { Bookkeeping } from "./bookkeeping.ts";

const IDS = "SELECT json_array_elements_text($2)";

/** The receipts of one source's records in one table. */
export class ReceiptBook {
  readonly #tables: Bookkeeping;
  readonly #scope: string;
  /** The table's rules when a row of this source was last stored, as it was on opening. */
  readonly rulesMet: readonly string[] | undefined;

  static async open(
    transaction: Transaction,
    tables: Bookkeeping,
    target: string,
    name: string,
  ): Promise<ReceiptBook> {
    const find = `SELECT scope, rules_met FROM ${tables.scopes} WHERE target = $1 AND name = $2`;
    const add = `INSERT INTO ${tables.scopes} (target, name) VALUES ($1, $2) ON CONFLICT DO NOTHING`;
    if ((await transaction.rows(find, [target, name])).length === 0)
      await transaction.change(add, [target, name]);
    const [row] = await transaction.rows(find, [target, name]);
    return new ReceiptBook(tables, row!.scope!, row!.rules_met ?? null);
  }

  private constructor(tables: Bookkeeping, scope: string, rulesMet: string | null) {
    this.#tables = tables;
    this.#scope = scope;
    this.rulesMet = rulesMet === null ? undefined : (JSON.parse(rulesMet) as string[]);
  }

  /** Adds a receipt for each id that has none, and gives those of the others. It waits for a rival's transaction. */
  async claim(transaction: Transaction, ids: readonly string[]): Promise<Map<string, Receipt>> {
    const { receipts, scopes } = this.#tables;
    // In one order, so that rivals do not deadlock.
    const values = [this.#scope, JSON.stringify(ids.toSorted())];
    const [added] = await transaction.rows(
      `WITH added AS (INSERT INTO ${receipts} (scope, id) SELECT $1, id FROM (${IDS}) ids (id) ON CONFLICT DO NOTHING RETURNING id)
       SELECT coalesce(json_agg(id), '[]') AS ids FROM added`,
      values,
    );
    // Read afterwards: if a receipt was missing because it had just been forgotten, this statement sees that.
    const [scope] = await transaction.rows(`SELECT forgotten_before FROM ${scopes} WHERE scope = $1`, [
      this.#scope,
    ]);
    const fresh = new Set(
      (JSON.parse(added!.ids!) as string[]).filter((id) => id >= (scope?.forgotten_before ?? "")),
    );
    const repeats = ids.filter((id) => !fresh.has(id));
    if (repeats.length === 0) return new Map();

    const rows = await transaction.rows(
      `SELECT id, note FROM ${receipts} JOIN ${scopes} USING (scope)
       WHERE scope = $1 AND id IN (${IDS}) AND id >= forgotten_before`,
      [this.#scope, JSON.stringify(repeats)],
    );
    const notes = new Map(rows.map(({ id, note }) => [id, note && (JSON.parse(note) as string)]));
    return new Map(repeats.map((id) => [id, { isRepeat: true, note: notes.get(id) ?? undefined }]));
  }

  /** Notes are stored as JSON, which can hold any character. */
  async annotate(transaction: Transaction, notes: ReadonlyMap<string, string>): Promise<void> {
    if (notes.size === 0) return;
    await transaction.change(
      `UPDATE ${this.#tables.receipts} r SET note = given.note FROM unnest($2::text[], $3::text[]) given (id, note)
       WHERE scope = $1 AND r.id = given.id`,
      [this.#scope, [...notes.keys()], Array.from(notes.values(), (note) => JSON.stringify(note))],
    );
  }

  async keepRulesMet(transaction: Transaction, rules: readonly string[]): Promise<void> {
    await transaction.change(
      `UPDATE ${this.#tables.scopes} SET rules_met = $2 WHERE scope = $1 AND rules_met IS DISTINCT FROM $2`,
      [this.#scope, JSON.stringify(rules)],
    );
  }

  /** Deletes receipts that nobody will ask for again. */
  async remove(transaction: Transaction, ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const statement = `DELETE FROM ${this.#tables.receipts} WHERE scope = $1 AND id IN (${IDS})`;
    await transaction.change(statement, [this.#scope, JSON.stringify(ids)]);
  }

  async removeBefore(transaction: Transaction, id: string): Promise<void> {
    await transaction.change(`DELETE FROM ${this.#tables.receipts} WHERE scope = $1 AND id < $2`, [
      this.#scope,
      id,
    ]);
  }

  /** As `removeBefore`, and each of those ids is a repeat from then on. */
  async forgetBefore(transaction: Transaction, id: string): Promise<void> {
    const statement = `UPDATE ${this.#tables.scopes} SET forgotten_before = $2 WHERE scope = $1 AND forgotten_before < $2`;
    await transaction.change(statement, [this.#scope, id]);
    await this.removeBefore(transaction, id);
  }
}
