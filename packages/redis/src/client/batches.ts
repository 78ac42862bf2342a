/** Redis serves nobody else while a script runs, so each call is bounded by these. */
export const MAX_BATCH_ITEMS = 1000;
export const MAX_BATCH_BYTES: number = 4 * 1024 * 1024;

/** What is sent gets no reply until all of it has arrived, and a slow link must not pass for a dead one. */
export const MAX_WRITE_BYTES: number = 1024 * 1024;

/** Splits items into batches within the limits. An item that is over them alone has a batch to itself. */
export function* batchesOf<T>(items: Iterable<T>, sizeOf: (item: T) => number): Generator<T[], void> {
  let batch: T[] = [];
  let bytes = 0;
  for (const item of items) {
    batch.push(item);
    bytes += sizeOf(item);
    if (batch.length < MAX_BATCH_ITEMS && bytes < MAX_WRITE_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Redis limits a read by count only, so the first is small and the next is sized by what the last held. */
export const FIRST_READ_COUNT = 16;

/** How many entries to ask for after a read that gave `count` entries of `bytes` in all. */
export function nextReadCount(count: number, bytes: number): number {
  return Math.min(count * 4, MAX_BATCH_ITEMS, Math.ceil((count * MAX_BATCH_BYTES) / (bytes + 1)));
}
