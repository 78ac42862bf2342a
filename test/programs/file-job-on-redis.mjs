// A job from a file to a file whose queue is on Redis, for the crash tests.
import { obey } from "../../test-support/crashes/program.mjs";
import * as core from "@spillway/core";
import { jsonLinesSink, readRecords } from "@spillway/file";
import { redisDeadLetters } from "@spillway/redis";
import { Redis } from "ioredis";

const [input, output, url] = process.argv.slice(2);
const redis = new Redis(url);
await obey(core, {
  source: readRecords(input),
  outputs: jsonLinesSink(output),
  deadLetters: redisDeadLetters({ redis, key: "dead" }),
  close: () => redis.disconnect(),
});
