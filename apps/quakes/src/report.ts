import { type DeadLetterQueue, type FailureGroup, summarize } from "@spillway/core";
import type { Feature } from "./feed.ts";

/** Writes 1707 as "1,707". */
export const count = (n: number): string => n.toLocaleString("en-US");

/** Keeps text from a feed on one line, and unable to drive the terminal. */
export const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ");

export function printCommand(verb: string, job: string, said: string): void {
  console.log(`   $ spillway ${verb} ${quote(job)}`);
  for (const line of said.split("\n")) console.log(`   ${oneLine(line)}`);
}

export function printCauses(causes: FailureGroup[]): void {
  if (causes.length === 0) console.log("   none");
  for (const { count: times, example } of causes) {
    console.log(
      `${count(times).padStart(8)} at ${example.pipelineStep}: ${oneLine(example.exceptionMessage)}`,
    );
  }
}

/** Compares what was fed in with what was stored: the outputs, as JSON, and the queue. */
export async function printAudit(
  features: (Feature | undefined)[],
  outputs: string[],
  queue: DeadLetterQueue,
): Promise<void> {
  const copies = new Map<string | undefined, number>();
  for (const { id } of outputs.map((json) => JSON.parse(json))) copies.set(id, (copies.get(id) ?? 0) + 1);
  const once = features.filter((feature) => copies.get(feature?.id) === 1).length;
  console.log(`   ${count(once)} of ${count(features.length)} events are in the output exactly once.`);

  const left = await summarize(queue.read());
  console.log(left.length === 0 ? "   The queue is empty." : "   Still in the queue:");
  if (left.length > 0) printCauses(left);
}

export function printNextSteps(files: Record<"outputs" | "queue", string>, copy: string): void {
  const job = quote(copy);
  console.log(`
The outputs are in ${files.outputs}, and the queue is ${files.queue}.
A copy of the dead letters from before the replay is yours to explore and replay:

   npx spillway summary ${job}
   npx spillway list ${job} --step Locate
   npx spillway ui ${job}
   npx spillway replay ${job}`);
}

/** Makes a path one word for the shell. */
const quote = (path: string): string =>
  /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
