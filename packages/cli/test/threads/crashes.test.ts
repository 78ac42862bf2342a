// CRASH_SEEDS=20 runs it with that many seeds, and at every point.
import { appendFileSync } from "node:fs";
import { expect } from "vitest";
import { crashEverywhere } from "../../../../test-support/crashes/driver.ts";
import { test } from "../queues.ts";

const seeds = Array.from({ length: Number(process.env.CRASH_SEEDS ?? 1) }, (_, at) => at + 1);
const stride = process.env.CRASH_SEEDS ? 1 : 4;

test.for(seeds)(
  "killed anywhere, threads end each element exactly once (seed %i)",
  { timeout: 600_000 },
  async (seed, { user }) => {
    const [input, output, queue] = ["in.jsonl", "out.csv", "dead.jsonl"].map((name) => user.path(name));
    const kills = await crashEverywhere({
      program: new URL("crashing-job.mjs", import.meta.url),
      args: [input!, output!, queue!],
      seed,
      stride,
      ordered: seed % 2 === 0,
      feed: (records) =>
        appendFileSync(input!, records.map((record) => `${JSON.stringify(record)}\n`).join("")),
      stored: () =>
        user
          .read("out.csv")
          .split(/(?<=\n)/)
          .slice(1)
          .map((row) => {
            const [, id, part] = /^(\d+),(\d)\n$/.exec(row)!;
            return { id: id!, part: part! };
          }),
    });
    expect(kills.runs).toBeGreaterThan(20 / stride);
  },
);
