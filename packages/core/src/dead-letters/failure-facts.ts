import type { Failure } from "../failure/failure.ts";
import { restartOf } from "./restart.ts";

/** The short fields by which a query selects. */
export type FailureLabels = Pick<
  Failure,
  "id" | "job" | "pipeline" | "pipelineStep" | "exceptionType" | "fingerprint" | "keyHash"
>;

/** All that a queue's answers need to know of most failures. It holds no text of an element or a message. */
export interface FailureFacts extends FailureLabels {
  /** In milliseconds since 1970. */
  readonly time: number;
  readonly replayable: boolean;
  readonly keyPlace: number | null;
  /** An unsigned 32-bit integer. */
  readonly messageHash: number;
}

/** What an index keeps of a failure. */
export function factsOf(failure: Failure): FailureFacts {
  return {
    id: failure.id,
    job: failure.job,
    pipeline: failure.pipeline,
    pipelineStep: failure.pipelineStep,
    exceptionType: failure.exceptionType,
    fingerprint: failure.fingerprint,
    keyHash: failure.keyHash,
    time: failure.timestamp.getTime(),
    replayable: !("reason" in restartOf(failure)),
    keyPlace: failure.keyPlace,
    messageHash: shortHash(failure.exceptionMessage),
  };
}

/** FNV-1a. To hash several texts as one, pass the hash of those before. */
export function shortHash(text: string, before = 0x811c9dc5): number {
  let hash = before;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
