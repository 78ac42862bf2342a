// A consumer in a process of its own, for tests that kill it. It stops on SIGTERM.
import { writeSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { CollectionComposer } from "@spillway/core";
import { consume } from "@spillway/redis";

const {
  url,
  client = "ioredis",
  poison,
  failEvery,
  brokenSink,
  yields,
  hoards,
  ...options
} = JSON.parse(process.argv[2]);
const { Redis } = await import(client);
const say = (line) => writeSync(1, `${line}\n`);

function price({ fields }) {
  const n = Number(fields.n);
  if (n === poison) process.kill(process.pid, "SIGKILL");
  if (n === hoards) for (const copies = []; ; ) copies.push(JSON.stringify([copies.length, fields]));
  if (n % failEvery === 0) throw new RangeError(`No price for ${n}`);
  return yields ? setImmediate(n) : n;
}

const stopping = new AbortController();
process.once("SIGTERM", () => stopping.abort());
say("started");
const stats = await consume({
  redis: new Redis(url, { lazyConnect: true }),
  stream: "orders",
  group: "pricing",
  composer: CollectionComposer.create({ name: "pricing" }).map("Price", price).withConcurrency(4),
  outputs: brokenSink
    ? { write: () => Promise.reject(new Error("The sink is down")) }
    : { stream: "{orders}:priced" },
  signal: stopping.signal,
  onError: (error) => say(`error ${error.message}`),
  ...options,
});
say(`stats ${JSON.stringify(stats)}`);
