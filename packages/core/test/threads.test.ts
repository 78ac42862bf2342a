// The threads here live in this one, behind lines that copy and delay messages, so that many orders of events are quick to try.
import { expect, test } from "vitest";
import {
  CollectionComposer,
  defineJob,
  type Job,
  memoryDeadLetters,
  type Source,
  type StartedThread,
} from "../src/index.ts";
import { serveJob } from "../src/internal.ts";

const seeds = Array.from({ length: Number(process.env.THREAD_SEEDS ?? 40) }, (_, at) => at + 1);

function randomOf(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (below: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % below;
  };
}
type Random = ReturnType<typeof randomOf>;

const range = (start: number, end: number) => Array.from({ length: end - start }, (_, at) => start + at);
const recordAt = (value: number) => ({ value, id: `${value}`, position: value + 1 });

function numbers(count: number, chunkLength: number): Source<number> {
  return {
    batches: () => [],
    recordsOf: (first, start, end) => [range(start, end).map((at) => recordAt(Number(first) + at))],
    resume: async ({ from = 0 }) => ({
      resumed: Number(from),
      repeated: 0,
      isFinished: from === count,
      loadedBy: undefined,
      notices: [],
      start: from,
      batches: () => [range(Number(from), count).map(recordAt)],
      async *chunks() {
        for (let first = Number(from); first < count; first += chunkLength) {
          const length = Math.min(chunkLength, count - first);
          yield { data: first, length, size: length, at: (index) => recordAt(first + index) };
        }
      },
      end: () => count,
      share: () => ({ done: 0, total: 0 }),
    }),
  };
}

async function turns(count: number) {
  for (let left = count; left > 0; left--) await new Promise(setImmediate);
}

/** Delivers in order, each after a few turns. */
function line(random: Random) {
  let last = Promise.resolve();
  return (deliver: () => void) => void (last = last.then(() => turns(random(4))).then(deliver));
}

/** `makeJob` is given what kills its thread. */
function startThread(random: Random, makeJob: (die: () => void) => Job): StartedThread {
  const [toThread, toMain] = [line(random), line(random)];
  const killed = new AbortController();
  let inThread: (message: unknown) => void;
  let inMain: typeof inThread;
  const send = (through: typeof toMain, message: unknown, deliver: (copy: unknown) => void) => {
    if (killed.signal.aborted) return;
    const copy = structuredClone(message);
    through(() => deliver(copy));
  };
  serveJob(
    makeJob(() => killed.abort()),
    {
      post: (message) => send(toMain, message, (copy) => inMain(copy)),
      listen: (listener) => (inThread = listener),
      signal: killed.signal,
      expect() {},
      isProxy: () => false,
      flush: async () => {},
    },
  );
  return {
    post: (message) => send(toThread, message, (copy) => killed.signal.aborted || inThread(copy)),
    listen: (listener) => (inMain = listener),
    ended: new Promise((resolve) =>
      killed.signal.addEventListener("abort", () => toMain(() => resolve(new Error("Killed")))),
    ),
    terminate: () => killed.abort(),
  };
}

test.for(seeds)("threads that die and runs that are cancelled change no result (seed %i)", async (seed) => {
  const random = randomOf(seed);
  const [count, chunkLength, concurrency, size] = [
    random(400),
    1 + random(90),
    1 + random(5),
    1 + random(40),
  ];
  const poison = range(0, random(4)).map(() => random(400));

  async function resultsOf(hasThreads: boolean) {
    const stored: string[] = [];
    const deadLetters = memoryDeadLetters();
    const makeJob = (die: () => void) =>
      defineJob({
        name: "numbers",
        source: numbers(count, chunkLength),
        pipeline: CollectionComposer.create<number>()
          .withConcurrency(concurrency)
          .map("Check", async (value) => {
            await turns(random(3));
            if (poison.includes(value)) die();
            if (poison.includes(value) || value % 11 === 4) throw new Error("Bad");
            return value;
          })
          .mapBatch("Gather", (values) => values, { size, maxWaitMs: 600_000 })
          .flatMap("Split", (value) => range(0, value % 4).map((part) => `${value}/${part}`)),
        outputs: {
          async write(batch) {
            await turns(random(30));
            const isBad = (output: string) => /[27]\/1$/.test(output);
            stored.push(...batch.filter((output) => !isBad(output)));
            return batch.flatMap((output, index) => (isBad(output) ? { index, error: new Error("No") } : []));
          },
        },
        deadLetters,
      });
    const job = makeJob(() => {});
    for (const stopsAt of hasThreads ? [random(400), Infinity] : [Infinity]) {
      const stop = new AbortController();
      await job
        .run({
          threads: hasThreads
            ? { count: 1 + random(4), start: () => startThread(random, makeJob) }
            : undefined,
          signal: stop.signal,
          onProgress: ({ elements }) => elements > stopsAt && stop.abort(),
        })
        .catch((error) => expect(error).toBe(stop.signal.reason));
    }
    const letters: unknown[] = [];
    for await (const { id, recordId, pipelineStep, inputElement } of deadLetters.read())
      letters.push(poison.includes(Number(recordId)) ? recordId : [id, pipelineStep, inputElement]);
    return { stored, letters };
  }

  expect(await resultsOf(true)).toEqual(await resultsOf(false));
});
