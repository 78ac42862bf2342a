// CRASH_SEEDS=20 runs each case with that many seeds, and at every point.
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { crashEverywhere } from "../../../test-support/crashes/driver.ts";
import { contents, scratchPath } from "./helpers.ts";

const seeds = Array.from({ length: Number(process.env.CRASH_SEEDS ?? 1) }, (_, at) => at + 1);
const stride = process.env.CRASH_SEEDS ? 1 : 5;
const lines = (path: string) => readFileSync(path, "utf8").split(/(?<=\n)/);

const parsers = {
  jsonl: (path: string) => lines(path).map((line) => JSON.parse(line)),
  csv(path: string) {
    const [header, ...rows] = lines(path);
    expect([header, rows.filter((row) => !/^\d+,\d\n$/.test(row))]).toEqual(["id,part\n", []]);
    return rows.map((row) => ({ id: row.split(",")[0]!, part: row.at(-2)! }));
  },
};

describe.each(seeds)("with seed %i, each element ends exactly once", (seed) => {
  test.for([
    { format: "jsonl", ordered: seed % 2 === 0, powerCut: false, stride: 1 },
    { format: "csv", ordered: seed % 2 === 1, powerCut: false, stride },
    { format: "jsonl", ordered: seed % 2 === 1, powerCut: true, stride },
  ] as const)(
    "in $format, ordered: $ordered, power cut: $powerCut",
    { timeout: 600_000 },
    async (trial, { skip }) => {
      skip(trial.powerCut && process.platform !== "linux");
      const input = scratchPath("in.jsonl");
      const [output, queue] = [
        join(dirname(input), `out.${trial.format}`),
        join(dirname(input), "dead.jsonl"),
      ];
      const kills = await crashEverywhere({
        ...trial,
        seed,
        program: new URL("programs/crashing-job.mjs", import.meta.url),
        args: [input, output, queue],
        feed: (records) =>
          appendFileSync(input, records.map((record) => `${JSON.stringify(record)}\n`).join("")),
        stored: () => parsers[trial.format](output),
      });
      expect(Math.min(kills.runs, kills.replays)).toBeGreaterThan(20 / trial.stride);
      expect(readdirSync(dirname(input))).toEqual([
        "dead.jsonl",
        "in.jsonl",
        `out.${trial.format}`,
        `out.${trial.format}.spillway`,
      ]);
      // A power cut can leave a hole of zeros in an append to the queue, which is kept as damage.
      if (!trial.powerCut) expect(await contents(queue)).toEqual({ ids: [], damaged: [] });
    },
  );
});
