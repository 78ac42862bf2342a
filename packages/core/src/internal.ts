// For the packages of this repository, which share core's version. It changes without notice.
export { parseJsonText } from "./coders/parse-json-text.ts";
export { type CaptureSettings, withSettings } from "./composer/capture-settings.ts";
export { isComposer, keepsOrder, planOf, sourceOf } from "./composer/collection-composer.ts";
export { type Letter, LetterEncoder, OriginReader, type SharedOrigin } from "./dead-letters/letters.ts";
export { badCursor } from "./dead-letters/fact-answers.ts";
export { type FailureFacts, factsOf, shortHash } from "./dead-letters/failure-facts.ts";
export { type FailureIndex, type IndexEntry, indexedAnswers } from "./dead-letters/indexed-answers.ts";
export { MOST_MESSAGES } from "./dead-letters/summarize.ts";
export { labelMatcher, needsWholeFailures } from "./dead-letters/query.ts";
export { checkFrom, restartOf } from "./dead-letters/restart.ts";
export { runKey, SharedRuns } from "./dead-letters/shared-runs.ts";
export { SkipCounter } from "./dead-letters/skips.ts";
export type { Call } from "./engine/call.ts";
export { checkCount, checkFlag, checkFunction, checkKeys, checkRange } from "./engine/check-option.ts";
export { type Cancel, type Clock, SOURCE_GRACE_MS } from "./engine/clock.ts";
export { andThen, Deferred, isThenable } from "./engine/deferred.ts";
export { type Element, newElement } from "./engine/element.ts";
export { Engine } from "./engine/engine.ts";
export type { EngineHost } from "./engine/host.ts";
export { Lifecycles } from "./engine/lifecycle.ts";
export {
  type Capture,
  captureAfter,
  newCapture,
  newPlan,
  type Plan,
  type Step,
  withStep,
} from "./engine/plan.ts";
export { RateLimiter } from "./engine/rate-limiter.ts";
export { DELIVERY_STEP, HELD_STEP } from "./engine/reserved-steps.ts";
export { backoffMs } from "./engine/retry.ts";
export { NO_OPTIONAL_FIELDS } from "./failure/fields.ts";
export { newId } from "./failure/id.ts";
export { recordFailure } from "./failure/record-failure.ts";
export { failureSinkList, storeFailures, untilBroken, writeTo } from "./session/sinks.ts";
export { addChild } from "./steps/collect.ts";
export { defineStep } from "./steps/define-step.ts";
export { defineBatch, defineFilter, defineFlatMap, defineMap, type NotError } from "./steps/steps.ts";
export { defineValidate } from "./steps/validate.ts";
export { Committer } from "./commit/committer.ts";
export { FailureSelection, type Selected } from "./dead-letters/selection.ts";
export { underLock } from "./dead-letters/under-lock.ts";
export type { Origin } from "./engine/origin.ts";
export { createJob, type QueueAccess, serveJob } from "./job/define-job.ts";
export { replayRecord } from "./replay/replay-record.ts";
export { checkWritable, isQueue } from "./session/sinks.ts";
export { storeOnce } from "./commit/store-once.ts";
export { anyOf } from "./engine/signals.ts";
export { mayBeOvertaken } from "./keys/chains.ts";
export { HeldKeys, type KeyStore } from "./keys/held-keys.ts";
export { isOutOfRoom } from "./dead-letters/purge.ts";
export { saysServiceIsDown } from "./attempts/outage.ts";
