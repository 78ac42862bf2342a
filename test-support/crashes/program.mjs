// The side of a crash test that runs in the process to be killed. driver.ts starts it, and says what to do.
import { writeSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";
import { installKillPoints } from "./kill-points.mjs";

const order = JSON.parse(process.env.CRASH_ORDER);

let state = Math.imul(order.seed, 0x9e3779b1) | 1;
function random() {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
}

let phase = "recovery";
let points = 0;
installKillPoints({
  isFatal: () => phase === order.kill?.phase && ++points === order.kill.point,
  random,
  powerCut: order.powerCut,
});

function beginSteps() {
  // A recovery with fewer points than were asked for.
  if (order.kill?.phase === "recovery") process.kill(process.pid, "SIGKILL");
  phase = "commits";
}

/** Fails at random, and so differently after a restart. */
function flaky(value) {
  beginSteps();
  if (random() < order.failureRate) throw new Error("Bad luck");
  return value;
}

const counter = {
  *batches({ from = 0 } = {}) {
    for (let id = from; id < order.records; id++) yield [{ value: { id }, id: `${id}`, position: id + 1 }];
  },
};

/**
 * Does what the driver asks with a job of these parts. `core` is `@spillway/core`, and the outputs are `{ id, part }`.
 * A `source` must give the records that the driver's `feed` has supplied. With `threads`, the program must
 * export what this gives as its default.
 */
export async function obey(core, parts, threads) {
  const pipeline = core.CollectionComposer.create()
    .withConcurrency(4, { ordered: order.ordered })
    .map("Parse", ({ id }) => flaky({ id: Number(id) }))
    .filter("Keep", ({ id }) => id % 7 !== 3)
    .flatMap("Split", ({ id }) => flaky(Array.from({ length: 1 + (id % 3) }, (_, part) => ({ id, part }))))
    .map("Price", async (element) => {
      for (let turns = random() * 6; turns > 1; turns--) await nextTurn();
      return flaky(element);
    });
  const job = core.defineJob({ name: "crashes", source: counter, pipeline, ...parts });
  if (!isMainThread) return job;
  const start = () => (beginSteps(), threads.start());
  if (order.action === "run") await job.run({ threads: threads && { ...threads, start } });
  if (order.action === "replay") await job.replay({ query: { limit: order.limit } });
  const letters = [];
  for await (const { inputElement } of (await job.deadLetters()).queue.read())
    letters.push(JSON.parse(inputElement));
  await job.close();
  writeSync(1, JSON.stringify(letters));
}
