import { readAt } from "../file-bytes.ts";
import { MAX_LINE_BYTES } from "./format.ts";
import type { Row } from "./index/segment.ts";

const MOST_READ_BYTES = 256 * 1024;
/** Reading past this much costs less than another read. */
const MOST_SKIPPED_BYTES = 16 * 1024;

/** The stored line of each row. Rows that follow one another in the file are read together. */
export function* linesOf(fd: number, rows: readonly Row[]): Generator<[Row, Buffer], void> {
  for (let first = 0, last = 0; first < rows.length; first = ++last) {
    const { start } = rows[first]!;
    for (let next = rows[last + 1]; next; next = rows[++last + 1]) {
      const skipped = next.start - rows[last]!.end;
      if (skipped < 0 || skipped > MOST_SKIPPED_BYTES || next.end - start > MOST_READ_BYTES) break;
    }
    const bytes = readAt(fd, start, Math.min(rows[last]!.end - start, MAX_LINE_BYTES));
    for (const row of rows.slice(first, last + 1))
      yield [row, bytes.subarray(row.start - start, row.end - start)];
  }
}
