// CRASH_SEEDS=20 runs it with that many seeds, and at every point.
import { appendFileSync, readFileSync } from "node:fs";
import { CollectionComposer, defineJob } from "@spillway/core";
import { jsonLinesSink } from "@spillway/file";
import { expect, test } from "vitest";
import { scratchPath } from "../packages/file/test/helpers.ts";
import { failOn, range, scratch, server, until } from "../packages/redis/test/fixture.ts";
import { describeWithRedis } from "../packages/redis/test/redis-server.ts";
import { crashEverywhere } from "../test-support/crashes/driver.ts";

const seeds = range(Number(process.env.CRASH_SEEDS ?? 1), 1);
const stride = process.env.CRASH_SEEDS ? 1 : 3;

describeWithRedis("a job over files with its queue on Redis", () => {
  test.each(seeds)(
    "ends each element exactly once, wherever it is killed (seed %i)",
    { timeout: 600_000 },
    async (seed) => {
      const input = scratchPath("in.jsonl");
      const output = input.replace(/in\.jsonl$/, "out.jsonl");
      const kills = await crashEverywhere({
        seed,
        stride,
        ordered: seed % 2 === 0,
        program: new URL("programs/file-job-on-redis.mjs", import.meta.url),
        args: [input, output, (await server()).url],
        feed: (records) =>
          appendFileSync(input, records.map((record) => `${JSON.stringify(record)}\n`).join("")),
        stored: () =>
          readFileSync(output, "utf8")
            .split(/(?<=\n)/)
            .map((line) => JSON.parse(line)),
      });
      expect(Math.min(kills.runs, kills.replays)).toBeGreaterThan(12 / stride);
    },
  );

  test("doubles no output when Redis drops during a replay", async () => {
    const config = ["appendonly yes", "appendfsync always"];
    const { server, queue } = await scratch({ config, clientOptions: { maxRetriesPerRequest: 3 } });
    const output = scratchPath("out.jsonl");
    const jobOf = (step) =>
      defineJob({
        name: "orders",
        source: range(2000),
        pipeline: CollectionComposer.create().map("Price", step),
        outputs: jsonLinesSink(output),
        deadLetters: queue,
      });
    await jobOf(failOn(...range(2000))).run();
    const cutOff = jobOf((n) => (n === 1100 ? server.kill().then(() => n) : n)).replay();
    await expect(cutOff).rejects.toThrow(/Lost the connection to Redis/);
    await server.start();
    await until(() => queue.count().catch(() => 0));
    await jobOf((n) => n).replay();
    const stored = readFileSync(output, "utf8").trim().split("\n").map(Number);
    expect([stored, await queue.count()]).toEqual([range(2000), 0]);
  });
});
