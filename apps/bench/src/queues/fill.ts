import { createHash } from "node:crypto";
import {
  CollectionComposer,
  type DeadLetterQueue,
  defineJob,
  Failure,
  memoryDeadLetters,
} from "@spillway/core";

export const CURRENCIES: readonly string[] = ["JPY", "CHF", "NOK", "BRL", "INR"];
const BATCH = 2000;

/** The id of the failure that is written `number`th. As with real ids, their order is no order. */
export const idOf = (number: number): string => createHash("md5").update(String(number)).digest("hex");

/** One real failure of each cause. */
async function examples(): Promise<Failure[]> {
  const deadLetters = memoryDeadLetters();
  const pipeline = CollectionComposer.create<{ id: number; cents: number }>().map("Price", ({ id }) => {
    throw new RangeError(`No rate for ${CURRENCIES[id]} in order ${id}`);
  });
  const source = CURRENCIES.map((_, id) => ({ id, cents: 1250 }));
  await defineJob({ name: "orders", source, pipeline, deadLetters }).run();
  const failures = [];
  for await (const failure of deadLetters.read()) failures.push(failure);
  return failures;
}

/** Writes copies of real failures, each with its own ids and time, which is quicker than failing as often. */
export async function fill(queue: DeadLetterQueue, count: number): Promise<void> {
  const records = (await examples()).map((failure) => failure.toJSON());
  const start = Date.now() - count * 10;
  function copy(number: number): Failure {
    const [id, timestamp] = [idOf(number), new Date(start + number * 10).toISOString()];
    return Failure.fromJSON({ ...records[number % records.length], id, originId: id, timestamp });
  }
  let writing: Promise<unknown> | undefined;
  for (let first = 0; first < count; first += BATCH) {
    const batch = Array.from({ length: BATCH }, (_, at) => copy(first + at));
    await writing;
    writing = queue.write(batch);
  }
  await writing;
}
