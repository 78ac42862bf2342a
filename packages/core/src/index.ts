export type { BreakerOptions } from "./attempts/breaker.ts";
export { bytesCoder } from "./coders/bytes-coder.ts";
export { cborCoder } from "./coders/cbor-coder.ts";
export type { Coder, CoderOf } from "./coders/coder.ts";
export { jsonTextCoder } from "./coders/json-text-coder.ts";
export { jsonCoder } from "./coders/json-coder.ts";
export { utf8Coder } from "./coders/utf8-coder.ts";
export type {
  Checkpoint,
  EncodedOutputs,
  Ledger,
  LedgerOptions,
  LockOptions,
  OutputEncoding,
  QueueChange,
  ResumableSink,
} from "./commit/ledger.ts";
export type { FinishedRecord, Receipt, ReceiptOptions, ReceiptSink } from "./commit/receipts.ts";
export { CollectionComposer, type ComposerOptions } from "./composer/collection-composer.ts";
export { answersOf } from "./dead-letters/answers-of.ts";
export { memoryDeadLetters } from "./dead-letters/memory-dead-letters.ts";
export type { FailurePage, HeldKey, PageOptions, QueueAnswers, TimeBucket } from "./dead-letters/answers.ts";
export type { FailureQuery } from "./dead-letters/failure-query.ts";
export type { DeadLetterQueue, Unlock } from "./dead-letters/queue.ts";
export type { ReplayFrom } from "./dead-letters/restart.ts";
export type { SkipCount } from "./dead-letters/skips.ts";
export { type FailureGroup, summarize } from "./dead-letters/summarize.ts";
export type { StepContext } from "./engine/call.ts";
export { FailureLimitError, FailureSinkError, OutageError, TimeoutError } from "./engine/errors.ts";
export type { FailureLimit } from "./engine/failure-limit.ts";
export type { RateOptions } from "./engine/rate-limiter.ts";
export type { RetryOptions } from "./engine/retry.ts";
export type { Refusal, Sink, WriteOptions } from "./engine/sink.ts";
export type {
  Chunk,
  Position,
  RecordFormats,
  ResumeRequest,
  Resumption,
  Source,
  SourceRecord,
} from "./engine/source.ts";
export type { Stats, StepStats } from "./engine/stats.ts";
export type { ContextValues, FailureContext } from "./failure/context.ts";
export { Failure, type FailureRecord } from "./failure/failure.ts";
export type { RedactionOptions } from "./masking/masking.ts";
export { SerializableError } from "./failure/serializable-error.ts";
export type { Edit } from "./failure/fields.ts";
export { defineJob, isJob } from "./job/define-job.ts";
export type * from "./job/job.ts";
export type { Preview } from "./replay/preview.ts";
export type { ReplayOptions } from "./replay/replay-queue.ts";
export type { ReplayProgress, ReplayResult } from "./replay/result.ts";
export { batchSink, type BatchSinkOptions } from "./session/batch-sink.ts";
export type {
  AbortOptions,
  Destinations,
  OpenPipeline,
  Outcome,
  Result,
  RunOptions,
} from "./session/endings.ts";
export type { FailureSinks } from "./session/sinks.ts";
export type { Input } from "./session/source-reader.ts";
export type { StepOptions } from "./steps/define-step.ts";
export type { BatchOptions, Transform } from "./steps/steps.ts";
export { type StandardSchema, ValidationError, type ValidationIssue } from "./steps/validate.ts";
export type { StartedThread, Threads } from "./threads/seam.ts";
