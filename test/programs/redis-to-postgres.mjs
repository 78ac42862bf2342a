// A consumer that loads a table, for tests that kill it. Its step fails at random, so a rerun can end otherwise.
import { CollectionComposer } from "@spillway/core";
import { postgresSink } from "@spillway/postgres";
import { consume } from "@spillway/redis";
import { Redis } from "ioredis";
import pg from "pg";

const { url, database, dies } = JSON.parse(process.argv[2]);
const pool = new pg.Pool({ connectionString: database });
const sink = postgresSink({ pool, table: "prices" });
let writes = 0;

await consume({
  redis: new Redis(url, { lazyConnect: true }),
  stream: "orders",
  group: "pricing",
  composer: CollectionComposer.create({ name: "pricing" }).map("Price", ({ fields }) => {
    if (dies && Math.random() < 0.2) throw new Error("Not this time");
    return { n: Number(fields.n) };
  }),
  outputs: {
    ...sink,
    async writeOnce(...args) {
      const isLast = ++writes === dies?.at;
      if (isLast && dies.when === "before") process.kill(process.pid, "SIGKILL");
      const receipts = await sink.writeOnce(...args);
      if (isLast) process.kill(process.pid, "SIGKILL");
      return receipts;
    },
  },
  leaseMs: 300,
  maxDeliveries: 100,
  batchSize: 20,
  stopWhenDrained: true,
  onError() {},
});
await pool.end();
