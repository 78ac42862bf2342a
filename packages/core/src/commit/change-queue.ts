import type { DeadLetterQueue } from "../dead-letters/queue.ts";
import { FailureSinkError } from "../engine/errors.ts";
import { sinkLabel, storeFailures } from "../session/sinks.ts";
import type { QueueChange } from "./ledger.ts";

/** Makes a change to any queue. What is new is stored before what is old is forgotten. */
export async function changeQueue(queue: DeadLetterQueue, change: QueueChange): Promise<void> {
  const { add, remove } = change;
  const removed = new Set(remove);
  const replacing = add.filter(({ id }) => removed.has(id));
  if (replacing.length > 0 && queue.replace) {
    return queue.replace(change).catch((error: unknown) => {
      throw new FailureSinkError(sinkLabel(queue), add, error);
    });
  }
  await storeFailures(
    [queue],
    add.filter(({ id }) => !removed.has(id)),
  );
  if (remove.length > 0) await queue.remove(remove);
  await storeFailures([queue], replacing);
}
