import type { DeadLetterQueue, Unlock } from "./queue.ts";
import { FailureSelection, type SelectionOptions } from "./selection.ts";

/** Deletes the failures that match, and wipes what they leave behind. The caller holds the queue's lock. */
export async function purge(
  queue: DeadLetterQueue,
  options: Pick<SelectionOptions, "query" | "signal" | "stop">,
  confirm: Unlock["confirm"],
  onPurged: (count: number) => unknown,
): Promise<void> {
  const selection = new FailureSelection(queue, options);
  await selection.survey();
  try {
    for await (const batch of selection.batches()) {
      await confirm?.();
      await queue.remove(batch.flatMap(({ ids }) => ids));
      await onPurged(batch.length);
    }
  } finally {
    await queue.erase?.();
  }
}

/** Whether an error, or its cause, says that a disk or a quota is full, or that a file is at its size limit. */
export function isOutOfRoom(error: unknown): boolean {
  const { code, cause } = Object(error) as { code?: unknown; cause?: { code?: unknown } };
  return [code, cause?.code].some((each) => each === "ENOSPC" || each === "EDQUOT" || each === "EFBIG");
}
