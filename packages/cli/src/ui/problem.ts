import { Failure } from "@spillway/core";
import { plainError } from "../target/plain-error.ts";
import type { Problem } from "./api.ts";

/** An error in the command's words, masked as a failure's is: it may come from the user's code, and it goes to the browser. */
export function toProblem(error: unknown, queueName: string): Required<Problem> {
  const { exceptionMessage } = Failure.from("", "", plainError(error, queueName));
  // The command wraps what the user's code threw, in an error whose own frames tell the user nothing.
  const { stackTrace } = Failure.from("", "", (error as Error | null)?.cause ?? error);
  return { message: exceptionMessage.replace(" SPILLWAY_DEBUG=1 shows the stack.", ""), trace: stackTrace };
}

/** Carries a problem that has been worded already. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}
