import type { FailureQuery } from "@spillway/core";
import type { Target } from "../target/target.ts";
import type { Problem, Report } from "./api.ts";
import type { TaskResults } from "./tasks.ts";

/** The first message to a task's process. It may hold a password, which arguments would show. */
export interface TaskOrder {
  readonly task: keyof TaskResults;
  readonly target: Target;
  readonly queueName: string;
  readonly query: FailureQuery;
}

/** The later ones. `stop` finishes what has begun, and `cancel` does not. */
export type TaskSignal = "stop" | "cancel";

/** What a task's process says. The user's module may send messages too, which have no such `kind`. */
export type TaskNews =
  | { readonly kind: "spillway:report"; readonly report: Partial<Report> }
  | { readonly kind: "spillway:result"; readonly result: unknown }
  | { readonly kind: "spillway:problem"; readonly problem: Problem };
