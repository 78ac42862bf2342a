import { describeFailure, type FailureDetails } from "./describe-failure.ts";
import { Failure } from "./failure.ts";

export type { FailureDetails } from "./describe-failure.ts";

/** Records a failure. Never throws, whatever was thrown and whatever the elements are. */
export function recordFailure(details: FailureDetails): Failure {
  return new Failure(describeFailure(details));
}
