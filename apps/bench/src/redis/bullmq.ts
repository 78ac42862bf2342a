import { type Job, Queue, Worker } from "bullmq";
import { type Broker, OUTPUT_STREAM } from "./work.ts";

const CONCURRENCY = 100;

/** BullMQ at its fastest concurrency, keeping only failed jobs and few events. */
export const broker: Broker = {
  async fill(redis, lines) {
    const queue = new Queue("orders", { connection: redis, streams: { events: { maxLen: 100 } } });
    for (let at = 0; at < lines.length; at += 1000) {
      const jobs = lines
        .slice(at, at + 1000)
        .map((data) => ({ name: "order", data, opts: { removeOnComplete: true } }));
      await queue.addBulk(jobs);
    }
  },

  drain(redis, [parse, check, reshape], count, writesOutputs) {
    const writer = redis.duplicate({ enableAutoPipelining: true, lazyConnect: true });
    async function price({ data }: Job<string>): Promise<void> {
      const output = reshape.fn(check.fn(parse.fn(data)));
      if (writesOutputs) await writer.xadd(OUTPUT_STREAM, "*", "data", JSON.stringify(output));
    }
    const worker = new Worker("orders", price, { connection: redis, concurrency: CONCURRENCY });
    return new Promise((resolve, reject) => {
      let left = count;
      const finished = (): void => {
        if (--left === 0) resolve(worker.close().then(() => writer.disconnect()));
      };
      worker.on("completed", finished).on("failed", finished).on("error", reject);
    });
  },

  async failures(redis) {
    const jobs = await new Queue<string>("orders", { connection: redis }).getFailed(0, -1);
    return jobs.map(({ data, stacktrace }) => [data, stacktrace![0]!.split(":", 1)[0]!]);
  },
};
