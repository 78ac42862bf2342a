import type { Refusal } from "@spillway/core";
import { isServerError } from "../connection/errors.ts";
import { INSUFFICIENT_PRIVILEGE } from "../connection/own-tables.ts";
import type { Transaction } from "../connection/transaction.ts";
import { cellArray } from "../copy-text.ts";
import { quoteName, tableSql } from "../sql.ts";
import { refusalOf } from "./complaints.ts";
import type { EncodedRows, Part } from "./encode-rows.ts";
import type { Layout } from "./layout.ts";
import { readLayout } from "./read-layout.ts";
import { type Complaint, ROW_CODES, rowProgram, SET_INPUT, type Statement } from "./row-program.ts";

const IS_ROWS_FAULT = new RegExp(ROW_CODES);
const LEAST_BYTES = 256 * 1024;
const MOST_BYTES = 16 * 1024 * 1024;
/** The most groups that go row by row before COPY is tried again. */
const MOST_SKIPS = 32;
const MOST_PASSES = 10;
const NO_PARENT = "23503";

/** A part, and where its refusals go. */
interface Load extends Part {
  readonly stale: readonly boolean[] | undefined;
  readonly refusals: Refusal[];
}

/**
 * Stores encoded rows. COPY is the fastest way, but stores all or nothing, so a group that it fails goes row by row.
 * Groups grow while COPY works, and it is tried less and less while it does not: each failure leaves dead rows behind.
 */
export class TableWriter {
  readonly layout: Layout;
  #groupBytes = LEAST_BYTES;
  #skips = 0;
  #nextSkips = 0;

  constructor(layout: Layout) {
    this.layout = layout;
  }

  /** Stores the batches in order, and gives the refusals of each. */
  async store(transaction: Transaction, batches: readonly EncodedRows[]): Promise<Refusal[][]> {
    const refusals = batches.map((): Refusal[] => []);
    const loads = batches.flatMap(({ parts, stale }, at) =>
      parts.map((part): Load => ({ ...part, stale, refusals: refusals[at]! })),
    );
    for (let start = 0; start < loads.length; ) {
      const group = this.#groupAt(loads, start);
      if (this.layout.takesCopy && isUniform(group) && this.#skips-- <= 0) {
        const wasSmall = this.#groupBytes === LEAST_BYTES;
        if (await this.#copy(transaction, group)) {
          this.#groupBytes = Math.min(4 * this.#groupBytes, MOST_BYTES);
          this.#nextSkips = 0;
          start += group.length;
          continue;
        }
        this.#groupBytes = LEAST_BYTES;
        if (!wasSmall) continue;
        this.#skips = this.#nextSkips;
        this.#nextSkips = Math.min(2 * this.#nextSkips + 1, MOST_SKIPS);
      }
      await this.#rowByRow(transaction, group);
      start += group.length;
    }
    // A right that has been revoked has the code of a row that a policy refuses.
    if (refusals.flat().some(({ error }) => (error as { code: string }).code === INSUFFICIENT_PRIVILEGE)) {
      await readLayout(transaction, { ...this.layout, table: this.layout });
    }
    return refusals.map((list) => list.sort((a, b) => a.index - b.index));
  }

  /** Only parts that one COPY could take make a large group. */
  #groupAt(loads: readonly Load[], start: number): Load[] {
    const group = [loads[start]!];
    let bytes = group[0]!.lines.length;
    for (let next; (next = loads[start + group.length]); group.push(next)) {
      bytes += next.lines.length;
      if (bytes > (isUniform([group[0]!, next]) ? this.#groupBytes : LEAST_BYTES)) break;
    }
    return group;
  }

  /** Whether all were stored. If not, none was. For an upsert it works as long as every key is new. */
  async #copy(transaction: Transaction, group: readonly Load[]): Promise<boolean> {
    const names = group[0]!.shapes[0]!.map((index) => quoteName(this.layout.columns[index]!.name));
    const statement = `SAVEPOINT copying; COPY ${tableSql(this.layout)} (${names.join()}) FROM STDIN`;
    const rows = group.reduce((sum, { indexes }) => sum + indexes.length, 0);
    try {
      const lines = group.map((load) => load.lines);
      // Fewer are stored if a trigger drops some.
      if ((await transaction.copy(statement, lines)) === rows) {
        await transaction.rows("RELEASE copying");
        return true;
      }
    } catch (error) {
      // The group may have been too large for a time limit.
      if (!isServerError(error)) this.#groupBytes = LEAST_BYTES;
      if (!isServerError(error) || !IS_ROWS_FAULT.test(error.code)) throw error;
    }
    await transaction.rows("ROLLBACK TO copying; RELEASE copying");
    return false;
  }

  async #rowByRow(transaction: Transaction, group: readonly Load[]): Promise<void> {
    const statements: Statement[] = [];
    const numbers = new Map<string, number>();
    const rows: { load: Load; index: number; start: number; statement: number }[] = [];
    let start = 1;
    for (const load of group) {
      const shapeIds = load.shapes.map((shape) => shape.join());
      load.indexes.forEach((index, at) => {
        const shape = load.shapes[load.shapeOf[at]!]!;
        const isStale = load.stale?.[index] === true;
        const id = isStale ? `${shapeIds[load.shapeOf[at]!]} stale` : shapeIds[load.shapeOf[at]!]!;
        if (!numbers.has(id)) numbers.set(id, statements.push({ shape, isStale }) - 1);
        rows.push({ load, index, start, statement: numbers.get(id)! });
        start += shape.length;
      });
    }
    const cells = cellArray(Buffer.concat(group.map(({ lines }) => lines)).toString());
    const program = rowProgram(this.layout, statements);
    // A row may come before the row that it refers to, which COPY allows. Upserts must keep their order.
    const passes = this.layout.refersToItself && this.layout.key.length === 0 ? MOST_PASSES : 1;
    for (let pass = 1, left = rows; left.length > 0; pass++) {
      const listOf = (field: "start" | "statement"): string => `{${left.map((row) => row[field]).join()}}`;
      await transaction.rows(SET_INPUT, [cells, listOf("start"), listOf("statement")]);
      const [answer] = await transaction.rows(program);
      const complaints = JSON.parse(answer!.complaints!) as Complaint[];
      const mayRetry = pass < passes && complaints.length < left.length;
      const orphans: typeof rows = [];
      for (const complaint of complaints) {
        const row = left[complaint.row - 1]!;
        if (mayRetry && complaint.code === NO_PARENT) orphans.push(row);
        else row.load.refusals.push(refusalOf(this.layout, complaint, row.index));
      }
      left = orphans;
    }
  }
}

function isUniform(group: readonly Part[]): boolean {
  const first = group[0]!.shapes[0]!.join();
  return group.every(({ shapes }) => shapes.length === 1 && shapes[0]!.join() === first);
}
