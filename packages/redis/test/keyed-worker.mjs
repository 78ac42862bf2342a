// A consumer of a keyed pipeline in a process of its own. Its step calls a service, and it stops on SIGTERM.
import { writeSync } from "node:fs";
import { CollectionComposer } from "@spillway/core";
import { consume } from "@spillway/redis";
import { Redis } from "ioredis";

const { url, service, keys, ordered, ...options } = JSON.parse(process.argv[2]);
const say = (line) => writeSync(1, `${line}\n`);

async function apply(n) {
  const response = await fetch(`${service}/${n}`);
  await response.arrayBuffer();
  if (response.ok) return n;
  throw Object.assign(new Error(`Refused ${n}`), { status: response.status });
}

const stopping = new AbortController();
process.once("SIGTERM", () => stopping.abort());
say("started");
await consume({
  redis: new Redis(url, { lazyConnect: true }),
  stream: "orders",
  group: "pricing",
  composer: CollectionComposer.create({ name: "pricing" })
    .map("Read", ({ fields }) => Number(fields.n))
    .withKey((n) => n % keys)
    .map("Apply", apply, { retry: { attempts: 2, delayMs: 1, retryIf: ({ status }) => status !== 400 } })
    .withConcurrency(8, { ordered }),
  outputs: { stream: "{orders}:priced" },
  signal: stopping.signal,
  onError() {},
  onProgress: ({ state }) => say(state),
  ...options,
});
