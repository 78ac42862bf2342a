import { deepStrictEqual } from "node:assert";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { CollectionComposer } from "@spillway/core";
import { fileDeadLetters } from "@spillway/file";
import { startPostgres } from "@spillway/scratch-postgres";
import { type Printed, runCommand } from "../cli/run-command.ts";
import type { Contestant, Row, Suite, Trial } from "../harness/suite.ts";
import { atMostTimes, under } from "../harness/targets.ts";
import { CURRENCIES, fill, idOf } from "../queues/fill.ts";
import { firstView } from "../queues/page.ts";
import { type Place, places } from "../queues/places.ts";
import { startServer } from "../redis/server.ts";
import { scratchFolder } from "../scratch-folder.ts";

const JOB = fileURLToPath(new URL("../queues/job.js", import.meta.url));
const READING = "reading them all";
const PLACES = Object.keys(places) as Place[];

const sizeOf = ({ quick }: Trial) => (quick ? 50_000 : 1_000_000);
const envOf = (place: Place, { shared }: Trial) => ({ PLACE: place, SHARED: JSON.stringify(shared) });

/** The first contestant that needs a queue fills it, so that a store which breaks loses only its own row. */
async function filled(place: Place, trial: Trial): Promise<void> {
  const mark = join(trial.shared.folder!, `${place} is full`);
  if (existsSync(mark)) return;
  const { queue, close } = await places[place](trial.shared);
  await fill(queue, sizeOf(trial)).finally(close);
  await writeFile(mark, "");
}

function readAll(place: Place): Contestant {
  return async (trial) => {
    await filled(place, trial);
    const { queue, close } = await places[place](trial.shared);
    const began = performance.now();
    let count = 0;
    for await (const _ of queue.read()) count++;
    const value = performance.now() - began;
    await close();
    deepStrictEqual(count, sizeOf(trial));
    return { value };
  };
}

function command(
  place: Place,
  [name, ...args]: string[],
  check: (printed: Printed, size: number) => void,
): Contestant {
  return async (trial) => {
    const result = await runCommand([name!, JOB, ...args], envOf(place, trial));
    check(result, sizeOf(trial));
    return { value: result.ms };
  };
}

function answers(place: Place): Row {
  const id = idOf(40_000);
  const questions: Record<string, Contestant> = {
    "`summary`": command(place, ["summary", "--json"], ({ start }, size) =>
      deepStrictEqual(JSON.parse(start)[0].count, size / CURRENCIES.length),
    ),
    // A shortened id is the slow case, since it must be told from every other.
    "`show`": command(place, ["show", id.slice(0, 12)], ({ start }) =>
      deepStrictEqual(start.includes(id), true),
    ),
    "`list --limit 50`": command(place, ["list", "--limit", "50"], ({ lines }) => deepStrictEqual(lines, 51)),
    "the page's first view": async (trial) => ({
      value: (await firstView(JOB, envOf(place, trial), sizeOf(trial))).ms,
    }),
  };
  return {
    name: `a million in ${place}`,
    unit: "ms",
    maxRounds: 1,
    contestants: { [READING]: readAll(place), ...questions },
    baseline: READING,
    targets: Object.keys(questions).map((subject) =>
      place === "Postgres" ? under(1000, { subject }) : atMostTimes(0.2, READING, subject),
    ),
  };
}

function pageMemory(place: Place): Contestant {
  return async (trial) => {
    if (!existsSync(join(trial.shared.folder!, `${place} is full`)))
      throw new Error(`The queue in ${place} is not full.`);
    return { value: (await firstView(JOB, envOf(place, trial), sizeOf(trial))).MB };
  };
}

/** Measures `MB` on disk, for one line with 50 bytes for each of its items, which all fail. */
function fanOutSpace(items: number): Contestant {
  return async ({ shared }) => {
    const folder = await mkdtemp(join(shared.folder!, "fan-out-"));
    const line = JSON.stringify(Array.from({ length: items }, (_, id) => ({ id, note: "x".repeat(29) })));
    const { failures } = await CollectionComposer.of([line])
      .flatMap("Split", (text) => JSON.parse(text) as { id: number }[])
      .map("Check", ({ id }) => {
        throw new RangeError(`Item ${id} has no price`);
      })
      .run({ failures: fileDeadLetters(join(folder, "queue.jsonl")) });
    deepStrictEqual(failures, items);
    const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
    return { value: files.reduce((sum, { size }) => sum + size, 0) / 1e6 };
  };
}

/** What a person waits for at a large queue. Each command is a whole process, on a job's module. */
export const suite: Suite = {
  async setUp(options) {
    const [postgres, redis, scratch] = [
      await startPostgres(),
      await startServer(options),
      await scratchFolder(options),
    ];
    return {
      shared: { postgresUrl: postgres.url, redisUrl: redis.shared.url!, ...scratch.shared },
      tearDown: () => postgres.stop().finally(redis.tearDown).finally(scratch.tearDown),
    };
  },
  rows: [
    ...PLACES.map(answers),
    {
      name: "peak memory of the page's server, with a million in",
      unit: "MB",
      maxRounds: 1,
      contestants: Object.fromEntries(PLACES.map((place) => [place, pageMemory(place)])),
      targets: PLACES.map((subject) => under(300, { subject })),
    },
    {
      name: "a file's size, after one line has fanned out into",
      unit: "MB",
      maxRounds: 1,
      contestants: { "3,000 failures": fanOutSpace(3000), "30,000 failures": fanOutSpace(30_000) },
      baseline: "3,000 failures",
      targets: [atMostTimes(11, "3,000 failures", "30,000 failures")],
    },
  ],
};
