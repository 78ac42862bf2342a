// Takes a queue's lock and blocks its event loop until standard input ends.
import { readFileSync, writeSync } from "node:fs";
import { redisDeadLetters } from "@spillway/redis";
import { Redis } from "ioredis";

const redis = new Redis(process.argv[2]);
const release = await redisDeadLetters({ redis, stream: "orders", group: "pricing" }).lock();
writeSync(1, "locked\n");
readFileSync(0);
await release.confirm();
await release();
redis.disconnect();
