// For the packages of this repository, which share core's version. It changes without notice.
export { saysServiceIsDown } from "./attempts/outage.ts";
export { parseJsonText } from "./coders/parse-json-text.ts";
export { Committer } from "./commit/committer.ts";
export { storeOnce } from "./commit/store-once.ts";
export { type CaptureSettings, withSettings } from "./composer/capture-settings.ts";
export { isComposer, keepsOrder, planOf, sourceOf } from "./composer/collection-composer.ts";
export { badCursor } from "./dead-letters/fact-answers.ts";
export { factsOf, type FailureFacts, shortHash } from "./dead-letters/failure-facts.ts";
export { type FailureIndex, indexedAnswers, type IndexEntry } from "./dead-letters/indexed-answers.ts";
export {
  type Letter,
  LetterEncoder,
  OriginReader,
  type LetterList,
  toLetterList,
  fromLetterList,
} from "./dead-letters/letters.ts";
export { isOutOfRoom } from "./dead-letters/purge.ts";
export { labelMatcher } from "./dead-letters/query.ts";
export { checkFrom, restartOf } from "./dead-letters/restart.ts";
export { FailureSelection } from "./dead-letters/selection.ts";
export { underLock } from "./dead-letters/under-lock.ts";
export type { Call } from "./engine/call.ts";
export { checkCount, checkFlag, checkFunction, checkKeys, checkRange } from "./engine/check-option.ts";
export { type Cancel, type Clock, SOURCE_GRACE_MS } from "./engine/clock.ts";
export { andThen, Deferred, isThenable } from "./engine/deferred.ts";
export { type Element, newElement } from "./engine/element.ts";
export { Engine } from "./engine/engine.ts";
export type { EngineHost } from "./engine/host.ts";
export { Lifecycles } from "./engine/lifecycle.ts";
export type { Origin } from "./engine/origin.ts";
export {
  type Capture,
  captureAfter,
  newCapture,
  newPlan,
  type Plan,
  type Step,
  withStep,
} from "./engine/plan.ts";
export { DELIVERY_STEP, HELD_STEP } from "./engine/reserved-steps.ts";
export { backoffMs } from "./engine/retry.ts";
export { anyOf } from "./engine/signals.ts";
export { NO_OPTIONAL_FIELDS } from "./failure/fields.ts";
export { newId } from "./failure/id.ts";
export { recordFailure } from "./failure/record-failure.ts";
export { createJob, type QueueAccess, serveJob } from "./job/define-job.ts";
export { mayBeOvertaken } from "./keys/chains.ts";
export { HeldKeys, type KeyStore } from "./keys/held-keys.ts";
export { replayRecord } from "./replay/replay-record.ts";
export { checkWritable, failureSinkList, isQueue, storeFailures, untilBroken } from "./session/sinks.ts";
export { addChild } from "./steps/collect.ts";
export { defineStep } from "./steps/define-step.ts";
export { defineBatch, defineFilter, defineFlatMap, defineMap, type NotError } from "./steps/steps.ts";
export { defineValidate } from "./steps/validate.ts";
