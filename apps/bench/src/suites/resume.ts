import { deepStrictEqual } from "node:assert";
import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { CollectionComposer, defineJob } from "@spillway/core";
import { fileDeadLetters, jsonLinesSink, readRecords } from "@spillway/file";
import type { Contestant, Suite, Trial } from "../harness/suite.ts";
import { atMostTimes, under } from "../harness/targets.ts";
import { inputs } from "../record-jobs/work.ts";
import { scratchFolder } from "../scratch-folder.ts";

/** `GIGABYTES=5` takes the measurement at full size, which takes some minutes. */
const GIGABYTES = Number(process.env.GIGABYTES ?? 0.5);
const FILES = 5000;
const LEFT = 1000;

const piece = (count: number) => `${inputs.csv(count).slice(1).join("\n")}\n`;
const header = `${inputs.csv(0).join()}\n`;

async function timed(work: () => Promise<void>): Promise<{ value: number }> {
  const start = performance.now();
  await work();
  return { value: performance.now() - start };
}

/** Runs a job that keeps no record, so that only reading is timed. With `until`, it stops at about that many. */
async function run(input: string, until = Infinity): Promise<{ elements: number; resumed: number }> {
  const stop = new AbortController();
  let seen = 0;
  const job = defineJob({
    name: "orders",
    source: readRecords(input, { format: "csv" }),
    pipeline: CollectionComposer.create<unknown>().filter("Count", () => {
      if (++seen === until) stop.abort();
      return false;
    }),
    outputs: jsonLinesSink(`${input}.outputs`),
    deadLetters: fileDeadLetters(`${input}.failures`),
  });
  return job.run({ stop: stop.signal }).finally(() => job.close());
}

const largeFile = ({ shared }: Pick<Trial, "shared">) => join(shared.folder!, "large");
const manyFiles = ({ shared }: Pick<Trial, "shared">) => join(shared.folder!, "many");

const readAll: Contestant = (trial) =>
  timed(async () => {
    let count = 0;
    for await (const batch of readRecords(largeFile(trial), { format: "csv" }).batches())
      count += batch.length;
    deepStrictEqual(count >= Number(trial.shared.rows), true);
  });

const nearTheEnd: Contestant = (trial) =>
  timed(async () => {
    const { elements, resumed } = await run(largeFile(trial));
    deepStrictEqual([elements > 0, elements + resumed], [true, Number(trial.shared.rows)]);
  });

const afterAppend: Contestant = async (trial) => {
  await run(largeFile(trial));
  await appendFile(largeFile(trial), piece(LEFT));
  return timed(async () => deepStrictEqual((await run(largeFile(trial))).elements, LEFT));
};

function nothingNew(inputOf: typeof largeFile): Contestant {
  return async (trial) => {
    await run(inputOf(trial));
    return timed(async () => deepStrictEqual((await run(inputOf(trial))).elements, 0));
  };
}

/** What it costs a job to find where it was. */
export const suite: Suite = {
  async setUp(options) {
    const { shared, tearDown } = await scratchFolder(options);
    const path = largeFile({ shared });
    const rows = Buffer.from(piece(100_000));
    const pieces = Math.ceil((GIGABYTES * 1e9) / rows.length / (options.quick ? 10 : 1));
    await writeFile(path, [header, ...Array<Buffer>(pieces).fill(rows)]);
    await run(path, pieces * 100_000 - LEFT);

    await mkdir(manyFiles({ shared }));
    const few = piece(20);
    for (let number = 0; number < FILES; number++) {
      await writeFile(
        join(manyFiles({ shared }), `orders-${number}.csv`),
        header + few.replaceAll("A-", `${number}-`),
      );
    }
    return { shared: { ...shared, rows: String(pieces * 100_000) }, tearDown };
  },
  rows: [
    {
      name: "resuming near the end of a large file",
      unit: "ms",
      maxRounds: 1,
      contestants: { Spillway: nearTheEnd, "after an append": afterAppend, "reading its records": readAll },
      baseline: "reading its records",
      targets: [
        atMostTimes(0.2, "reading its records"),
        atMostTimes(0.2, "reading its records", "after an append"),
      ],
    },
    {
      name: "a run with nothing new",
      unit: "ms",
      maxRounds: 3,
      contestants: { Spillway: nothingNew(largeFile), "among 5,000 files": nothingNew(manyFiles) },
      targets: [under(1000), under(1000, { subject: "among 5,000 files" })],
    },
  ],
};
