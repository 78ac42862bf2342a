// Writes a backlog from a thread of its own: as in a service, the consumer's heap holds none of the producer's garbage.
import { workerData } from "node:worker_threads";
import { Redis } from "ioredis";
import { type Backlog, entryKinds, loadBroker } from "./work.ts";

const { file, kind, url, count } = workerData as Backlog;
const redis = new Redis(url, { maxRetriesPerRequest: null });
await (await loadBroker(file)).fill(redis, entryKinds[kind].input(count, 0.01));
redis.disconnect();
