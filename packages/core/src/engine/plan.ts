import type { BreakerOptions } from "../attempts/breaker.ts";
import type { Coder } from "../coders/coder.ts";
import type { ContextValues } from "../failure/context.ts";
import { createMasker, type Masker, type RedactionOptions } from "../masking/masking.ts";
import type { Call, StepContext } from "./call.ts";
import type { FailureLimit } from "./failure-limit.ts";
import type { RateLimiter } from "./rate-limiter.ts";
import type { RetryOptions } from "./retry.ts";

/** Gives the text of an element. */
export type ToText = (element: unknown) => unknown;

/** The settings in force at one point of a pipeline: what a failure there records. */
export interface Capture {
  readonly pipeline: string | null;
  /** What `masker` was made from. */
  readonly redaction: RedactionOptions | false | undefined;
  readonly masker: Masker;
  readonly snapshots: boolean;
  /** What `withEncodedElements` has said, if anything. */
  readonly keepsBytes: boolean | undefined;
  readonly toText: ToText | undefined;
  readonly contexts: readonly (ContextValues | ((input: unknown, origin: unknown) => ContextValues))[];
  /** The coder of the elements here. */
  readonly coder: Coder<unknown> | undefined;
  /** Whether the elements here are the source's own. */
  readonly atSource: boolean;
  /** Set where the elements here become the origin, with the step that gave them. */
  readonly origin: { readonly toText: ToText | undefined; readonly after: string } | undefined;
}

/** A step's function. By the step's kind, it gives a value, a verdict, an array, or an array for an array. */
export type StepFunction = (input: unknown, call: Call) => unknown;

/** What an `apply` step does besides processing elements. */
export interface Lifecycle {
  setup(context: StepContext): unknown;
  /** The step's function, given the state from `setup`. */
  bind(state: unknown): StepFunction;
  readonly flush: ((state: unknown, context: StepContext) => unknown) | undefined;
  teardown(state: unknown, context: StepContext): unknown;
}

/** A step, wherever it stands. */
export interface Step {
  readonly name: string;
  readonly kind: "map" | "filter" | "flatMap" | "batch";
  readonly work: StepFunction | Lifecycle;
  readonly batch?: { readonly size: number; readonly maxWaitMs: number };
  /** Set where the function must not give a promise: the message of the error that then ends the run. */
  readonly promiseMistake?: string;
  readonly retry: RetryOptions | undefined;
  readonly timeoutMs: number | undefined;
  /** Shared by every run of the step. */
  readonly limiter: RateLimiter | undefined;
  readonly breaker: BreakerOptions | boolean | undefined;
  readonly catchIf: ((error: unknown) => unknown) | undefined;
  readonly fingerprint: ((error: unknown) => unknown) | undefined;
}

/** A pipeline as data: what a composer describes and the engine runs. */
export interface Plan {
  readonly steps: readonly Step[];
  /** One for the input of each step, and a last one for the outputs. */
  readonly captures: readonly Capture[];
  readonly concurrency: number;
  readonly ordered: boolean;
  readonly failureLimit: FailureLimit | undefined;
  /** From `withKey`, which stands before the step at `index`. */
  readonly key?: {
    readonly index: number;
    readonly of: (element: unknown) => unknown;
    readonly hold: boolean;
  };
}

/** The settings at the start of a pipeline, with `changes` made. */
export function newCapture(changes?: Partial<Capture>): Capture {
  return {
    pipeline: null,
    redaction: undefined,
    masker: createMasker(),
    snapshots: true,
    keepsBytes: undefined,
    toText: undefined,
    contexts: [],
    coder: undefined,
    atSource: false,
    origin: undefined,
    ...changes,
  };
}

/** Whether a step under these settings takes a snapshot of its input, retries aside. */
export function copiesInputs(capture: Capture): boolean {
  return capture.keepsBytes === true || capture.origin !== undefined;
}

/** The settings for a step's outputs. A coder reaches through filters only. */
export function captureAfter(step: Step, capture: Capture): Capture {
  return newCapture({
    ...capture,
    atSource: false,
    origin: undefined,
    coder: step.kind === "filter" ? capture.coder : undefined,
  });
}

/** The plan with one more step, whose input has the settings `capture`. */
export function withStep(plan: Plan, step: Step, capture: Capture = plan.captures.at(-1)!): Plan {
  if (plan.steps.some(({ name }) => name === step.name)) {
    throw new TypeError(
      `There is already a step "${step.name}". Replay finds a step by its name: choose another.`,
    );
  }
  const captures = [...plan.captures.slice(0, -1), capture, captureAfter(step, capture)];
  return { ...plan, steps: [...plan.steps, step], captures };
}

/** A plan with these steps and default settings. */
export function newPlan(steps: readonly Step[], changes?: Partial<Plan>): Plan {
  const captures = Array.from({ length: steps.length + 1 }, () => newCapture());
  return { steps, captures, concurrency: 1, ordered: true, failureLimit: undefined, ...changes };
}

/** Whether a pipeline leaves its bytes to the default. */
export function hasDefaultBytes({ captures }: Plan): boolean {
  return captures.at(-1)!.keepsBytes === undefined;
}

/** Whether the step at `index` comes right after the first that can fan out, so that its input can be made again. */
export function followsFanOut({ steps }: Plan, index: number): boolean {
  return index > 0 && steps.findIndex(({ kind }) => kind === "flatMap") === index - 1;
}

/** The step that gives the elements at `index`, or nothing if they are the source's. */
export function giverBefore({ steps }: Plan, index: number): string | undefined {
  return steps.slice(0, index).findLast(({ kind }) => kind !== "filter")?.name;
}
