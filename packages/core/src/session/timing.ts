import { isThenable } from "../engine/deferred.ts";
import type { Plan, Step, StepFunction } from "../engine/plan.ts";

/** Told how long a call of a step took or, with no step, a commit. */
export type OnTiming = (ms: number, step?: string) => void;

/** The plan with each step's function timed, so that a plan which is not pays nothing. */
export function timedPlan(plan: Plan, onTiming: OnTiming): Plan {
  const timedStep = ({ name, work }: Step): Step["work"] => {
    const timed = (fn: StepFunction): StepFunction => timedFunction(fn, (ms) => onTiming(ms, name));
    return typeof work === "function" ? timed(work) : { ...work, bind: (state) => timed(work.bind(state)) };
  };
  return { ...plan, steps: plan.steps.map((step) => ({ ...step, work: timedStep(step) })) };
}

function timedFunction(fn: StepFunction, report: (ms: number) => void): StepFunction {
  return (input, call) => {
    const startedAt = performance.now();
    const end = (): void => report(performance.now() - startedAt);
    let result: unknown;
    try {
      result = fn(input, call);
      return isThenable(result) ? Promise.resolve(result).finally(end) : result;
    } finally {
      if (!isThenable(result)) end();
    }
  };
}
