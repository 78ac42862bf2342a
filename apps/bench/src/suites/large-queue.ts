import { deepStrictEqual } from "node:assert";
import { join } from "node:path";
import { Failure } from "@spillway/core";
import { type FileDeadLetters, fileDeadLetters } from "@spillway/file";
import type { Contestant, Suite, Trial } from "../harness/suite.ts";
import { timesAsFast } from "../harness/targets.ts";
import { scratchFolder, writeLines } from "../scratch-folder.ts";

const CAUSES = 20;
const READING = "reading them all";

const sizeOf = ({ quick }: Pick<Trial, "quick">) => (quick ? 50_000 : 1_000_000);
const idOf = (number: number) => number.toString(16).padStart(32, "0");

async function countOf(failures: AsyncIterable<Failure>): Promise<number> {
  let count = 0;
  for await (const _ of failures) count++;
  return count;
}

/** Each asks a queue that has just been opened, and checks the answer. */
const questions: Record<string, (queue: FileDeadLetters, size: number) => Promise<void>> = {
  [READING]: async (queue, size) => deepStrictEqual(await countOf(queue.read()), size),
  summary: async (queue) => deepStrictEqual((await queue.causes()).length, CAUSES),
  "show by id": async (queue, size) =>
    deepStrictEqual(await countOf(queue.read({ idPrefix: idOf(size - 1) })), 1),
  "list 50": async (queue) => deepStrictEqual(await countOf(queue.read({ limit: 50 })), 50),
  async "the page's first view"(queue, size) {
    const [count, causes, buckets, page] = await Promise.all([
      queue.count(),
      queue.causes(),
      queue.timeline({}, { start: 0, width: 60_000 }),
      queue.page({}, { size: 50, order: "newest" }),
      queue.heldKeys({}, 10),
    ]);
    deepStrictEqual([count, causes.length, buckets.length, page.failures.length], [size, CAUSES, CAUSES, 50]);
  },
};

function asking(question: string): Contestant {
  return async (trial) => {
    const start = performance.now();
    await questions[question]!(fileDeadLetters(join(trial.shared.folder!, "queue")), sizeOf(trial));
    return { value: ((performance.now() - start) * 1e6) / sizeOf(trial) };
  };
}

/** Answers from the index of a file with a million dead letters. */
export const suite: Suite = {
  async setUp(options) {
    const fixture = await scratchFolder(options);
    const path = join(fixture.shared.folder!, "queue");
    const record = Failure.from("Check", '{"id":1,"value":-1}', new RangeError("Too low")).toJSON();
    await writeLines(path, sizeOf(options), (index) =>
      JSON.stringify({ ...record, id: idOf(index), fingerprint: `cause ${index % CAUSES}` }),
    );
    // Builds the index, which a queue's own writers would have kept.
    await fileDeadLetters(path).count();
    return fixture;
  },
  rows: [
    {
      name: "a file of a million dead letters, time for each",
      unit: "ns/element",
      maxRounds: 2,
      contestants: Object.fromEntries(Object.keys(questions).map((name) => [name, asking(name)])),
      targets: Object.keys(questions).flatMap((name) =>
        name === READING ? [] : timesAsFast(5, READING, name),
      ),
    },
  ],
};
