import { closeSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Failure, FailureQuery } from "@spillway/core";
import { labelMatcher, OriginReader } from "@spillway/core/internal";
import { readAt } from "../file-bytes.ts";
import { describeLine, failureOn, MAX_LINE_BYTES, originOn, overlongLine } from "./format.ts";
import type { OpenQueue } from "./index/index-reader.ts";
import type { Row } from "./index/segment.ts";
import type { Table } from "./index/table.ts";
import { linesOf } from "./row-lines.ts";

const ROWS_AT_A_TIME = 1024;

type FindMoved = (ids: readonly string[]) => AsyncIterable<Failure>;
export type OnDamaged = (line: number, error: Error) => void;

/**
 * The file as it was when it was opened. It stays so without a lock: appends go past its rows, and compaction puts a
 * new file in its place.
 */
export class QueueView {
  readonly #fd: number;
  readonly #table: Table;
  readonly #findMoved: FindMoved;
  readonly #origins = new OriginReader(async (key) => this.#readOrigin(key));

  /** `findMoved` gives the failures that are no longer on their lines, as after an edit or on a full disk. */
  constructor({ fd, table }: OpenQueue, findMoved: FindMoved) {
    this.#findMoved = findMoved;
    this.#fd = fd;
    this.#table = table;
  }

  reportDamage(onDamaged: OnDamaged): void {
    const { damaged } = this.#table;
    for (let at = 0; at < damaged.length; at += ROWS_AT_A_TIME) {
      const rows = damaged.slice(at, at + ROWS_AT_A_TIME).map((number) => this.#table.row(number));
      for (const [row, bytes] of linesOf(this.#fd, rows)) {
        const line = row.end - row.start > MAX_LINE_BYTES ? overlongLine(bytes) : describeLine(bytes);
        if (line?.kind === "damaged") onDamaged(row.line, line.error);
      }
    }
  }

  /** The rows that are live at this call, or some of them that include all with the query's `ids`. */
  rows(order: "oldest" | "newest", { ids }: FailureQuery): Iterable<Row[]> {
    const table = this.#table;
    if (!ids) return table.live(order);
    const rows = [...new Set(ids)].flatMap((id) => table.latest(id) ?? []).filter((row) => table.isLive(row));
    return [rows.sort((a, b) => (order === "oldest" ? a.number - b.number : b.number - a.number))];
  }

  /** The failures that match as far as the index can tell, oldest first. */
  async *candidates(query: FailureQuery): AsyncGenerator<Failure, void> {
    const matches = labelMatcher(query);
    for (const rows of this.rows("oldest", query)) {
      const matching = rows.filter((row) => matches(row, row.time));
      let given = 0;
      for (const [row, bytes] of linesOf(this.#fd, matching)) {
        let failure: Failure;
        try {
          const found = failureOn(bytes);
          failure =
            found.origin === null ? found.failure : await this.#origins.restore(found.failure, found.origin);
        } catch {
          break;
        }
        if (failure.id !== row.id) break;
        given++;
        yield failure;
      }
      if (given < matching.length) yield* this.#findMoved(matching.slice(given).map(({ id }) => id));
      // The reads are synchronous, and must not keep timers and signals waiting.
      if (matching.length > 0) await nextTurn();
    }
  }

  close(): void {
    closeSync(this.#fd);
  }

  #readOrigin(key: string): string | undefined {
    const number = this.#table.origins.get(key);
    if (number === undefined) return undefined;
    const { start, end } = this.#table.row(number);
    const bytes = readAt(this.#fd, start, end - start);
    if (!bytes.subarray(0, 200).includes(key)) throw new Error("The origin has moved.");
    return originOn(bytes);
  }
}
