export type { RedisClient } from "./client/client.ts";
export { RedisError } from "./client/redis-error.ts";
export {
  type ConsumerJob,
  consumerJob,
  type ConsumerJobOptions,
  type ConsumerJobRunOptions,
} from "./consumer-job.ts";
export { consume } from "./consumer/consume.ts";
export type { ConsumeOptions, ConsumeProgress, ConsumeStats } from "./consumer/options.ts";
export {
  type RedisDeadLetters,
  type RedisDeadLettersOptions,
  redisDeadLetters,
} from "./dead-letters/redis-dead-letters.ts";
export type { Requeued, RequeueOptions, RequeueResult } from "./dead-letters/requeue.ts";
export type { OutputFields, OutputStream } from "./output-fields.ts";
export { type RedisStreamSinkOptions, redisStreamSink } from "./redis-stream-sink.ts";
export { type StreamEntry, streamEntryCoder } from "./stream-entry.ts";
