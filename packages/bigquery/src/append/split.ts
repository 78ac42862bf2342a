import { type EncodedRow, SAFE_BYTES } from "../rows/row-encoder.ts";

/** The most that a row's tag and length add to a request. */
const ROW_OVERHEAD = 5;

/** Splits rows into requests of a safe size; a larger row goes alone. Whether a missing value is NULL is set for a whole request. */
export function splitIntoRequests<Row extends EncodedRow>(rows: readonly Row[]): Row[][] {
  const requests: Row[][] = [];
  const filling = new Map<string | undefined, { rows: Row[]; bytes: number }>();
  for (const row of rows) {
    const nulled = row.nulled?.toSorted().join();
    const bytes = row.bytes.length + ROW_OVERHEAD;
    let request = filling.get(nulled);
    if (!request || request.bytes + bytes > SAFE_BYTES) {
      request = { rows: [], bytes: 0 };
      filling.set(nulled, request);
      requests.push(request.rows);
    }
    request.rows.push(row);
    request.bytes += bytes;
  }
  return requests;
}
